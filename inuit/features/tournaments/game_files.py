"""Games that were handed in as files. Later changes to that file reach the stored game.

The store keeps the file's path as its stream's origin, so changes to a copy do not count. New
events are imported after each write to the file. Its writer may not have reached this store, so
they are also looked for when its tournament is opened. Nothing else lets a read write.
"""

import contextlib
from pathlib import Path

from inuit.app.loading import GAME
from inuit.app.locator import is_stored
from inuit.app.records import TOURNAMENT, TournamentRef, tournaments_of
from inuit.app.repository import Repository
from inuit.base.refusal import Notice, Refusal, notice
from inuit.features.importing.importing import IncomingRecord, import_record, import_within
from inuit.features.privacy.screening import Unwanted
from inuit.game.findings import check_head
from inuit.game.game import Game
from inuit.log.chain import head_of, length_at
from inuit.log.file import FileStream
from inuit.log.reading import Reading
from inuit.log.streams import Stream, StreamHead, StreamVersion
from inuit.tournament.tournament import is_tournament


def take_in(
    work: Repository, stream: Stream, incoming: IncomingRecord, game: Game, unwanted: Unwanted
) -> None:
    """Copy a game that is handed in into the store, and follow its file from now on.

    A path that names an erased child is not kept, and so not followed.
    """
    if is_stored(stream):
        return
    try:
        stored = import_within(work, incoming, unwanted).name
    except Refusal as refusal:
        if refusal.code == "diverged":
            refusal.hint("change-stored-game", name=refusal.values["name"])
        raise
    later = check_head(work.streams.stream(stored).read().events, game.head)
    if any(finding.severity == "fault" for finding in later):
        raise Refusal("older-copy", name=stored).at(source=stream.label)
    if isinstance(stream, FileStream) and not unwanted.labels:
        work.streams.set_origin(game.id, stream.path.resolve())


def after_write(repository: Repository, file: FileStream, game: Game) -> list[Notice]:
    """Import a file's new events if it was handed in. Returns what its writer should know."""
    locator, corrected = repository.locator, bool(game.history.corrections)
    # Most files belong to no tournament, so only a correction is worth waiting for a server.
    if not locator.has_store or (locator.is_remote and not corrected):
        return []
    try:
        tournaments = tournaments_of(repository, game)
        if tournaments and repository.store.origins([game.id]).get(game.id) == file.path.resolve():
            return _take(repository, file)
        return [_only_a_copy(repository, ref, file, game) for ref in tournaments]
    except Refusal as refusal:
        # The file itself is saved, so its write has not failed.
        return [notice("not-passed-on", problem=refusal.notice)] if corrected else []


def caught_up(repository: Repository, version: StreamVersion) -> TournamentRef:
    """A stored tournament, after importing the new events of its handed-in files."""
    ref = repository.cached_ref(TOURNAMENT, version)
    origins = repository.store.origins(repository.load(ref).games)
    heads = repository.store.heads(origins) if origins else {}
    if sum(_catch_up(repository, origins[game_id], head) for game_id, head in heads.items()):
        return ref._replace(known=repository.load(ref._replace(known=None)))
    return ref


def read_caught_up(repository: Repository, stream: Stream) -> Reading:
    """Any record's events as they are, except that a stored tournament is caught up first."""
    reading = stream.read()
    if is_stored(stream) and is_tournament(reading.events):
        with contextlib.suppress(Refusal):  # The caller finds any damage in the reading.
            if version := repository.store.version(stream.label):
                head = repository.load(caught_up(repository, version)).head
                return reading if head == head_of(reading.events) else stream.read()
    return reading


def _take(repository: Repository, file: FileStream) -> list[Notice]:
    try:
        import_record(repository, IncomingRecord(file.read(), file.label, "game"))
    except Refusal as refusal:
        if refusal.code != "diverged":
            raise
        return [notice("file-parted", name=refusal.values["name"]).at(source=file.label)]
    return []


def _only_a_copy(
    repository: Repository, ref: TournamentRef, file: FileStream, game: Game
) -> Notice:
    seated, table = repository.load(ref).games[game.id]
    where = {"name": ref.stream.label, "round": seated.number, "table": table.number}
    only_a_copy = notice("only-a-copy", **where).at(source=file.label)
    stored = repository.store.heads([game.id]).get(game.id)
    if stored and length_at(game.events, stored.hash) is None:
        return only_a_copy.hint("change-stored-game", name=stored.version.name)
    if game.position.end is None:
        return only_a_copy.hint("game-not-over")
    return only_a_copy.hint(
        "hand-in-again" if table.record else "hand-in", path=file.label, **where
    )


def _catch_up(repository: Repository, path: Path, stored: StreamHead) -> bool:
    file = FileStream(path)
    # The file may have been moved, damaged, or replaced by a fork.
    with contextlib.suppress(Refusal):
        if file.may_go_on_from(stored.hash):
            reading = file.read()
            if GAME.read(reading, file.label).id == stored.version.id:
                return (
                    import_record(repository, IncomingRecord(reading, file.label, "game")).added > 0
                )
    return False
