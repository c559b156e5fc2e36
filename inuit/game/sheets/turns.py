"""Reads a turn. Each rule of this grammar is a function here or in `actions`.

turn    = [number] [name] opening actions [...] [! ruling] [# note]
opening = "skip" | "unseen" | symbol dots
dots    = die [["+"] die] [["+"] sign]
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from inuit.game.events import note, ruling
from inuit.game.sheets.actions import Typed, actions_from, read_actions
from inuit.game.sheets.catches import is_counted, starts_a_catch
from inuit.game.sheets.statements import Remarks, split_remarks
from inuit.game.sheets.vocabulary import SIGNS
from inuit.game.sheets.words import Word, Words
from inuit.models import Event
from inuit.refusal import Unreadable
from inuit.rules import events as play
from inuit.rules.actions import SYMBOLS
from inuit.rules.position import Position
from inuit.rules.ruleset import Ruleset

UNFINISHED = "..."
"""Ends a line whose turn is still under way."""

_UNFINISHED = re.compile(r"(\.\.\.|\u2026)[\s,;\u200b]{0,200}$")
_UNSEEN = ("_", "?", "unseen")
_WITHOUT_ROLL: dict[str | None, type[play.TurnSkipped | play.TurnMissed]] = {
    "skip": play.TurnSkipped,
    "unseen": play.TurnMissed,
}


@dataclass(frozen=True)
class TurnLine:
    """A turn that has been read, but not yet met the position. Its opening has no true seat yet."""

    number: int | None
    seat: int | None
    opening: play.TurnOpening | None
    actions: list[Typed]
    remarks: Remarks
    finished: bool

    def events(self, position: Position) -> list[Event]:
        """The events of the turn, from the position before it or, without a roll, within it."""
        if self.number is not None and self.number != position.turn + 1:
            raise Unreadable("wrong-number", found=self.number, expected=position.turn + 1)
        seat = position.seat if self.seat is None else self.seat
        events: list[Event] = []
        if self.opening:
            events.append(self.opening.model_copy(update={"seat": seat}))
        if self.remarks.ruling:
            events.append(ruling(self.remarks.ruling))
        events += actions_from(self.actions, position.board.names[position.figures[seat]])
        if self.remarks.note:
            events.append(note(self.remarks.note))
        return [*events, play.TurnEnded()] if self.finished else events


def read_turn(
    text: str, names: Sequence[str], rules: Ruleset, under_way: play.DiceRolled | None = None
) -> TurnLine:
    """Read a turn. If one is `under_way`, the line may leave out the roll."""
    remarks = split_remarks(text)
    if remarks.ruling == "":
        raise Unreadable("ruling-without-reason")
    text, unfinished = _UNFINISHED.subn("", remarks.text)
    words = Words(text, rules.board.numbers, names)
    words.idle = ("-",)  # As in "3 - Ada - axe - 2+1".
    number, seat = _read_number(words), _read_name(words)
    opening = _read_opening(words, rules)
    if opening is None and (under_way is None or (":" in text and words.peek().kind == "unknown")):
        raise _no_opening(words, text, is_named=seat is not None)
    roll = opening if isinstance(opening, play.DiceRolled) else under_way
    words.idle = ()
    actions = read_actions(words, roll.symbol) if roll else []
    return TurnLine(number, seat, opening, actions, remarks, not unfinished)


def _read_number(words: Words) -> int | None:
    """`4`, `4.` or `turn 4`, unless it is how a name with a colon begins."""
    start = words.place
    is_name = words.take_name() is not None and words.accept_mark(":")
    words.place = start
    words.accept("turn")
    if is_name or words.peek().kind != "number" or len(words.peek().typed) > 9:
        words.place = start
        return None
    return int(words.take().typed)


def _read_name(words: Words) -> int | None:
    """A name needs its colon only where it could be something else, as "Stern" in "Stern 2+1"."""
    start, first = words.place, words.peek()
    seat = words.take_name()
    if seat is None or words.accept_mark(":") or first.kind == "unknown":
        return seat
    if words.peek().kind != "hole" and _opens(words):
        return seat
    words.place = start
    return None


def _opens(words: Words) -> bool:
    """Whether a roll comes next, or a word in place of one."""
    words.part_word_from_number()
    first = words.peek(holes=False)
    if first.means in _WITHOUT_ROLL:
        return first.typed == first.means or first.typed not in words.holes
    dots = words.peek(at=first.end)
    return first.means in (*SYMBOLS, "?") and (dots.typed[:1].isdigit() or dots.means in _UNSEEN)


def _read_opening(words: Words, rules: Ruleset) -> play.TurnOpening | None:
    if not _opens(words):
        return None
    first = words.take(holes=False)
    if first.means not in _WITHOUT_ROLL:
        return _read_roll("choose" if first.means == "?" else first.means, words, rules)
    if words.peek().kind != "end":
        raise Unreadable("actions-without-roll", word=first.typed)
    return _WITHOUT_ROLL[first.means](seat=0)


def _read_roll(symbol: Any, words: Words, rules: Ruleset) -> play.DiceRolled:
    start, white = words.place, words.take()
    words.idle = ()
    blue, sign = _read_more(words, _is_die), _read_more(words, lambda it: it.means in SIGNS)
    goes_on = words.peek().means in ("+", "/") or words.peek().kind == "number"
    if not _is_die(white) or (goes_on and not starts_a_catch(words)):
        raise Unreadable("bad-dots", word=words.as_typed(start))
    if (blue or sign) and not rules.dice.blue:
        raise Unreadable("no-blue-die")
    implied = None if white.means and rules.dice.blue else 0
    return play.DiceRolled(
        seat=0,
        symbol=symbol,
        white=_dots_on(white),
        blue=_dots_on(blue) if blue else implied,
        sign=sign and sign.means,  # type: ignore[arg-type]
    )


def _read_more(words: Words, fits: Callable[[Word], bool]) -> Word | None:
    """The blue die's dots or its sign. Without a plus, they must not be how the actions begin."""
    start = words.place
    has_plus = bool(words.accept("+", "/"))
    word = words.peek(holes=not has_plus)
    counts = is_counted(words) or (
        words.peek(at=word.end).means == "holes" and word.kind == "number"
    )
    if fits(word) and (has_plus or not (counts or word.means in _UNSEEN[1:])):
        return words.take(holes=not has_plus)
    words.place = start
    return None


def _is_die(word: Word) -> bool:
    return word.means in _UNSEEN or word.typed in list("0123456")


def _dots_on(die: Word) -> int | None:
    return None if die.means else int(die.typed)


def _no_opening(words: Words, text: str, *, is_named: bool) -> Unreadable:
    first = words.take(holes=False)
    if first.kind == "end":
        return Unreadable("number-needs-dot")
    if first.means in (*SYMBOLS, "?"):
        return Unreadable("no-dots", word=first.typed)
    if first.typed == "stop":
        return Unreadable("stop-for-good")
    if not is_named and (name := re.match(r"[\d\s.)]*([^:=+]+):", text)):
        return Unreadable("unknown-player", name=name[1].strip(), choices=list(words.names))
    if not is_named and _opens(words):
        return Unreadable("unknown-player", name=first.typed, choices=list(words.names))
    return Unreadable("not-a-turn", word=first.typed)
