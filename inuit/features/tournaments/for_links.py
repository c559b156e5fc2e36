"""Finding a tournament for a visitor, and cutting its views down to what their link may see.

A table's link and the wall's get only what their pages show. Their views are built field by field,
so that a field which is added later does not reach them unnoticed.
"""

from inuit.app import links
from inuit.app.links import Link
from inuit.app.records import TournamentRef
from inuit.app.visitor import Visitor
from inuit.features.tournaments import game_files
from inuit.features.tournaments.rankings import StandingsView, StandingView
from inuit.features.tournaments.status import TournamentStatus, status_of
from inuit.features.tournaments.views import RoundView, TableView, TournamentView
from inuit.features.tournaments.words import RankingTable
from inuit.tournament.state import TIE_BREAKS
from inuit.tournament.tournament import Tournament

_COLUMNS_ON_THE_WALL = 3
"""Rank, name and points."""
_WHO = ("entrant", "name", "label", "presence")
_RANK = ("rank", "group_rank", "points", "exact", "results")


def find_for(
    visitor: Visitor, id_or_name: str, head: str | None = None, write_id: str | None = None
) -> TournamentRef:
    """A tournament that a visitor's link covers, caught up, to be written to at that head."""
    version = links.tournament_version(visitor.repository, visitor.link, id_or_name)
    return game_files.caught_up(visitor.repository, version)._replace(head=head, write_id=write_id)


def status_for(visitor: Visitor, tournament: Tournament | str) -> TournamentStatus:
    """A tournament, or the one of that id or name, with its games as the visitor may see them."""
    if isinstance(tournament, str):
        tournament = visitor.repository.load(find_for(visitor, tournament))
    return status_of(visitor.repository, visitor.shown_tournament(tournament), visitor.shown)


def tournament_for(link: Link, whole: TournamentView) -> TournamentView:
    """The view for a link. Only the organiser gets entrants and settings; tables have the names."""
    if link.role == "organiser":
        return whole
    return TournamentView(
        id=whole.id,
        head=whole.head,
        events=whole.events,
        title=whole.title,
        rounds=whole.rounds,
        entrants=[],
        latest=whole.latest and round_for(link, whole.latest),
        moved=[],
        settings=None,
        outline=whole.outline if link.role == "watcher" else [],
        moment=whole.moment,
        seconds_left=whole.seconds_left,
        has_ice_paper=whole.has_ice_paper,
    )


def round_for(link: Link, whole: RoundView) -> RoundView:
    """Only the tables that the link reaches."""
    if link.role == "organiser":
        return whole
    return RoundView(
        round=whole.round,
        final=whole.final,
        title=whole.title,
        tables=[_table_for(link, table) for table in whole.tables if link.has_table(table.table)],
        unmet=[],
        resting=[],
    )


def standings_for(link: Link, whole: StandingsView) -> StandingsView:
    """The standings for a link. The wall gets only children who have played, and no classes."""
    if link.role == "organiser":
        return whole
    ranked = {row.entrant for row in whole.standings if row.results}
    tables = [
        _ranking_of(ranking, ranked)
        for ranking in whole.tables
        if ranked.intersection(ranking.entrants)
    ]
    return StandingsView(
        round=whole.round,
        tie_breaks=whole.tie_breaks,
        head=whole.head,
        standings=[_without_details(row) for row in whole.standings if row.entrant in ranked],
        explanation=[],
        trouble=[],
        tables=tables,
        key=[],
    )


def _table_for(link: Link, whole: TableView) -> TableView:
    playing = [who for who in whole.players if who.entrant not in whole.left_out]
    return TableView(
        table=whole.table,
        players=playing,
        left_out=[],
        fish=whole.fish and [points for points in whole.fish if points is not None],
        kind=whole.kind,
        slip=None,
        record=None,
        disputed=whole.disputed,
        trouble=whole.trouble if link.role == "scribe" else None,
        game=whole.game,
        begun=whole.begun,
        has_room=whole.has_room,
        slip_head=None,
        slip_head_fits=None,
    )


def _ranking_of(whole: RankingTable, ranked: set[int]) -> RankingTable:
    headings, *rows = (row[:_COLUMNS_ON_THE_WALL] for row in whole.rows)
    kept = {
        number: row for number, row in zip(whole.entrants, rows, strict=True) if number in ranked
    }
    return RankingTable(title=whole.title, entrants=list(kept), rows=[headings, *kept.values()])


def _without_details(row: StandingView) -> StandingView:
    shown = {key: getattr(row, key) for key in (*_WHO, *_RANK, *TIE_BREAKS)}
    return StandingView(**shown, school_class=None, group=row.group if row.group_rank else None)
