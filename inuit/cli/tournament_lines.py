"""A tournament's entrants, rounds and results, as the commands print them."""

import itertools
from collections.abc import Iterable, Iterator

from inuit.app.repository import Change
from inuit.base.language import _, listed
from inuit.base.refusal import Notice, notice
from inuit.features.tournaments.consequences import ResultsUpdate
from inuit.features.tournaments.status import TournamentStatus
from inuit.features.tournaments.views import (
    EnteredView,
    EntrantView,
    RoundView,
    TableView,
    corrects,
    move_views,
)
from inuit.features.tournaments.words import PRESENCE, table_title
from inuit.tournament.seating import unmet_wishes
from inuit.tournament.tournament import Tournament, dispute_at
from inuit.views.refusals import explain
from inuit.views.terminal.columns import columns


def entrant_lines(entrants: Iterable[EntrantView]) -> list[str]:
    """A table of entrants."""
    cells = [
        [
            entrant.entrant,
            entrant.name,
            entrant.school_class or "",
            entrant.group or "",
            _(PRESENCE[entrant.presence]),
        ]
        for entrant in entrants
    ]
    return columns([[_("No."), _("Name"), _("Class"), _("Group"), _("State")], *cells], "><<<<")


def tables_with_room(tournament: Tournament) -> list[int]:
    """The tables of the latest round that a late entrant could still join."""
    tables = (
        table for seated in tournament.rounds[-1:] for table in seated.tables if not table.in_play
    )
    return [table.number for table in tables if table.seats and tournament.has_room_at(table)]


def seats_left_behind(tournament: Tournament, who: Iterable[str]) -> Iterator[Notice]:
    """Each of these entrants who has gone, and still has a seat at a table with no result."""
    for entrant in map(tournament.find, who) if tournament.rounds else ():
        table = tournament.round().table_of(entrant.number)
        if entrant.is_gone and table and not table.result:
            yield notice(
                "seat-left-behind", name=tournament.labels[entrant.number], table=table.number
            )


def table_lines(seating: RoundView) -> Iterator[str]:
    """Who sits at each table, with their points."""
    for table in seating.tables:
        title = _("Table {table}", table=table.table)
        yield f"{title}: {_players(table)}{' (!)' if table.disputed else ''}"


def entered_lines(change: Change[Tournament], shown: EnteredView) -> Iterator[str]:
    """A table's new result, and then whose rank it moved or which tables are still to come."""
    yield f"{table_title(change.after.round(shown.round), shown.table)}: {_players(shown)}"
    if corrects(change):
        yield from _move_lines(change)
    if shown.missing and not (corrects(change) and shown.fish):
        yield _("Tables still to come: {tables}.", tables=listed(shown.missing))
    elif not corrects(change):
        yield _("Every result of this round is in.")


def entered_notices(
    status: TournamentStatus, change: Change[Tournament], shown: EnteredView
) -> Iterator[Notice]:
    """What the organiser should know of a table's new result."""
    table = change.after.table(shown.round, shown.table)
    where = {"round": shown.round, "table": shown.table}
    if shown.disputed:
        yield dispute_at(change.after.round(shown.round), table)
    elif table.overruled and table.differs:
        yield notice("slip-counts", slip=shown.slip, points=shown.record, **where)
    if status.slip_head_fits(table) is False:
        yield notice("slip-head-differs", **where)
    before = change.before or change.after
    was = before.table(shown.round, shown.table)
    gone = () if was.result else before.left_out_at(before.round(shown.round), was)
    if names := [before.labels[number] for number in gone if number in table.scores]:
        yield notice("points-for-the-absent", items=names)
    yield from _effect_on_the_final(change)


def update_lines(update: ResultsUpdate) -> Iterator[str]:
    """What a game's end or correction did to the tournaments that it is played in."""
    for change in update.counted:
        if corrects(change):
            yield from _move_lines(change)
            yield from map(explain, _effect_on_the_final(change))
        elif not update.notices:
            yield _("The result counts in {name}.", name=change.stream.label)
    yield from map(explain, update.notices)


def _players(table: TableView) -> str:
    said = []
    for player, points in itertools.zip_longest(table.players, table.fish or ()):
        if player.entrant in table.left_out:
            mark = _("did not play") if table.fish else _("not playing")
            said.append(f"{player.label} [{mark}]")
        else:
            said.append(player.label if points is None else f"{player.label} {points}")
    return ", ".join(said) or _("nobody")


def _move_lines(change: Change[Tournament]) -> list[str]:
    moves = [move.message for move in move_views(change)] or [_("No rank moves.")]
    return [_("Ranks in {name}:", name=change.stream.label), *(f"  {line}" for line in moves)]


def _effect_on_the_final(change: Change[Tournament]) -> Iterator[Notice]:
    if corrects(change) and (latest := change.after.round()).final:
        yield from unmet_wishes(change.after, latest)
