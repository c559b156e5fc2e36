"""What may be typed next on a line, from what is legal at that point of the turn."""

import contextlib

from inuit.base.refusal import Refusal
from inuit.game.game import Game
from inuit.game.sheets.drafts import read_draft
from inuit.game.sheets.names import BODY
from inuit.game.sheets.words import Words
from inuit.rules import engine
from inuit.rules.actions import PAID, SYMBOLS, WEATHER
from inuit.rules.position import Position

_OPENINGS = (*SYMBOLS, "skip", "unseen", *(f"{key}:" for key in BODY))


def next_words(game: Game, typed: str) -> list[str]:
    """The words that could follow `typed`, which ends between two words."""
    with contextlib.suppress(Refusal):
        if not game.position.started:
            position = read_draft(game, typed).position
            return position.board.named(engine.options(position).get("place", 0))
        if typed.strip() or game.position.in_turn:
            return _next_in_turn(game, typed)
        return list(_OPENINGS)
    return list(game.names) if typed.strip().lower() in ("leave:", "seen:") else []


def _next_in_turn(game: Game, typed: str) -> list[str]:
    said = list(Words(typed, game.rules.board.numbers))
    words = [word.means for word in said]
    weather = words[-1] if said and words[-1] in WEATHER and not said[-1].hole else None
    complete = typed[: typed.lower().rfind(said[-1].typed)] if weather else typed
    position = read_draft(game, complete).position
    legal = engine.options(position)
    symbol = position.roll.symbol if position.roll else None
    verb = weather or next((word for word in reversed(words) if word in PAID), symbol)
    holes = position.board.named(legal.get(verb or "", 0))
    others = [] if weather else [other for other in legal if other != verb]
    return [f"{hole}=" if verb == "fish" else hole for hole in holes] + others


def next_dealt_words(position: Position, typed: str) -> list[str]:
    """The words that could follow `typed` where the program rolls, so that no catch is typed."""
    legal, said = engine.options(position), typed.lower().split()
    usual = position.roll.symbol if position.roll else "place"
    holes = position.board.named(legal.get(said[-1] if said and said[-1] in legal else usual, 0))
    return holes if said or not position.roll else [*holes, *legal, "done"]
