"""Reads a turn: `[number.] [name:] symbol dots actions [! ruling] [# note]`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from inuit.game.events import note, ruling
from inuit.game.sheets.names import seat_of
from inuit.game.sheets.statements import Remarks, split_remarks
from inuit.game.sheets.words import plain, read_catch, read_hole
from inuit.models import Event
from inuit.refusal import Unreadable
from inuit.rules import events as play
from inuit.rules.actions import ACTIONS, PAID, SYMBOLS
from inuit.rules.position import Position
from inuit.rules.ruleset import Ruleset

UNFINISHED = "..."
"""Ends a line whose turn is still under way."""

_NUMBER = re.compile(r"([0-9]{1,9})\s*[.)]\s*")
_ROLL = re.compile(rf"({'|'.join(SYMBOLS)}|\?) ?([0-9_]\S*) ?")
_DOTS = re.compile(r"([0-6_])(?:\+([0-6_]))?(?:\+(drop|crystal))?")
_WITHOUT_ROLL: dict[str, type[play.TurnSkipped | play.TurnMissed]] = {
    "skip": play.TurnSkipped,
    "unseen": play.TurnMissed,
}
_LONGEST_WALK = 200


class Typed(NamedTuple):
    """An action as it was typed. Only a walk has several holes, and only a dip a catch."""

    verb: str
    holes: list[str]
    catch: play.Fish | None = None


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
    number = _NUMBER.match(remarks.text)
    name, colon, rest = remarks.text[number.end() if number else 0 :].rpartition(":")
    seat = seat_of(name, names) if colon else None
    rest = plain(rest)
    finished = not rest.endswith(UNFINISHED)
    opening, rest = _read_opening(rest.removesuffix(UNFINISHED).strip(), rules, under_way)
    roll = opening if isinstance(opening, play.DiceRolled) else under_way
    actions = read_actions(rest, roll.symbol) if roll else []
    return TurnLine(int(number[1]) if number else None, seat, opening, actions, remarks, finished)


def read_actions(text: str, symbol: str, *, catches: bool = True) -> list[Typed]:
    """Read actions. Holes belong to the roll's symbol until a verb changes that."""
    actions: list[Typed] = []
    verb, walking, words = symbol, False, iter(plain(text).split())
    for word in words:
        if word in PAID:
            verb, walking = word, False
        elif word in ACTIONS:
            hole = next(words, None)
            if hole is None or hole in ACTIONS:
                raise Unreadable("verb-without-hole", verb=word)
            actions.append(Typed(word, [read_hole(hole)]))
            walking = False
        elif verb == "choose":
            raise Unreadable("choose-needs-verb", word=word)
        elif verb == "move":
            if not walking:
                actions.append(Typed(verb, []))
            actions[-1].holes.extend(map(read_hole, word.split("-")))
            walking = True
            if len(actions[-1].holes) > _LONGEST_WALK:
                raise Unreadable("walk-too-long", most=_LONGEST_WALK)
        elif verb == "fish" and catches:
            actions.append(_read_dip(word))
        else:
            actions.append(Typed(verb, [read_hole(word)]))
    return actions


def actions_from(typed: Sequence[Typed], here: str) -> list[play.Action]:
    """The events for typed actions of a figure that stands on `here`."""
    actions: list[play.Action] = []
    for verb, holes, catch in typed:
        details: dict[str, Any] = {}
        if verb == "move":
            details["via"] = tuple(holes[holes[0] == here : -1])
            here = holes[-1]
        elif verb == "fish":
            details["catch"] = catch
        actions.append(ACTIONS[verb].event(hole=holes[-1], **details))
    return actions


def _read_opening(
    text: str, rules: Ruleset, under_way: play.DiceRolled | None
) -> tuple[play.TurnOpening | None, str]:
    first, _, rest = text.partition(" ")
    if first in _WITHOUT_ROLL:
        if rest:
            raise Unreadable("actions-without-roll", word=first)
        return _WITHOUT_ROLL[first](seat=0), ""
    if roll := _ROLL.match(text):
        return _read_roll(roll[1], roll[2], rules), text[roll.end() :]
    if under_way:
        return None, text
    if first in (*SYMBOLS, "?"):
        raise Unreadable("no-dots", word=first)
    if first == "stop":
        raise Unreadable("stop-for-good")
    raise (
        Unreadable("number-needs-dot") if first.isdigit() else Unreadable("not-a-turn", word=first)
    )


def _read_roll(symbol: Any, word: str, rules: Ruleset) -> play.DiceRolled:
    dots = _DOTS.fullmatch(word)
    if not dots:
        raise Unreadable("bad-dots", word=word)
    white, blue, sign = dots.groups()
    if (blue or sign) and not rules.dice.blue:
        raise Unreadable("no-blue-die")
    if blue is None:
        blue = "_" if white == "_" and rules.dice.blue else "0"
    return play.DiceRolled(
        seat=0,
        symbol="choose" if symbol == "?" else symbol,
        white=None if white == "_" else int(white),
        blue=None if blue == "_" else int(blue),
        sign=sign,  # type: ignore[arg-type]
    )


def _read_dip(word: str) -> Typed:
    hole, _, catch = word.partition("=")
    read_hole(hole)
    if not catch:
        raise Unreadable("dip-without-catch", hole=hole)
    return Typed("fish", [hole], None if catch == "_" else read_catch(catch))
