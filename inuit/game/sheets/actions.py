"""Reads what a player did. Holes belong to the roll's symbol until a verb changes that.

actions = {verb | weather hole | walk | dip | hole} ["nothing"]
walk    = {["-" | "over" | "to"] hole}
dip     = hole ["="] catch | catch hole {hole}
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from inuit.base.refusal import Impossible, Unreadable
from inuit.game.sheets.vocabulary import UNSEEN, vocabulary
from inuit.game.sheets.words import Word, Words
from inuit.rules import events as play
from inuit.rules.actions import ACTIONS, PAID, WEATHER
from inuit.rules.events import Fish

_LONGEST_WALK = 200


_SIZES = ("big", "small")
_PART = re.compile(r"([0-9]{0,4})([^\W\d_]+)")
_JOINED = re.compile(r"(?:[0-9]{0,4}[^\W\d_]++){1,50}")


class _Part(NamedTuple):
    """A number of fish, with the last word that was read for it."""

    fish: Fish
    last: Word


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


def catch_in(word: str) -> Fish | None:
    """The fish in one word, such as `0`, `2s`, `1b2s`, `ss` or `1big`. None if it is no catch."""
    counts = dict.fromkeys(_SIZES, 0)
    if word != "0" and not (len(word) <= 250 and _JOINED.fullmatch(word)):
        return None
    for number, letters in _PART.findall(word):
        if size := number and _size_of(letters):
            counts[size] += int(number)
        elif letters.strip("bs"):  # Only these two count without a number: K. is also an initial.
            return None
        else:
            for place, letter in enumerate(letters):
                counts[_SIZES[letter == "s"]] += int(number or 1) if place == 0 else 1
    return Fish(**counts)


def starts_a_catch(words: Words) -> bool:
    """Whether fish come next. A bare number is not yet fish, unless it is 0."""
    word = words.peek()
    return word.means == "nothing" or _part_at(words, word) is not None


def read_catch(words: Words) -> Fish:
    """A catch or a tub: `1b2s`, `1b + 2s`, `1 big and 2 small fish` or `nothing`."""
    if words.accept("nothing", holes=False):
        return Fish(big=0, small=0)
    if (part := _part_at(words, words.peek(holes=False))) is None:
        raise Unreadable("not-a-catch", word=words.as_typed(words.peek()))
    fish = part.fish
    words.take_up_to(part.last)
    # The other size may follow. A lone letter there is more likely a hole that lost its number.
    word = words.after(words.peek()) if words.peek().means == "+" else words.peek()
    more = None if word.typed in ("b", "s") or words.is_name(word) else _part_at(words, word)
    if more and {_sizes_in(fish), _sizes_in(more.fish)} == {(True, False), (False, True)}:
        words.take_up_to(more.last)
        return Fish(big=fish.big + more.fish.big, small=fish.small + more.fish.small)
    return fish


def is_counted(words: Words) -> bool:
    """Whether the next word is the number in "2 big", and so no number of dots or points."""
    word = words.peek()
    part = _part_at(words, word) if word.kind == "number" else None
    return part is not None and part.last != word


def _part_at(words: Words, word: Word) -> _Part | None:
    """The fish that are named from `word` on; None if it begins no catch."""
    if word.means == "one" or (word.kind == "number" and len(word.typed) <= 4):
        count, size = 1 if word.means else int(word.typed), words.after(word)
        if size.means in _SIZES and not words.is_name(size):
            return _Part(Fish(**dict.fromkeys(_SIZES, 0) | {size.means: count}), size)
    fish = catch_in(word.typed) if word.kind != "hole" else None
    return _Part(fish, word) if fish else None


def _sizes_in(fish: Fish) -> tuple[bool, bool]:
    return fish.big > 0, fish.small > 0


def _size_of(letters: str) -> str | None:
    meanings = (meaning for rest, meaning in vocabulary().phrases.get(letters, ()) if not rest)
    return next((meaning for meaning in meanings if meaning in _SIZES), None)
