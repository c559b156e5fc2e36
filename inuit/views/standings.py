"""Standings as JSON, as rows of text and for spreadsheets, and explained for one child."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from inuit.tournament.standings import Played, Standing, merits, moves, standings
from inuit.tournament.tournament import Tournament
from inuit.views.language import _, later
from inuit.views.tournament import kind_of, round_title, who_json

_TIE_BREAKS = {"share": later("Share"), "wins": later("Wins"), "opponents": later("Opponents")}

_MEANINGS = {
    "share": later("the average share of the table's fish points"),
    "wins": later("the number of wins"),
    "opponents": later("the opponents' average place points"),
}

_KINDS = {"slip": later("slip"), "record": later("record")}


def amount(value: Fraction) -> str:
    """Place points to read: 13, 7.5 or 3.33. Ranks and JSON use the exact fraction."""
    return f"{round(float(value), 2):g}"


def _number(value: Fraction) -> float:
    return int(value) if value.denominator == 1 else float(value)


def standings_json(
    tournament: Tournament, after: int | None = None, group: str | None = None
) -> dict[str, Any]:
    """The standings. `points` is a number, and `exact` the same as a fraction."""
    rows = [
        {
            "rank": row.rank,
            **who_json(tournament, row.entrant.number),
            "class": row.entrant.class_label,
            "group": row.entrant.group,
            "points": _number(row.points),
            "exact": str(row.points),
            **{name: _number(getattr(row, name)) for name in _TIE_BREAKS},
            "results": [_played_json(it) for it in (*row.played, row.final) if it],
        }
        for row in standings(tournament, after, group)
    ]
    settled = {
        "round": after or len(tournament.rounds),
        "tie_breaks": tournament.settings.tie_breaks,
    }
    return {**settled, "standings": rows, "head": tournament.head}


def _played_json(played: Played) -> dict[str, Any]:
    return {
        "round": played.round.number,
        "table": played.table.number,
        "fish": played.fish,
        "place": played.place,
        "points": 0 if played.round.final else _number(played.points),
        "kind": kind_of(played.table),
        "disputed": played.table.disputed,
    }


def moves_json(before: Tournament, after: Tournament) -> list[dict[str, Any]]:
    """Whose rank moved."""
    return [
        {
            **who_json(after, number),
            "from": old,
            "to": new,
            "message": _(
                "{name} moves from rank {old} to {new}.",
                name=after.labels[number],
                old=old,
                new=new,
            ),
        }
        for number, old, new in moves(before, after)
    ]


def standings_rows(
    tournament: Tournament, after: int | None = None, group: str | None = None
) -> list[list[str]]:
    """A row of headings, and a row for each entrant."""
    rounds, ties = tournament.rounds[:after], tournament.settings.tie_breaks
    headings = [_("Rank"), _("Name"), _("Points"), *(_(_TIE_BREAKS[it]) for it in ties)]
    rows = [
        [*headings, *(_("Final") if it.final else _("R{round}", round=it.number) for it in rounds)]
    ]
    for row in standings(tournament, after, group):
        cells = {it.round.number: _cell(it) for it in (*row.played, row.final) if it}
        figures = (_figure(row, name) for name in ties)
        rows.append(
            [
                str(row.rank),
                tournament.labels[row.entrant.number],
                amount(row.points),
                *figures,
                *(cells.get(it.number, "-") for it in rounds),
            ]
        )
    return rows


def standings_key(tournament: Tournament) -> list[str]:
    """How to read the standings."""
    ties = [_(_MEANINGS[it]) for it in tournament.settings.tie_breaks]
    lines = [_("s: from a slip. r: from a recorded game. !: slip and record disagree.")]
    if any(it.final for it in tournament.rounds):
        lines.append(_("The final decides the order of those who play it."))
    return (
        [*lines, _("Ties are broken by, in order: {tie_breaks}.", tie_breaks="; ".join(ties))]
        if ties
        else lines
    )


def _cell(played: Played) -> str:
    value = f"{played.place}." if played.round.final else amount(played.points)
    return f"{value} {str(kind_of(played.table))[0]}{'!' if played.table.disputed else ''}"


def _figure(row: Standing, name: str) -> str:
    value = getattr(row, name)
    return (
        f"{float(value):.1%}"
        if name == "share"
        else amount(value)
        if name == "wins"
        else f"{float(value):.2f}"
    )


def explanation(
    tournament: Tournament, number: int, after: int | None = None, group: str | None = None
) -> Iterator[str]:
    """Why one child stands where they do."""
    rows, labels = standings(tournament, after, group), tournament.labels
    place = next((index for index, row in enumerate(rows) if row.entrant.number == number), None)
    if place is None:
        yield from explanation(tournament, number, after)
        return
    row = rows[place]
    yield _(
        "{name} has rank {rank} of {count}, with {points} place points.",
        name=labels[number],
        rank=row.rank,
        count=len(rows),
        points=amount(row.points),
    )
    for it in filter(None, (*row.played, row.final)):
        scores = zip(it.table.seats, it.table.result.points if it.table.result else (), strict=True)
        yield _(
            "{round}, table {table} ({kind}): {scores}. Place {place}, place points: {points}.",
            round=round_title(it.round),
            table=it.table.number,
            kind=_(_KINDS[str(kind_of(it.table))]),
            scores=", ".join(f"{labels[seat]} {fish}" for seat, fish in scores),
            place=it.place,
            points=0 if it.round.final else amount(it.points),
        )
    for upper, lower in zip(
        rows[max(0, place - 1) : place + 1], rows[max(1, place) : place + 2], strict=False
    ):
        yield _why_ahead(tournament, upper, lower)


def _why_ahead(tournament: Tournament, upper: Standing, lower: Standing) -> str:
    names = {
        "one": tournament.labels[upper.entrant.number],
        "other": tournament.labels[lower.entrant.number],
    }
    compared = zip(
        ("final", "points", *tournament.settings.tie_breaks),
        merits(upper, tournament),
        merits(lower, tournament),
        strict=True,
    )
    name = next((name for name, ours, theirs in compared if ours != theirs), None)
    if name is None:
        return _("{one} and {other} are level in everything, and share a rank.", **names)
    if name == "final":
        return _("{one} is ahead of {other} by the final.", **names)
    what = _("place points") if name == "points" else _(_MEANINGS[name])
    ours, theirs = (
        amount(it.points) if name == "points" else _figure(it, name) for it in (upper, lower)
    )
    return _(
        "{one} is ahead of {other} by {what}: {ours} to {theirs}.",
        what=what,
        ours=ours,
        theirs=theirs,
        **names,
    )


def standings_table(
    tournament: Tournament, after: int | None, group: str | None
) -> list[Sequence[object]]:
    """The standings for a spreadsheet, with numbers as numbers."""
    columns = ["rank", "entrant", "name", "class", "group", "points", "share", "wins", "opponents"]
    numbers = [it.number for it in tournament.rounds[:after]]
    rows: list[Sequence[object]] = [[*columns, *(f"fish {number}" for number in numbers)]]
    for row in standings_json(tournament, after, group)["standings"]:
        fish = {it["round"]: it["fish"] for it in row["results"]}
        cells = (round(row[key], 4) if isinstance(row[key], float) else row[key] for key in columns)
        rows.append([*cells, *map(fish.get, numbers)])
    return rows
