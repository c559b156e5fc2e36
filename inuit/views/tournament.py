"""A tournament's entrants and rounds, as JSON and in words."""

from typing import Any

from inuit.tournament.events import GameTied
from inuit.tournament.seating import unmet_wishes
from inuit.tournament.state import Round, Table
from inuit.tournament.tournament import Tournament
from inuit.views.language import _, later
from inuit.views.refusals import sentence

PRESENCE = {
    "present": later("present"),
    "sitting-out": later("sits out a round"),
    "absent": later("absent"),
    "withdrawn": later("withdrawn"),
}


def kind_of(table: Table) -> str | None:
    """Where the result that counts comes from."""
    return "record" if isinstance(table.result, GameTied) else "slip" if table.result else None


def entrants_json(tournament: Tournament) -> list[dict[str, Any]]:
    """Everyone who ever entered."""
    return [
        {
            **who_json(tournament, it.number),
            "class": it.class_label,
            "group": it.group,
            "presence": it.presence,
            "pin": it.pin,
        }
        for it in tournament.entrants.values()
    ]


def who_json(tournament: Tournament, number: int) -> dict[str, Any]:
    """An entrant. The label tells apart children who share a name."""
    return {
        "entrant": number,
        "name": tournament.entrants[number].name,
        "label": tournament.labels[number],
    }


def table_json(tournament: Tournament, table: Table) -> dict[str, Any]:
    """A table with its result, if it has one."""
    return {
        "table": table.number,
        "players": [who_json(tournament, number) for number in table.seats],
        "fish": table.result.points if table.result else None,
        "kind": kind_of(table),
        "disputed": table.disputed,
    }


def round_json(tournament: Tournament, seated: Round) -> dict[str, Any]:
    """A round's seating, and the wishes that it could not meet."""
    return {
        "round": seated.number,
        "final": seated.final,
        "tables": [table_json(tournament, table) for table in seated.tables],
        "unmet": [
            {"code": it.code, "message": sentence(it)} for it in unmet_wishes(tournament, seated)
        ],
    }


def round_title(seated: Round) -> str:
    """What a round is called."""
    return _("Final") if seated.final else _("Round {round}", round=seated.number)
