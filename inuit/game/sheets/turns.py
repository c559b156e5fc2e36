"""Reads a turn. Each rule of this grammar is a function here or in `actions`.

turn    = [number] [name] opening actions [...] [! ruling] [# note]
opening = "skip" | "unseen" | symbol dots
dots    = die [["+"] die] [["+"] sign] | sign ["+"] die
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from inuit.base.models import Event
from inuit.base.refusal import Unreadable
from inuit.game.events import note, ruling
from inuit.game.sheets.actions import Typed, actions_from, is_counted, read_actions, starts_a_catch
from inuit.game.sheets.statements import UNDER_WAY, Remarks, split_remarks
from inuit.game.sheets.vocabulary import SIGNS, UNSEEN
from inuit.game.sheets.words import Word, Words
from inuit.rules import events as play
from inuit.rules.actions import SYMBOLS
from inuit.rules.position import Position
from inuit.rules.ruleset import Ruleset

UNFINISHED = "..."
"""Ends a line whose turn is still under way."""

_GLUED = re.compile(rf"^((?:[^:]*:|[0-9]+\s*[.)])?+\s*(?:{'|'.join(SYMBOLS)}))(?=[0-9])", re.I)
"""A symbol with no space before its dots, as in "hack2"."""
_WITHOUT_ROLL: dict[str | None, type[play.TurnSkipped | play.TurnMissed]] = {
    "skip": play.TurnSkipped,
    "unseen": play.TurnMissed,
}


@dataclass(frozen=True)
class TurnLine:
    """A turn as it was read. Its opening has seat 0 until `events` is given a position."""

    number: int | None
    seat: int | None
    opening: play.TurnOpening | None
    actions: list[Typed]
    remarks: Remarks
    finished: bool
    offset: int = 0
    """As in a `Statement`."""

    def events(self, position: Position) -> list[Event]:
        """The events of the turn, from the position before it or, without a roll, within it."""
        if self.number not in (None, expected := position.turn + 1 + self.offset):
            raise Unreadable("wrong-number", found=self.number, expected=expected)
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
    text, unfinished = UNDER_WAY.subn("", remarks.text)
    words = Words(_GLUED.sub(r"\1 ", text), rules.board.numbers, names)
    with words.passing_over_dashes():  # As in "3 - Ada - axe - 2+1".
        number, seat = _read_number(words), _read_name(words)
        first = words.take(holes=False) if _opens(words) else None
    opening = _read_opening(first, words, rules) if first else None
    if opening is None and (under_way is None or (":" in text and words.peek().kind == "unknown")):
        raise _no_opening(words, text, is_named=seat is not None)
    roll = opening if isinstance(opening, play.DiceRolled) else under_way
    actions = read_actions(words, roll.symbol) if roll else []
    return TurnLine(number, seat, opening, actions, remarks, not unfinished)


def _read_number(words: Words) -> int | None:
    """Take a turn's number: `4`, `4.` or `turn 4`. A name before a colon is never one."""
    with words.looking_ahead():
        if words.take_name() is not None and words.accept_colon():
            return None
    number = words.after(words.peek()) if words.peek().means == "turn" else words.peek()
    return (
        int(words.take_up_to(number).typed)
        if number.kind == "number" and len(number.typed) < 10
        else None
    )


def _read_name(words: Words) -> int | None:
    """A name needs its colon only where it could be something else, as "Stern" in "Stern 2+1"."""
    is_plain = words.peek().kind == "unknown"
    with words.looking_ahead():
        is_named = words.take_name() is not None and (
            is_plain or words.accept_colon() or (words.peek().kind != "hole" and _opens(words))
        )
    return words.take_name() if is_named else None


def _opens(words: Words) -> bool:
    """Whether a roll comes next, or a word in place of one."""
    first = words.peek(holes=False)
    if first.means in _WITHOUT_ROLL:
        return first.is_standard or first.typed not in words.holes
    dots = words.after(first)
    if dots.means in SIGNS:
        dots = words.after(dots)
        dots = words.after(dots) if dots.means == "+" else dots
    return first.means in (*SYMBOLS, "?") and (dots.typed[:1].isdigit() or dots.means in UNSEEN)


def _read_opening(first: Word, words: Words, rules: Ruleset) -> play.TurnOpening:
    if first.means not in _WITHOUT_ROLL:
        return _read_roll("choose" if first.means == "?" else first.means, words, rules)
    if words.peek().kind != "end":
        raise Unreadable("actions-without-roll", word=first.typed)
    return _WITHOUT_ROLL[first.means](seat=0)


def _read_roll(symbol: Any, words: Words, rules: Ruleset) -> play.DiceRolled:
    words.accept("-")
    sign: Word | None
    if words.peek().means in SIGNS:  # A sign is on the blue die, so the number is the white one's.
        sign, _, white, blue = words.take(), words.accept("+"), words.take(), None
    else:
        white, blue = words.take(), _read_more(words, _is_die)
        sign = _read_more(words, lambda word: word.means in SIGNS)
    goes_on = words.peek().means in ("+", "/") or words.peek().kind == "number"
    if not _is_die(white) or (goes_on and not starts_a_catch(words)):
        raise Unreadable("bad-dots", word=words.as_typed(white))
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
    has_plus = words.peek().means in ("+", "/")
    word = words.after(words.peek(), holes=False) if has_plus else words.peek()
    counts = word.kind == "number" and (is_counted(words) or words.after(word).means == "holes")
    is_an_action = not has_plus and (counts or word.means in ("?", "unseen"))
    return words.take_up_to(word) if fits(word) and not is_an_action else None


def _is_die(word: Word) -> bool:
    return word.means in UNSEEN or word.typed in list("0123456")


def _dots_on(die: Word) -> int | None:
    return None if die.means else int(die.typed)


def _no_opening(words: Words, text: str, *, is_named: bool) -> Unreadable:
    words.accept("-")
    first = words.take(holes=False)
    if first.kind == "end":
        return Unreadable("number-needs-dot")
    if first.means in (*SYMBOLS, "?"):
        return Unreadable("no-dots", word=first.typed)
    if first.typed == "stop":
        return Unreadable("stop-for-good")
    name = text.partition(":")[0].lstrip("0123456789.) \t")
    if not is_named and ":" in text and not {"=", "+"} & set(name):
        return Unreadable("unknown-player", name=name.strip(), choices=list(words.names))
    if not is_named and _opens(words):
        return Unreadable("unknown-player", name=first.typed, choices=list(words.names))
    return Unreadable("not-a-turn", word=first.typed)
