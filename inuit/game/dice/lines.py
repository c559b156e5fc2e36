"""What a person's line means in a game in which the program rolls."""

from inuit.base.models import Event
from inuit.base.refusal import Forbidden, Refusal, Unreadable
from inuit.base.text import tidy
from inuit.game.decider import seat_that_may_undo
from inuit.game.dice.playing import DealtGame
from inuit.game.sheets.actions import read_actions
from inuit.game.sheets.words import Words


def decide_line(dealt: DealtGame, line: str, seat: int | None = None) -> list[Event]:
    """The events for actions, `done`, `undo` or `stop:`.

    Someone who has only one `seat` cannot play or stop for the others, or undo what they did.
    """
    word, _, rest = line.replace(":", " ", 1).strip().partition(" ")
    word, position = word.lower(), dealt.game.position
    if word == "undo" and not rest and seat in (None, seat_that_may_undo(dealt.game)):
        return dealt.undo()
    if seat is not None and seat != position.seat:
        raise Forbidden("not-your-turn", other=dealt.game.names[position.seat])
    if seat is not None and word in ("undo", "stop"):
        raise Forbidden("not-allowed")
    if word == "stop":
        if ":" not in line:
            raise Unreadable("stop-for-good")
        return dealt.stop(tidy(rest))
    if position.end:
        raise Refusal("game-over")
    words = Words(line, position.board.numbers)
    if not position.started:
        hole = words.take_hole()
        if words.peek().kind != "end":
            raise Unreadable("not-a-hole", word=line.strip())
        return dealt.place(hole)
    if word in ("done", "end", "pass") and not rest:
        return dealt.end_turn()
    if "=" in line:
        raise Unreadable("catch-is-dealt")
    symbol = position.roll.symbol if position.roll else "choose"
    return dealt.act(read_actions(words, symbol, catches=False))
