"""Reads what a player did. Holes belong to the roll's symbol until a verb changes that.

actions = {verb | weather hole | walk | dip | hole} ["nothing"]
walk    = {["-" | "over" | "to"] hole}
dip     = hole ["="] catch | catch hole {hole}
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from inuit.base.refusal import Impossible, Unreadable
from inuit.game.sheets.catches import read_catch, starts_a_catch
from inuit.game.sheets.vocabulary import UNSEEN
from inuit.game.sheets.words import Word, Words
from inuit.rules import events as play
from inuit.rules.actions import ACTIONS, PAID, WEATHER

_LONGEST_WALK = 200


class Typed(NamedTuple):
    """An action as it was typed. Only a walk has several holes, and only a dip a catch."""

    verb: str
    holes: list[str]
    catch: play.Fish | None = None


def read_actions(words: Words, symbol: str, *, catches: bool = True) -> list[Typed]:
    """Read to the end of the line. Where the program deals the fish, there are no `catches`."""
    actions: list[Typed] = []
    verb = symbol
    words.accept("-")
    while (word := words.peek()).kind != "end":
        if word.means in PAID:
            verb = _read_verb(words, verb)
        elif word.means in WEATHER:
            actions.append(_read_weather(words))
        elif _is_idle(words) or (word.means == "holes" and verb in ("hack", "fish")):
            words.take()
        elif verb == "choose":
            raise Unreadable("choose-needs-verb", word=word.typed)
        elif verb == "move":
            actions.append(_read_walk(words))
        elif verb == "fish" and catches:
            actions += _read_dips(words)
        else:
            actions.append(Typed(verb, [words.take_hole()]))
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


def _is_idle(words: Words) -> bool:
    """Whether the next word can be skipped. A dash between holes cannot: it may mean a range."""
    word = words.peek()
    after = words.after(word)
    if word.means == "nothing":
        return after.kind == "end" or after.means in WEATHER
    return word.means == "+" or (word.means == "-" and after.means in ACTIONS)


def _read_verb(words: Words, current: str) -> str:
    """Take a verb. One that follows its hole is refused, as in "d4 gehen, d5 hacken"."""
    word, after = words.take(), words.peek()
    is_last = after.kind == "end" or after.means in ACTIONS
    if is_last and word.means != current and not word.is_standard:
        raise Unreadable("verb-without-hole", word=word.typed)
    return str(word.means)


def _read_weather(words: Words) -> Typed:
    word = words.take()
    words.accept("over")  # As in "the floe from a9".
    if not word.hole and (words.peek().kind == "end" or words.peek().means in ACTIONS):
        raise Unreadable("verb-without-hole", word=word.typed)
    return Typed(str(word.means), [word.hole or words.take_hole()])


def _read_walk(words: Words) -> Typed:
    holes: list[str] = []
    links: list[Word] = []
    while words.peek().kind != "end" and words.peek().means not in ACTIONS and not _is_idle(words):
        links += [words.take()] if words.peek().means in ("-", "to", "over") else []
        holes.append(words.take_hole())
        if len(holes) > _LONGEST_WALK:
            raise Unreadable("walk-too-long", most=_LONGEST_WALK)
    # A walk that ends with "over d4" or "from d4" does not end on d4.
    if links and links[-1].means == "over":
        raise Unreadable("walk-out-of-order", word=links[-1].typed)
    return Typed("move", holes)


def _read_dips(words: Words) -> list[Typed]:
    """Read a hole and then its catch, or a catch and then its holes, as a sentence has them."""
    if starts_a_catch(words) or words.peek().means in UNSEEN:
        first, catch = words.peek(), _read_dipped(words)
        holes: list[str] = []
        while words.peek().kind == "hole" and not (holes and catch and any(catch.tub)):
            holes.append(words.take_hole())
        if not holes:
            raise Unreadable("catch-without-hole", word=words.as_typed(first))
        return [Typed("fish", [hole], catch) for hole in holes]
    hole = words.take_hole()
    is_given = words.accept("=", "-", "to") and words.peek().kind != "end"
    if is_given or starts_a_catch(words) or words.peek().means in UNSEEN:
        return [Typed("fish", [hole], _read_dipped(words))]
    if hole not in words.holes:
        raise Impossible("no-such-hole", hole=hole)
    if words.peek().kind == "number":
        raise Unreadable("not-a-catch", word=words.peek().typed)
    raise Unreadable("dip-without-catch", hole=hole)


def _read_dipped(words: Words) -> play.Fish | None:
    return None if words.accept(*UNSEEN, holes=False) else read_catch(words)
