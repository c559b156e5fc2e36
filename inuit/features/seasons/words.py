"""A season in words: its standings as rows of text, and one child's history."""

from collections.abc import Iterator, Mapping, Sequence

from inuit.base.language import _, counted, listed
from inuit.features.seasons.days import Matched
from inuit.features.seasons.season import DayEntrant, Doubt, Season, SeasonChild
from inuit.features.seasons.standings import (
    Dispute,
    SeasonRanking,
    SeasonStanding,
    season_standings,
)
from inuit.features.tournaments.words import amount, played_in_words, rank_in_words, table_title
from inuit.views import words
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


def season_key(best: int | None, days: int, rankings: Sequence[SeasonRanking]) -> list[str]:
    """How to read a season's standings."""
    if best is None or best >= days:
        rule = _("Each day's place points are added up. A final adds none.")
    else:
        rule = counted(
            "Each child's best day counts, and not those in brackets.",
            "Each child's best {n} days count, and not those in brackets.",
            best,
        )
    lines = [rule, _("-: did not play. Children with equal points share a rank.")]
    children = [row.child.details.number for ranking in rankings for row in ranking.rows]
    if len(set(children)) < len(children):
        lines.append(
            _("A child who changed her age group is in both, with the points that she won there.")
        )
    return lines


def matched_by_name(season: Season) -> Iterator[str]:
    """A line that counts the children who are matched across days by name alone, if any are."""
    if count := sum(child.is_matched_by_name for child in season.children.values()):
        yield _("Known on several days by name and class alone: {n}.", n=count)


def history(season: Season, rankings: Sequence[SeasonRanking], number: int) -> Iterator[str]:
    """One child's season, table by table."""
    for group, rows in rankings:
        for row in (row for row in rows if row.child.details.number == number):
            said = rank_in_words(season.labels[number], row.rank, len(rows), row.points)
            yield f"{group}: {said}" if group else said
            yield from _days_of(season, row)
    if season.children[number].is_matched_by_name:
        yield _("Some of these days are matched by name and class alone.")


def _days_of(season: Season, row: SeasonStanding) -> Iterator[str]:
    for at, (name, day, own) in enumerate(zip(season.names, season.days, row.days, strict=True)):
        if own is None:
            if row.child.entrants[at] is None:  # Else that day counts in another age group.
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
        labels = {number: season.label_at(at, number) for number in day.entrants}
        yield from (f"  {played_in_words(labels, result)}" for result in own.results)


def question(season: Season, doubt: Doubt) -> str:
    """What the organiser is asked about a child who may be another."""
    return _(
        "{day} has {name}. Who is that in {other}?",
        name=described(season, doubt.who),
        day=season.names[doubt.who.day],
        other=season.names[doubt.other_day],
    )


def described(season: Season, who: DayEntrant) -> str:
    """An entrant by her label in the season, and by her first table, to tell namesakes apart."""
    number, label = who.entrant.number, season.name_at(who.day, who.entrant.number)
    if not who.entrant.given_name:
        label = _("{name} (erased)", name=label)
    if (table := season.first_tables[who.day].get(number)) is None:
        return _("{name}, entrant {number}", name=label, number=number)
    if number not in table.scores:
        return _("{name}, at table {table}", name=label, table=table.number)
    fish = words.fish_points(table.scores[number])
    return _("{name}, with {fish} at table {table}", name=label, fish=fish, table=table.number)


def answer_in_words(matched: Matched) -> Iterator[str]:
    """Who an entrant was said to be on each other day, and any entry that was a double."""
    answer, before, after = matched
    places = {day.id: at for at, day in enumerate(before.days)}
    for day_id, own, other_id, theirs, *_since in answer:
        at, there = places[day_id], places[other_id]
        values = {"day": before.names[at], "other": before.names[there]}
        name = before.name_at(at, own or 0)
        if theirs:
            who = before.name_at(there, theirs)
            yield _("{name} of {day} is {who} of {other}.", name=name, who=who, **values)
        else:
            yield _("{name} of {day} is nobody in {other}.", name=name, **values)
    for day, was, now in zip(before.names, before.days, after.days, strict=True):
        for number in now.doubles - was.doubles:
            values = {"day": day, "number": str(number)}
            if number in now.listed:
                yield _(
                    "She is on the list of {day} a second time, as entrant {number}. That "
                    "entry counts apart.",
                    **values,
                )
            else:
                yield _(
                    "She was on the list of {day} twice, so entrant {number} is taken off.",
                    **values,
                )


def points_moved(matched: Matched) -> Iterator[str]:
    """The points of each child whose days an answer has changed."""

    def days_of(child: SeasonChild) -> tuple[int | None, ...]:
        return tuple(entrant and entrant.number for entrant in child.entrants)

    season, unchanged = matched.after, set(map(days_of, matched.before.children.values()))
    for row in season_standings(season):
        if days_of(row.child) not in unchanged:
            days = [
                f"{name} ({amount(own.points)})"
                for name, own in zip(season.names, row.days, strict=True)
                if own
            ]
            yield _(
                "{name} now has the points of {days}.",
                name=season.labels[row.child.details.number],
                days=listed(days),
            )
