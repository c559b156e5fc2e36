"""Words for damaged records, wrong calls, and trouble with files and the store."""

from inuit.base.language import later

MESSAGES = {
    "empty-record": later("The record is empty."),
    "not-a-record": later(
        'This is not an inuit record. If it is a sheet, record it with "inuit record GAME '
        '--from SHEET".'
    ),
    "not-a-game": later("The record does not begin with the start of a game."),
    "not-json": later("The line is damaged: it is not JSON."),
    "not-an-event": later("The line is not an event."),
    "torn-line": later(
        "The record is cut off in the middle of its last line. If it is a copy, ask for it again; "
        'after a crash, "inuit record" sets that line aside and goes on.'
    ),
    "torn-line-kept": later(
        "The last line of {game} was torn. It is kept in {aside}, and the record goes on."
    ),
    "unsealed": later("The event has no hash, so nothing vouches for it."),
    "re-encoded": later(
        'A program has saved this record in other characters, as PowerShell\'s ">" does, so that '
        'it now says "{text}". Use the original file, or export the record again with -o.'
    ),
    "not-utf-8": later(
        "The file is no longer in UTF-8, so saving it may have changed its accents. Use the "
        "original."
    ),
    "broken-seal": later(
        "The event does not match its hash: it was changed after it was recorded."
    ),
    "out-of-sequence": later(
        "Event {expected} should come here, but this is event {found}: lines were removed, "
        "added or reordered."
    ),
    "bad-shape": later("The event's {key} is wrong. {problem}."),
    "bad-argument": later("The argument {key} is wrong. {problem}."),
    "bad-edit": later("The correction holds an edit that makes no sense."),
    "misplaced-event": later('A "{type}" event cannot come here.'),
    "no-such-entry": later("The event refers to a turn that the game does not have (event {seq})."),
    "newer-format": later(
        "The record has format {found}, and this inuit reads up to {known}. Please upgrade inuit."
    ),
    "newer-engine": later(
        "The game was played with rules engine {found}, and this inuit has {known}. Please "
        "upgrade inuit."
    ),
    "newer-event": later(
        'This inuit does not know the event "{type}" in version {v}. Please upgrade inuit.'
    ),
    "line-too-long": later("A line is longer than the limit of {most} MiB."),
    "too-deep": later("The line is nested deeper than the limit of {most} levels."),
    "too-many-events": later("The record has more than the limit of {most} events."),
    "file-too-large": later("The file is larger than the limit of {most} MiB."),
    "record-full": later(
        "This would make the record larger than the limit of {most} MiB, so it was not added."
    ),
    "erased": later("Personal texts were erased ({count} in all). The hashes still hold."),
    "bad-head": later(
        '"{word}" is not a head. Type at least its first {digits} digits, which are '
        "0 to 9 and a to f."
    ),
    "head-not-found": later(
        "The head {head} is not in this record: it is another game, was cut short or was rewritten."
    ),
    "changed-after-head": later(
        "The game was changed after the given head (events after it: {count})."
    ),
    "remarks-after-head": later(
        "Only notes or the result were added after the given head (events after it: {count})."
    ),
    # Wrong calls
    "is-a-tournament": later('This is a tournament, not a game. See "inuit tournament --help".'),
    "no-such-turn": later("There is no turn {turn}: the game has {turns}."),
    "no-such-event": later("There is no event {seq}: the record has {events}."),
    "no-such-correction": later("There is no correction {number}: the record has {count}."),
    "no-roll-to-redo": later(
        "Turn {turn} has no roll to go back to. Fork with --turn {before} instead."
    ),
    "which-turn": later("Say which turn with --turn."),
    "one-line": later("Give exactly one line of a sheet."),
    "no-such-line": later("The game has no such line there."),
    "several-such-lines": later(
        "The game has several such lines. Say with --turn which turn it follows, or edit an "
        "export and use --from."
    ),
    "no-reason": later("A correction needs a reason."),
    "empty-note": later("The note is empty."),
    "nothing-to-mend": later("That is what the record says already, so nothing was written."),
    "corrected-already": later(
        "This very correction is the last in the record, so nothing was written. To make it once "
        "more, give another reason."
    ),
    "nothing-to-undo": later("There is no turn to take back."),
    "erasure-unfinished": later(
        "The erasure is not finished: the name is no longer shown, but its old bytes are still "
        "on the disk. {problem} Then run the same command again."
    ),
    "store-said": later("The store said: {why}. Put that right."),
    "store-is-read": later("Another program is still reading the store; let it finish."),
    "server-is-busy": later(
        "Another program is still reading the store, or writing to some database of its server; "
        "let it finish."
    ),
    "not-the-owner": later(
        "This user may not rewrite the table {table}; connect as the database's owner."
    ),
    "only-readable": later(
        "Standard input, saved lessons and archives can only be read. Name a record's file or a "
        "stored game."
    ),
    "rest-not-recorded": later(
        "The lines before this one are recorded; this one and any after it are not."
    ),
    # Files and the store
    "no-file": later("There is no file {path}."),
    "no-folder": later("There is no folder {path}."),
    "no-records": later("There are no records in {path}."),
    "cannot-open": later("{path} cannot be opened: {why}."),
    "cannot-write": later("{path} cannot be written: {why}. Nothing was changed."),
    "file-exists": later("{path} exists already. Add --force to replace it."),
    "would-overwrite-record": later("{path} is the record itself. Choose another name."),
    "would-overwrite-store": later(
        "{path} belongs to a store or a backup, and is never written over. Choose another name."
    ),
    "restore-elsewhere": later(
        "The store {store} is damaged, so no copy of it can be kept. Create an empty database, "
        "and restore into that."
    ),
    "already-exists": later("It exists already. Choose another name."),
    "write-id-taken": later("This write_id is that of another write, or it was withdrawn."),
    "head-moved": later(
        "Someone else wrote to it first, so this was not added. Look at what it says now, and "
        "try again."
    ),
    "no-such-state": later('"{word}" is no state of a game. It could be {choices}.'),
    "diverged": later(
        'This copy parts from the stored "{name}" at event {seq}, so nothing was imported.'
    ),
    "copy-hides-names": later(
        'This copy comes from a lesson with hidden names. It would replace texts of "{name}", so '
        "nothing was added."
    ),
    "compare-games": later('"inuit compare" shows both.'),
    "rank-the-copy": later("A season or a site can still use the copy in its place."),
    "not-in-store": later(
        'There is no "{name}" in the store {store}. The name of a record file ends in .jsonl.'
    ),
    "bad-store-name": later('"{name}" cannot be a name in the store. Try "{suggestion}".'),
    "bad-store-url": later(
        "The store must be a path, a URL that begins with sqlite:/// or postgresql://, or "
        'settings as psql takes them, such as "host=db dbname=inuit".'
    ),
    "file-named-like-address": later(
        "A SQLite store in this folder has this PostgreSQL address as its file name, with any "
        'password. Rename it. To move its games to the server, give it to "inuit db restore".'
    ),
    "no-postgres-driver": later(
        'PostgreSQL needs a driver. Install it with: pip install "psycopg[binary]"'
    ),
    "store-failed": later("The store {store} failed: {why}."),
    "try-again": later("It is safe to try again."),
    "disk-unwritable": later(
        "Its disk may be full or read-only. Put that right first, or copy the store to another "
        'disk with "inuit db backup FILE".'
    ),
    "store-refused": later("The store {store} cannot be used like this: {why}."),
    "store-damaged": later(
        "The store {store} is damaged: {why}. Trying again will not help. Stop all that uses "
        'it, and put a backup in its place with "inuit db restore FILE".'
    ),
    "store-in-use": later(
        'The store {store} is in use, so nothing was restored. Stop "inuit serve" and any other '
        "program that has it open."
    ),
    "no-store": later(
        "There is no store {store}. Check the name: only a command that stores something makes a "
        "new one."
    ),
    "store-made": later("Made a new store: {store}"),
    "other-file": later(
        "{store} is no store but some other file, so inuit leaves it alone. Check --db and "
        "INUIT_DB. If the store was there, rename that file and restore a backup."
    ),
    "not-a-store": later("{store} is some other program's database, so inuit leaves it alone."),
    "newer-store": later("The store {store} was made by a newer release. Please upgrade inuit."),
    # Lessons
    "animation-too-long": later("An animation takes at most {most} turns, and these are {turns}."),
    "no-roll-to-ask": later("Turn {turn} has no roll to ask about."),
    "what-to-remove": later("Remove a turn with --turn, or name the line: {choices}."),
    "called-off": later("Nothing was changed."),
    "damaged-start": later(
        "The first line is damaged, as when a file is cut short or its lines are folded. Ask "
        "for the file again."
    ),
    "is-an-archive": later(
        'This is an archive. Use "inuit audit", "inuit import" or "inuit tournament standings" '
        "with it."
    ),
    "see-audit": later('"inuit audit" lists all that is wrong.'),
    "key-twice": later("The line has a key twice, so programs could read it differently."),
    "not-a-page": later(
        "inuit writes no PDF. Save a page as .html, and print that to {path} from a browser."
    ),
    "wrong-ending": later(
        "{path} would not be a {found} file, so nothing was written. Let its name end in {ending}."
    ),
    "spreadsheets-are-csv": later("For a spreadsheet, export it as .csv."),
    "ending-of-a-file": later(
        "{path} would be a folder and no {found} file, so nothing was written. Drop that ending."
    ),
    "stored-already": later(
        'This game is in the store already, as "{name}". Save it under that name, or fork it.'
    ),
    "out-of-range": later("{key} must be from {least} to {most}."),
    "record-went-on": later(
        "The record has events that this game lacks, so nothing was saved. Load it again and go "
        "on from there, or save a fork."
    ),
}
