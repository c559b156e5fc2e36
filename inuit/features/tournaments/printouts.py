"""Seating lists, slips, score sheets, standings, certificates and ice paper, to print."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from inuit.base.language import _
from inuit.base.refusal import Refusal
from inuit.base.spelling import in_the_alphabet
from inuit.features.rulesets.printouts import ice_paper_html, score_sheet_html
from inuit.features.tournaments.sheet_headings import heading_of, rules_on_a_sheet
from inuit.features.tournaments.status import TournamentStatus
from inuit.features.tournaments.words import amount, ranking_tables, round_title, standings_key
from inuit.tournament.standings import rankings
from inuit.tournament.state import Round
from inuit.tournament.tournament import Tournament
from inuit.views.pages import render

Printout: TypeAlias = Literal[
    "seating", "slips", "score-sheets", "standings", "certificates", "ice-paper"
]


def printout(
    status: TournamentStatus,
    kind: str,
    name: str,
    number: int | None = None,
    group: str | None = None,
    shift: tuple[float, float] = (0, 0),
) -> str:
    """A `Printout` as a page. Certificates are for the whole day, whatever the round."""
    tournament = status.tournament
    if kind == "ice-paper":
        return ice_paper_html(tournament.opened.ruleset, shift)
    if kind == "score-sheets":
        rules, seated = tournament.opened.ruleset, tournament.round(number)
        tables = [heading_of(tournament, name, seated, it) for it in seated.tables if it.seats[1:]]
        return score_sheet_html(rules, rules_on_a_sheet(rules), tables)
    if kind == "certificates":
        values = _of_certificates(status, group)
    elif kind == "standings":
        status.require_no_faults()
        values = {
            "tables": ranking_tables(tournament, number, group),
            "key": standings_key(tournament),
            "heading": _standings_heading(tournament.rounds[:number]),
            "head": tournament.head,
        }
    else:
        values = _of_round(tournament, tournament.round(number))
    return render(
        f"{kind}.html", title=tournament.title or name, labels=tournament.labels, **values
    )


def _of_round(tournament: Tournament, seated: Round) -> dict[str, Any]:
    left_out = {table.number: tournament.left_out_at(seated, table) for table in seated.tables}
    places = [
        (tournament.labels[entrant], table.number, seat)
        for table in seated.tables
        for seat, entrant in enumerate(table.seats, 1)
        if entrant not in left_out[table.number]
    ]
    return {
        "tables": [table for table in seated.tables if table.seats],
        "left_out": left_out,
        "round_title": round_title(seated),
        "places": sorted(places, key=lambda row: in_the_alphabet(row[0])),
    }


def _of_certificates(status: TournamentStatus, group: str | None) -> dict[str, Any]:
    status.require_no_faults()
    tournament = status.tournament
    tournament.round()  # This refuses a tournament that has no round yet.
    for seated in tournament.rounds:
        if seated.missing:
            raise Refusal("awards-too-early", round=seated.number, items=seated.missing)
    status.require_settled()
    awards = [
        (ranking.group, row)
        for ranking in rankings(tournament, None, group)
        for row in ranking.rows
        if (row.played or row.final) and row.entrant.given_name
    ]
    return {"awards": awards, "amount": amount}


def _standings_heading(rounds: Sequence[Round]) -> str:
    if rounds and rounds[-1].final:
        return _("Standings after the final")
    return _("Standings after round {round}", round=len(rounds))
