"""A season in words: its standings as rows of text, and one child's history."""

from collections.abc import Iterator, Mapping, Sequence

from inuit.base.language import _, counted
from inuit.features.seasons.season import Doubt, Season
from inuit.features.seasons.standings import Dispute, SeasonRanking, SeasonStanding
from inuit.features.tournaments.words import amount, played_in_words, rank_in_words, table_title
from inuit.tournament.state import Entrant
from inuit.views.typed import TypedView


class SeasonTable(TypedView):
    """Everyone's ranks or, with a `title`, one age group's: headings, then a row for each child."""

    title: str | None
    children: list[int]
    rows: list[list[str]]


def season_tables(
    rankings: Sequence[SeasonRanking], days: Sequence[str], labels: Mapping[int, str]
) -> list[SeasonTable]:
    """Each ranking as headings and a row for each child, who is named as in `labels`."""
    untitled = _("No age group") if len(rankings) > 1 else None
    return [
        SeasonTable(
            title=group or untitled,
            children=[row.child.details.number for row in rows],
            rows=[[_("Rank"), _("Name"), _("Points"), *days], *(_row(row, labels) for row in rows)],
        )
        for group, rows in rankings
    ]


def _row(row: SeasonStanding, labels: Mapping[int, str]) -> list[str]:
    cells = [
        amount(standing.points) if standing and standing.played else "-" for standing in row.days
    ]
    marked = (f"({cell})" if at in row.dropped else cell for at, cell in enumerate(cells))
    return [str(row.rank), labels[row.child.details.number], amount(row.points), *marked]


def marked_labels(season: Season, disputes: Mapping[int, Sequence[Dispute]]) -> dict[int, str]:
    """What to call each child, with the disputes that could still move her."""
    marked = dict(season.labels)
    for child, own in disputes.items():
        tables = (
            f"{season.names[day]}, {table_title(seated, table.number)}"
            for day, seated, table in own
        )
        marked[child] += f" [! {'; '.join(tables)}]"
    return marked


def season_key(best: int | None, days: int) -> list[str]:
    """How to read a season's standings."""
    if best is None or best >= days:
        rule = _("Each day's place points are added up. A final adds none.")
    else:
        rule = counted(
            "Each child's best day counts, and not those in brackets.",
            "Each child's best {n} days count, and not those in brackets.",
            best,
        )
    return [rule, _("-: did not play. Children with equal points share a rank.")]


def matched_by_name(season: Season) -> Iterator[str]:
    """A line that counts the children who are matched across days by name alone, if any are."""
    if count := sum(child.is_matched_by_name for child in season.children.values()):
        yield _("Known on several days by name and class alone: {n}.", n=count)


def history(season: Season, rankings: Sequence[SeasonRanking], number: int) -> Iterator[str]:
    """One child's season, table by table."""
    rows, row = next(
        (ranking.rows, row)
        for ranking in rankings
        for row in ranking.rows
        if row.child.details.number == number
    )
    yield rank_in_words(season.labels[number], row.rank, len(rows), row.points)
    for at, (name, day, own) in enumerate(zip(season.names, season.days, row.days, strict=True)):
        if own is None:
            yield _("{day}: not on the list.", day=name)
            continue
        values = {"day": name, "name": own.entrant.with_class, "number": own.entrant.number}
        if not own.results:
            yield _("{day}: {name}, entrant {number}, has no result.", **values)
            continue
        said = counted(
            "{day}: {name}, entrant {number}, has rank {rank} with {points} place point.",
            "{day}: {name}, entrant {number}, has rank {rank} with {points} place points.",
            1 if own.points == 1 else 2,
            rank=own.rank,
            points=amount(own.points),
            **values,
        )
        yield " ".join([said, *[_("This day does not count.")] * (at in row.dropped)])
        yield from (f"  {played_in_words(day, result)}" for result in own.results)
    if row.child.is_matched_by_name:
        yield _("Some of these days are matched by name and class alone.")


def question(season: Season, doubt: Doubt) -> str:
    """What the organiser is asked about a child who may be another."""
    return _(
        "{day} has {name}. Who is that in {other}?",
        name=with_number(doubt.who.entrant),
        day=season.names[doubt.who.day],
        other=season.names[doubt.other_day],
    )


def with_number(entrant: Entrant) -> str:
    """All that tells an entrant from her namesakes."""
    return _("{name}, entrant {number}", name=entrant.with_class, number=entrant.number)
