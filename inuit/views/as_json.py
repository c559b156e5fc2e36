"""The JSON that the command line prints and the service sends. Its keys are kept for good."""

from collections.abc import Sequence
from typing import Any

from inuit.game.findings import Report
from inuit.game.game import Game
from inuit.refusal import Refusal, Several
from inuit.rules import engine
from inuit.rules.position import OFF_BOARD, Position
from inuit.views.refusals import message


def position_json(game: Game, turn: int | None = None) -> dict[str, Any]:
    """The position after a turn, with the head of the record."""
    return table_json(game.position_after(turn), game.names) | {"head": game.head}


def table_json(position: Position, names: Sequence[str]) -> dict[str, Any]:
    """All that is on the table."""
    board, roll = position.board, position.roll
    players = [
        {
            "name": name,
            "at": None if hole == OFF_BOARD else board.names[hole],
            "big": tub.big,
            "small": tub.small,
            "points": position.worth(tub),
        }
        for name, hole, tub in zip(names, position.figures, position.tubs, strict=True)
    ]
    return {
        "turn": position.turn,
        "end": position.end,
        "next": None if position.end else names[position.seat],
        "winners": [names[seat] for seat in position.winners],
        "players": players,
        "at_least": [names[seat] for seat in sorted(position.unsure)],
        "open": board.named(position.open),
        "frozen": board.named(position.frozen),
        "melting": board.labels(position.melting),
        "roll": roll.model_dump(exclude={"seat"}) if roll else None,
    }


def options_json(position: Position) -> dict[str, Any]:
    """What is legal now."""
    return {
        "actions": {
            verb: position.board.named(it) for verb, it in engine.options(position).items()
        },
        "may_end": engine.may_end_turn(position),
        "dots_left": position.dots_left,
    }


def refusal_json(refusal: Refusal) -> dict[str, Any]:
    """A refusal's code, place and words."""
    place = refusal.place
    where = {"line": place.line, "turn": place.turn, "player": place.player}
    return {"code": refusal.code, **where, "message": message(refusal)}


def refused_json(refusal: Refusal) -> dict[str, Any]:
    """Why a command or a request failed. Of several refusals, the first leads."""
    first, *others = refusal.refusals if isinstance(refusal, Several) else [refusal]
    return refusal_json(first) | {"others": [refusal_json(it) for it in others]}


def report_json(report: Report, *, strict: bool = False) -> dict[str, Any]:
    """One record's audit."""
    return {
        "game": report.source,
        "ok": report.ok(strict=strict),
        "events": report.events,
        "head": report.head,
        "findings": [{"severity": it.severity, **refusal_json(it.what)} for it in report.findings],
    }
