"""Numbers of fish, as they are typed."""

import re
from typing import NamedTuple

from inuit.base.refusal import Unreadable
from inuit.game.sheets.vocabulary import vocabulary
from inuit.game.sheets.words import Word, Words
from inuit.rules.events import Fish

_SIZES = ("big", "small")
_PART = re.compile(r"([0-9]{0,4})([^\W\d_]+)")
_JOINED = re.compile(r"(?:[0-9]{0,4}[^\W\d_]++){1,50}")


class _Part(NamedTuple):
    """A number of fish, with the last word that was read for it."""

    fish: Fish
    last: Word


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
    return next((it for it in meanings if it in _SIZES), None)
