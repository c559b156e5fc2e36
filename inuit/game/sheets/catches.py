"""Numbers of fish, as they are typed and written."""

import re

from inuit.game.sheets.vocabulary import vocabulary
from inuit.game.sheets.words import Word, Words
from inuit.refusal import Unreadable
from inuit.rules.events import Fish

_SIZES = ("big", "small")
_PART = re.compile(r"([0-9]{0,4})([^\W\d_]+)")
_JOINED = re.compile(r"(?:[0-9]{0,4}[^\W\d_]++){1,50}")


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
    start, first = words.place, words.peek(holes=False)
    if words.accept("nothing", holes=False):
        return Fish(big=0, small=0)
    if (part := _part_at(words, first)) is None:
        raise Unreadable("not-a-catch", word=words.as_typed(start))
    fish, words.place = part
    # The other size may follow. A lone letter there is more likely a hole that lost its number.
    word = words.peek(at=words.peek().end) if words.peek().means == "+" else words.peek()
    if any(fish.tub) and word.typed not in ("b", "s") and not words.is_name(word):
        more, end = _part_at(words, word) or (fish, words.place)
        if any(more.tub) and not (fish.big and more.big) and not (fish.small and more.small):
            fish, words.place = Fish(big=fish.big + more.big, small=fish.small + more.small), end
    return fish


def is_counted(words: Words) -> bool:
    """Whether the next word is the number in "2 big", and so no number of dots or points."""
    word = words.peek()
    return word.kind == "number" and (_part_at(words, word) or (None, word.end))[1] > word.end


def write_catch(fish: Fish | None) -> str:
    """The usual way to write a catch; `_` for one that was not seen."""
    if fish is None:
        return "_"
    return (f"{fish.big}b" if fish.big else "") + (f"{fish.small}s" if fish.small else "") or "0"


def _part_at(words: Words, word: Word) -> tuple[Fish, int] | None:
    """The fish that begin with a word, and the place after them."""
    if word.means == "one" or (word.kind == "number" and len(word.typed) <= 4):
        count, size = 1 if word.means else int(word.typed), words.peek(at=word.end)
        if size.means in _SIZES and not words.is_name(size):
            return Fish(**dict.fromkeys(_SIZES, 0) | {size.means: count}), size.end
    fish = catch_in(word.typed) if word.kind != "hole" else None
    return (fish, word.end) if fish else None


def _size_of(letters: str) -> str | None:
    meanings = (meaning for rest, meaning in vocabulary().phrases.get(letters, ()) if not rest)
    return next((it for it in meanings if it in _SIZES), None)
