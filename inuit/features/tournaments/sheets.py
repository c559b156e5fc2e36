"""Typed score sheets as the results of their tables.

Handing in the same sheet again changes nothing. A file may correct the game that a file gave, but
never what someone has done to that game since: it may be older than that.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from inuit.app.loading import GAME, GameRef
from inuit.app.records import TournamentRef
from inuit.app.repository import Change, RecordRef, Repository
from inuit.base.models import Event
from inuit.base.refusal import Refusal, Several
from inuit.base.text import normalise_name
from inuit.features.recording.games import Sheet
from inuit.features.tournaments import running
from inuit.game import corrections, decider, projector
from inuit.game.game import Game
from inuit.game.result import RESULT_FAULTS
from inuit.game.rules_finder import can_be_kept
from inuit.game.sheets.checking import CheckedSheet
from inuit.game.sheets.header import SheetPlace
from inuit.game.sheets.reader import FROM_THE_SHEET, check_sheet, events_from, place_on
from inuit.game.sheets.vocabulary import label_of
from inuit.game.sheets.writer import entry_lines, setup_lines
from inuit.log.chain import as_bytes, texts_of
from inuit.log.file import PipedStream
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.reader import BUILT_IN, built_in_name
from inuit.tournament import table_games
from inuit.tournament.commands import Author
from inuit.tournament.commands.results import LinkGame, ResultCommand, follow_game
from inuit.tournament.seats import names_at, seats_in
from inuit.tournament.state import Round, Table
from inuit.tournament.tournament import Tournament


class SheetTable(NamedTuple):
    """The table that a sheet belongs to, with the game that the store has for it, if any."""

    ref: TournamentRef
    tournament: Tournament
    seated: Round
    table: Table
    game: GameRef | None

    @property
    def stored(self) -> Game | None:
        """That game."""
        return self.game.known if self.game else None

    @property
    def head(self) -> str | None:
        """Its head."""
        return self.stored.head if self.stored else None


def table_at(
    repository: Repository, ref: TournamentRef, round_number: int | None, number: int
) -> SheetTable:
    """A table of a round, by default of the latest."""
    tournament = repository.load(ref)
    table = tournament.table(round_number, number)
    version = repository.store.versions([table.game]).get(table.game) if table.game else None
    game = repository.cached_ref(GAME, version) if version else None
    return SheetTable(ref, tournament, tournament.round(round_number), table, game)


def heading_of(
    tournament: Tournament, name: str, seated: Round, table: Table
) -> tuple[SheetPlace, list[str]]:
    """The place and the players that a table's sheet begins with."""
    left_out = tournament.left_out_at(seated, table)
    players = names_at(tournament, [number for number in table.seats if number not in left_out])
    return SheetPlace(name, seated.number, table.number), players


def text_so_far(at: SheetTable) -> str:
    """A table's game as a sheet, or else the line of its players. Its rules go without saying."""
    if game := at.stored:
        lines = [*setup_lines(game.history.setup), *filter(None, entry_lines(game))]
    else:
        players = heading_of(at.tournament, "", at.seated, at.table)[1]
        lines = [f"{label_of('players')}: {', '.join(players)}"]
    return "".join(f"{line}\n" for line in lines)


def rules_on_a_sheet(rules: Ruleset) -> str | None:
    """What a table's sheet calls its tournament's rules, if it can. It has them in any case."""
    is_own = can_be_kept(rules.name) and rules.name.lower() not in BUILT_IN
    return rules.name if is_own else built_in_name(rules)


def place_of(sheet: Sheet, given: SheetPlace | None = None) -> tuple[int | None, int]:
    """The round and the table of a sheet. What is `given` stands in for what it leaves out."""
    _, round_number, table = place_on(sheet.text, sheet.source)
    if given and given.table:
        return given.round or round_number, given.table
    if round_number is None or table is None:
        raise Refusal("sheet-without-place").at(source=sheet.source)
    return round_number, table


def check(at: SheetTable, sheet: Sheet) -> CheckedSheet:
    """Follow a table's sheet under the tournament's rules, and hold it against the table's slip."""
    finder = sheet.finder.for_game(at.tournament.opened.ruleset)
    checked = check_sheet(
        sheet.text, at.stored, source=sheet.source, finder=finder, slip_of=partial(_slip, at)
    )
    said = checked.header.place
    names = [normalise_name(name or "") for name in (at.ref.stream.label, at.tournament.title)]
    if said.tournament and normalise_name(said.tournament) not in names:
        refusal = Refusal("sheet-of-another-day", name=said.tournament, other=at.ref.stream.label)
    elif said.round not in (None, at.seated.number) or said.table not in (None, at.table.number):
        refusal = Refusal("sheet-of-another-table", round=at.seated.number, table=at.table.number)
    else:
        return checked
    raise refusal.at(source=sheet.source)


def hand_in(
    repository: Repository,
    at: SheetTable,
    checked: CheckedSheet,
    author: Author,
    *,
    deliberate: bool = False,
    corrects: bool = False,
) -> Change[Tournament]:
    """Make a sheet its table's game. One that is `deliberate` may replace whatever that says.

    With `corrects` it also counts in place of a slip that differs.
    """
    game = checked.whole()
    if faults := [found for found in checked.findings if found.code in RESULT_FAULTS]:
        raise Several([Refusal.of(found) for found in faults])
    result = ResultCommand(round=at.seated.number, table=at.table.number, corrects=corrects)
    signed = author._replace(reason=author.reason or FROM_THE_SHEET)
    try:
        if at.game and at.stored:
            events = _events_for(at, at.stored, checked, signed, deliberate=deliberate or corrects)
            return _rewrite(repository, at, at.game, events, result, signed)
        if not (deliberate or corrects):
            _require_not_set_aside(repository, at, game)
        stream = PipedStream(as_bytes(game.events), checked.source or "sheet")
        return running.hand_in_game(repository, at.ref, result, stream, signed)
    except Refusal as refusal:
        raise refusal.at(source=checked.source) from None


def _slip(at: SheetTable, game: Game) -> Sequence[int] | None:
    """The slip's points in a game's seat order, unless the organiser has ruled on them."""
    slip, seats = at.table.slip, seats_in(game, at.tournament, at.table)
    if slip is None or seats is None or at.table.verdict:
        return None
    by_seat = dict(zip(seats, slip.points, strict=True))
    return [by_seat[seat] or 0 for seat in range(len(game.names))]


def _events_for(
    at: SheetTable, stored: Game, checked: CheckedSheet, author: Author, *, deliberate: bool
) -> list[Event]:
    """What makes the table's game say what the sheet does: more lines, or else a correction."""
    if not (edits := corrections.changes_from_sheet(stored, checked.whole())):
        return []
    is_erased = any(None in texts_of(event).values() for event in stored.events)
    if is_erased and not deliberate:
        raise Refusal("sheet-of-erased-game")
    if at.table.record is None and not _is_from_a_file(at.table, stored):
        try:
            return events_from(checked, stored)
        except Refusal:
            if not deliberate:
                raise _has_other_source(at) from None
    if not (deliberate or _is_from_a_file(at.table, stored)):
        raise _has_other_source(at)
    return decider.correct(stored, edits, author.reason or FROM_THE_SHEET, author.by)


def _is_from_a_file(table: Table, game: Game) -> bool:
    """Whether a sheet's file was the last to write to a game that counts."""
    record, made = table.record, game.history.corrections
    if made and made[-1].seq == len(game.events):
        return bool(record) and made[-1].reason == FROM_THE_SHEET
    return bool(
        record and record.head == game.head and record.personal.get("reason") == FROM_THE_SHEET
    )


def _has_other_source(at: SheetTable) -> Refusal:
    where = {"round": at.seated.number, "table": at.table.number}
    return Refusal("sheet-would-overwrite", name=at.ref.stream.label, **where)


def _rewrite(
    repository: Repository,
    at: SheetTable,
    game: GameRef,
    events: Sequence[Event],
    result: ResultCommand,
    author: Author,
) -> Change[Tournament]:
    """Write to a table's game, but only what can count. Its tournament then follows it."""
    after = projector.evolve(repository.load(game), events)
    table_games.link(at.tournament, at.seated, at.table, after, {}, corrects=False)
    if at.table.record:
        follow_game(at.tournament, at.seated.number, at.table.number, after)
    with repository.unit_of_work() as work:
        written = work.execute(work.enlist(game), lambda _game: events).after
        if result.corrects or at.table.record is None:
            command = LinkGame(**result.model_dump(), game=written)
            running.execute(work, work.enlist(at.ref), command, author)
    now = repository.load(running.find(repository, at.ref.stream.label))
    return Change(at.ref.stream, at.tournament, now)


def _require_not_set_aside(repository: Repository, at: SheetTable, game: Game) -> None:
    """A sheet that was left in the folder must not undo that its game was taken back."""
    ids = [id_ for id_, table in at.tournament.set_aside.items() if table == at.table.number]
    for version in repository.store.versions(ids).values():
        aside = repository.load(RecordRef(GAME, repository.store.stream(version.name)))
        if entry_lines(aside) == entry_lines(game):
            raise Refusal("sheet-was-set-aside", name=version.name)
