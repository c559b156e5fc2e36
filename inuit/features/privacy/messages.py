"""Words for erasure and hidden names."""

from inuit.base.language import later

MESSAGES = {
    "erase-by-number": later('Erase one at a time, as in "inuit erase NUMBER {name}".'),
    "which-child": later(
        '"{name}" is the name of several entrants, who may be different children: {children}. '
        "Choose one by her class or her tournament."
    ),
    "which-day": later("That number is not one child's: {children}. Name one tournament."),
    "match-unclear": later(
        "{name} of {day} may be the same child, or another. Erase her in all tournaments, or first "
        "say in the season who that is."
    ),
    "namesake-stays": later("{name} stays, as that is someone else."),
    "entrant-of": later("{name}, entrant {number} of {day}"),
    "connected-erased": later(
        "This is a child who was erased, so her name is now gone from {items} too."
    ),
    "nobody-to-erase": later('Nothing here names "{name}".'),
    "erased-already": later("Entrant {name} is erased already."),
    "seek-by-name": later("To look for texts that still name the child, give the name."),
    "backups-not-searched": later(
        "Backups were not searched: {keys}. To erase from one, give it as --db."
    ),
    "give-it-whole": later("{name} stays. To erase that name, give it whole."),
    "quote-the-name": later("Put a name of several words in double quotes."),
    "only-doubtful": later('Nothing here surely names "{name}", so nothing was erased.'),
    "erasure-changed": later("There is something else to erase now. Please look at it again."),
    "no-such-mark": later(
        'Nothing that might mean this person has the mark "{word}". --dry-run lists the marks.'
    ),
    "erase-in-archive": later(
        "An archive cannot be changed. Erase the person from the store and export it again, or "
        "export it with --anonymous."
    ),
    "which-person": later(
        '"{name}" could be several people. Give the name as it is written: {choices}.'
    ),
    "store-is-empty": later(
        "The store {store} is empty. If you meant another, check --db and INUIT_DB."
    ),
    "text-changed": later("Changed {was} to {now}."),
    "word-kept": later('Kept "{word}" in {now}, as it looks like an ordinary word there.'),
    "texts-kept": later(
        "Notes and titles are kept, with any name in them that inuit does not know. Read them "
        "before you share this."
    ),
    "entrants-unknown": later(
        "Without the store, the names of other entrants cannot be taken out of the notes."
    ),
    "say-yes": later("Nothing was erased. Add --yes to go ahead."),
}

ADVICE = {
    "match-unclear": later(
        'To erase both, name {day} too. Else run "inuit tournament match" for its entrant {number}.'
    ),
    "which-child": later(
        'For one, run "inuit erase {number} {day}" or the like. For all of them, add {also}.'
    ),
    "erase-by-number": later("For all of them, add {also}."),
    "only-doubtful": later("Choose what should go with --also MARK; --dry-run lists the marks."),
}
