"""Views of a season's standings, and of who is who on its days: open doubts, and matches."""

from collections.abc import Sequence

from pydantic import Field

from inuit.base.language import _
from inuit.base.text import printable
from inuit.features.seasons import words
from inuit.features.seasons.days import Matched, warnings_on
from inuit.features.seasons.season import DayEntrant, Doubt, Season
from inuit.features.seasons.standings import (
    Dispute,
    SeasonStanding,
    disputes_by_child,
    season_rankings,
    season_standings,
)
from inuit.features.seasons.words import SeasonTable
from inuit.features.tournaments.days import Day
from inuit.features.tournaments.rankings import ResultView, as_number, result_views
from inuit.features.tournaments.views import WhoView, who_view
from inuit.tournament.entries import label_key
from inuit.tournament.standings import Standing, is_ranked_by_group
from inuit.views.pages import render
from inuit.views.typed import ReasonView, TypedView, placed_view


class SeasonDayView(TypedView):
    """One of a season's tournaments."""

    day: str
    id: str
    title: str | None
    head: str


class DayResultView(WhoView):
    """A child on one day, as that day lists her."""

    rank: int
    points: int | float
    described: str = Field(description="Her label in the season, and where she sat that day.")
    counts: bool = Field(description="False if she did not play, or it is not among her best days.")
    results: list[ResultView]


class DisputeView(TypedView):
    """A table whose slip and record disagree."""

    day: str
    round: int
    table: int


class SeasonStandingView(TypedView):
    """A row of a season's standings. `points` is a number, and `exact` the same as a fraction."""

    rank: int
    name: str
    points: int | float
    exact: str
    child: int = Field(description="Her number in the season.")
    label: str
    school_class: str | None = Field(serialization_alias="class")
    group: str | None
    group_rank: int | None = Field(description="Where each age group is ranked by itself.")
    matched_by_name: bool = Field(description="Whether only name and class tie some of her days.")
    days: list[DayResultView | None] = Field(description="Null where she is not on the list.")
    disputes: list[DisputeView] = Field(description="Those that could move her rank or points.")


class DoubtView(TypedView):
    """An entrant who may be one of the `choices` of another day, and counts apart meanwhile."""

    day: str
    entrant: int
    other_day: str
    choices: list[WhoView]
    question: str


class SeasonView(TypedView):
    """A season's standings, with one child's history if that was asked for."""

    standings: list[SeasonStandingView]
    days: list[SeasonDayView]
    best: int | None
    doubts: list[DoubtView]
    warnings: list[ReasonView]
    explanation: list[str]
    tables: list[SeasonTable] = Field(description="The ranks as they are announced.")
    key: list[str] = Field(description="How to read the rows.")


class MatchView(TypedView):
    """Who an entrant is on another day. Null means that she did not take part in it."""

    entrant: int
    other_entrant: int | None
    message: str


def match_view(matched: Matched) -> MatchView:
    """An answer in words, and whose points it has moved."""
    own, theirs = matched.answer[0].entrant, matched.answer[0].other
    assert own is not None
    said = [*words.answer_in_words(matched), *words.points_moved(matched)]
    return MatchView(entrant=own, other_entrant=theirs, message=" ".join(said))


def season_view(
    season: Season, days: Sequence[Day], best: int | None, explain: int | str | None
) -> SeasonView:
    """The standings of all days, or of each child's `best`."""
    rows = season_standings(season, best)
    rankings = season_rankings(season, rows, best)
    by_group = rankings if is_ranked_by_group(season.days[-1]) else []
    in_group = {
        row.child.details.number: row.rank
        for ranking in by_group
        for row in ranking.rows
        if label_key(ranking.group or "") == label_key(row.child.details.group or "")
    }
    disputes = disputes_by_child(season, best)
    marks = [_("!: a dispute at that table could still move this child.")] if disputes else []
    asked = None if explain is None else season.find(explain).details.number
    return SeasonView(
        standings=[_standing_view(season, row, in_group, disputes) for row in rows],
        days=[
            SeasonDayView(day=printable(name), id=day.id, title=day.title, head=day.head)
            for name, day in zip(season.names, season.days, strict=True)
        ],
        best=best,
        doubts=[_doubt_view(season, doubt) for doubt in season.doubts()],
        warnings=[placed_view(reason) for reason in warnings_on(season, days)],
        explanation=list(words.history(season, rankings, asked)) if asked else [],
        tables=words.season_tables(rankings, season.names, words.marked_labels(season, disputes)),
        key=[*words.season_key(best, len(days), rankings), *marks, *words.matched_by_name(season)],
    )


def _standing_view(
    season: Season,
    row: SeasonStanding,
    in_group: dict[int, int],
    disputes: dict[int, list[Dispute]],
) -> SeasonStandingView:
    details = row.child.details
    return SeasonStandingView(
        rank=row.rank,
        name=details.name,
        points=as_number(row.points),
        exact=str(row.points),
        child=details.number,
        label=season.labels[details.number],
        school_class=details.class_label,
        group=details.group,
        group_rank=in_group.get(details.number),
        matched_by_name=row.child.is_matched_by_name,
        days=[
            own and _day_result_view(season, at, own, is_dropped=at in row.dropped)
            for at, own in enumerate(row.days)
        ],
        disputes=[
            DisputeView(day=printable(season.names[day]), round=seated.number, table=table.number)
            for day, seated, table in disputes.get(details.number, ())
        ],
    )


def _day_result_view(season: Season, at: int, own: Standing, *, is_dropped: bool) -> DayResultView:
    return DayResultView(
        **vars(who_view(season.days[at], own.entrant.number)),
        described=words.described(season, DayEntrant(at, own.entrant)),
        rank=own.rank,
        points=as_number(own.points),
        counts=bool(own.played) and not is_dropped,
        results=result_views(own),
    )


def _doubt_view(season: Season, doubt: Doubt) -> DoubtView:
    return DoubtView(
        day=season.names[doubt.who.day],
        entrant=doubt.who.entrant.number,
        other_day=season.names[doubt.other_day],
        choices=[
            WhoView(
                entrant=entrant.number,
                name=entrant.name,
                label=words.described(season, DayEntrant(doubt.other_day, entrant)),
            )
            for entrant in doubt.choices
        ],
        question=words.question(season, doubt),
    )


def season_html(season: SeasonView) -> str:
    """A season's standings as a page to print."""
    return render("season.html", title=_("The season"), season=season)
