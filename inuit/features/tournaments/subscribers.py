"""The subscribers that take games' results to their tournaments, and mended names to their games.

They keep no cursor. A result names the head at which its game was counted, so the stored heads show
which games are still to count, and a game's own names show whether it needs renaming. So they are
idempotent, and run after each write that matters and before each read of a tournament. After a
crash between a game's write and its tournament's, the next reader mends it.
A game that was handed in as a file first passes through `game_files`.
"""

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from inuit.app.loading import GAME
from inuit.app.locator import is_stored
from inuit.app.records import TOURNAMENT, TournamentRef, tournaments_of
from inuit.app.repository import Change, RecordRef, RecordType, Repository
from inuit.base.models import Event
from inuit.base.refusal import Notice, Refusal, Unavailable, notice
from inuit.features.privacy.erasing import erase_connected
from inuit.features.tournaments import game_files
from inuit.game import corrections, decider
from inuit.game.game import Game
from inuit.log.chain import texts_of
from inuit.log.file import FileStream
from inuit.log.reading import Reading
from inuit.log.streams import Stream, StreamHead, StreamVersion
from inuit.tournament.commands.results import follow_game
from inuit.tournament.events.entrants import EntrantListed
from inuit.tournament.seats import mended_names
from inuit.tournament.state import Round, Table
from inuit.tournament.tournament import Tournament, dispute_at, is_tournament


class ResultsUpdate(NamedTuple):
    """What a write to a game did to its tournaments, and what its writer should know."""

    game: str
    counted: list[Change[Tournament]]
    notices: list[Notice]


def after_write(repository: Repository, change: Change[Game]) -> ResultsUpdate | None:
    """Take the change of a game that is or was over to the tournaments that it is played in."""
    game = change.after
    if isinstance(change.stream, FileStream):
        notices = game_files.after_write(repository, change.stream, game)
        return ResultsUpdate(game.id, [], notices) if notices else None
    update = ResultsUpdate(game.id, [], [])
    try:
        for ref in tournaments_of(repository, game):
            _take_game(repository, ref, change.stream.label, game, update)
    except Refusal as refusal:
        # The game itself is stored, so its write has not failed.
        update.notices.append(notice("not-passed-on", problem=refusal.notice))
    return update


def after_link(repository: Repository, change: Change[Tournament]) -> ResultsUpdate | None:
    """Erase a name that a tournament's change has tied to an erased child, and say so."""
    if (done := erase_connected(repository, change)) is None:
        return None
    names = dict.fromkeys(item.record.label for item in done.plan.items if item.record)
    places = [done.renamed.get(name, name) for name in names]
    return ResultsUpdate("", [], [notice("connected-erased", items=places)])


def catch_up(repository: Repository, version: StreamVersion) -> TournamentRef:
    """A stored tournament, after taking its games' results and passing mended names on to them."""
    ref = repository.cached_ref(TOURNAMENT, version)
    tournament = repository.load(ref)
    # A store that cannot be written can still be read. `trouble_at` then says what is waiting.
    with contextlib.suppress(Unavailable):
        if game_files.catch_up(repository, tournament):
            ref = RecordRef(TOURNAMENT, ref.stream)
        tournament = _take_results(repository, ref).after
        pass_on_names(repository, tournament)
    return RecordRef(TOURNAMENT, ref.stream, tournament)


def load_current(repository: Repository, kind: RecordType[Any], version: StreamVersion) -> Any:
    """A stored game, or a stored tournament that is caught up, at that version or later."""
    ref = (
        catch_up(repository, version)
        if kind is TOURNAMENT
        else repository.cached_ref(kind, version)
    )
    return repository.load(ref)


def read_caught_up(repository: Repository, stream: Stream) -> Reading:
    """Any record's events as they are, except that a stored tournament is caught up first."""
    reading = stream.read()
    if is_stored(stream) and is_tournament(reading.events):
        with contextlib.suppress(Refusal):  # The caller finds any damage in the reading.
            if version := repository.store.version(stream.label):
                catch_up(repository, version)
                return stream.read()
    return reading


def waiting(
    repository: Repository, tournament: Tournament
) -> Iterator[tuple[Round, Table, StreamHead]]:
    """The tables whose game has ended and does not count yet, or has changed since it counted."""
    tables = tournament.games
    heads = repository.store.heads(tables)
    for game_id, (seated, table) in tables.items():
        if (head := heads.get(game_id)) is None:
            continue
        changed = table.record and table.record.head != head.hash and not table.overruled
        if changed or (table.record is None and head.state != "playing"):
            yield seated, table, head


def trouble_at(tournament: Tournament, seated: Round, table: Table, game: Game) -> Notice | None:
    """Why a table's game does not count as it is now. None if it does, or is not due to."""
    try:
        still_to_take = follow_game(tournament, seated.number, table.number, game)
    except Refusal as refusal:
        return refusal.notice
    return notice("result-waits") if still_to_take else None


def _take_results(repository: Repository, ref: TournamentRef) -> Change[Tournament]:
    def decide(tournament: Tournament) -> list[Event]:
        events: list[Event] = []
        # Two tables may not share turns, so each result is checked against those taken before it.
        trial = tournament.copy()
        for seated, table, head in waiting(repository, tournament):
            try:
                game = repository.load(repository.cached_ref(GAME, head.version))
                for event in follow_game(trial, seated.number, table.number, game):
                    event.apply(trial)
                    events.append(event)
            except Unavailable:
                raise
            except Refusal:
                continue  # Its table stays as it is, and `trouble_at` says why.
        return events

    return repository.execute(ref, decide)


def _take_game(
    repository: Repository, ref: TournamentRef, name: str, game: Game, update: ResultsUpdate
) -> None:
    change = _take_results(repository, ref)
    if change.added:
        update.counted.append(change)
    if game.id not in change.after.games:
        return
    seated, table = change.after.games[game.id]
    if trouble := trouble_at(change.after, seated, table, game):
        update.notices.append(placed_trouble(trouble, name, seated, table))
    elif table.disputed:
        update.notices.append(dispute_at(seated, table).at(source=ref.stream.label))
    elif game.position.end and table.record is None:
        update.notices.append(notice("declare-result", name=ref.stream.label).at(source=name))


def placed_trouble(trouble: Notice, name: str, seated: Round, table: Table) -> Notice:
    """A table's trouble for someone who is not looking at that table: with its game and place."""
    return trouble.at(source=name).hint("does-not-count", round=seated.number, table=table.number)


def pass_on_names(repository: Repository, tournament: Tournament) -> None:
    """Correct each game under way that calls an entrant by a former name.

    A game that is over keeps its names: its head may stand on a signed slip.
    """
    tables = {
        game_id: table
        for game_id, (_, table) in tournament.games.items()
        if not table.record
        and any(tournament.entrants[number].former_names for number in table.seats)
    }
    for game_id, version in repository.store.versions(tables).items() if tables else ():
        # If a scribe writes first, or the store cannot be written, the next read tries again.
        with contextlib.suppress(Refusal):
            _rename(repository, version, tournament, tables[game_id])


def _rename(
    repository: Repository, version: StreamVersion, tournament: Tournament, table: Table
) -> None:
    def decide(game: Game) -> list[Event]:
        if game.position.end or not (mended := mended_names(game, tournament, table)):
            return []
        entrants = {mending.entrant for mending in mended}
        texts = next(
            texts_of(event)
            for event in reversed(tournament.events)
            if event["type"] == EntrantListed.type and event["data"]["entrant"] in entrants
        )
        edits = corrections.renaming(game, {mending.seat: mending.name for mending in mended})
        return decider.correct(game, edits, texts.get("reason") or "renamed", texts.get("by"))

    repository.execute(repository.cached_ref(GAME, version), decide)
