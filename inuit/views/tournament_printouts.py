"""Seating lists, slips, standings and certificates, as pages to print."""

from collections.abc import Sequence
from typing import Any

from inuit.refusal import Refusal
from inuit.text import normalise_name
from inuit.tournament.standings import groups, standings
from inuit.tournament.tournament import Tournament
from inuit.views.pages import render
from inuit.views.standings import amount, standings_key, standings_rows
from inuit.views.tournament import round_title

PRINTOUTS = ("seating", "slips", "standings", "certificates")


def printout(
    tournament: Tournament,
    kind: str,
    name: str,
    number: int | None = None,
    group: str | None = None,
) -> str:
    """One of the `PRINTOUTS`, as a page."""
    labels = tournament.labels
    values: dict[str, Any] = {
        "title": tournament.title or name,
        "labels": labels,
        "head": tournament.head,
    }
    if kind in ("seating", "slips"):
        seated = tournament.round(number)
        places = [
            (labels[n], table.number, seat)
            for table in seated.tables
            for seat, n in enumerate(table.seats, 1)
        ]
        return render(
            f"{kind}.html",
            seated=seated,
            round_title=round_title(seated),
            places=sorted(places, key=lambda it: normalise_name(it[0])),
            **values,
        )
    separate = tournament.settings.groups_separate and all(
        it.group for it in tournament.entrants.values()
    )
    wanted: Sequence[str | None] = groups(tournament) if separate and not group else [group]
    if kind == "standings":
        tables = [(it, standings_rows(tournament, number, it)) for it in wanted]
        return render(
            "standings.html",
            tables=tables,
            key=standings_key(tournament),
            after=number or len(tournament.rounds),
            **values,
        )
    if (last := tournament.round(number)).missing:
        raise Refusal("awards-too-early", round=last.number, items=last.missing)
    awards = [
        (it, row)
        for it in wanted
        for row in standings(tournament, number, it)
        if row.played and row.entrant.given_name
    ]
    return render("certificates.html", awards=awards, amount=amount, **values)
