"""The words of a line, one at a time, each in its standard form."""

import contextlib
import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from typing import Literal, NamedTuple

from inuit.base.refusal import Unreadable
from inuit.base.text import LONGEST_NAME, visible
from inuit.game.sheets.names import longest_name, seat_named
from inuit.game.sheets.vocabulary import GAP, STANDARD, vocabulary

_TOKEN = re.compile(r"[^\W_]+|\.{2,}|[-\u2010-\u2015\u2212=]?>|\S")
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")
_ARROWS = (">", "->", "=>", "\u2192", "\u21d2", "\u2794")
_PUNCTUATION = frozenset(",;.:()[]&|\"'\u2018\u2019\u201c\u201d\u201e")
_MOST_MARKS = 8
_HOLE = re.compile("[a-z][a-z0-9]{0,15}")


def plain(text: str) -> str:
    """The text in lower case, with a word processor's dashes and digits made plain."""
    return visible(unicodedata.normalize("NFKC", text)).lower().translate(_DASHES)


class Word(NamedTuple):
    """A word or a phrase, in lower case, and where it stands among the tokens of its line."""

    kind: Literal["hole", "number", "known", "unknown", "end"]
    typed: str
    start: int
    end: int
    means: str | None = None
    """The standard word or the sign that a known one stands for."""
    hole: str | None = None
    """The hole in the middle of a phrase."""

    @property
    def is_standard(self) -> bool:
        """Whether it was typed as inuit writes it."""
        return self.typed == self.means


class Words:
    """Reads along a line. It passes over punctuation and small words, such as "and" or "the".

    A word that is a hole on the board is that hole, whatever else it might mean. A player's name
    is never passed over.
    """

    def __init__(self, text: str, holes: Container[str], names: Sequence[str] = ()) -> None:
        self.holes, self.names = holes, tuple(names)
        self._text = unicodedata.normalize("NFKC", text)
        self._spans = [found.span() for found in _TOKEN.finditer(self._text)]
        self._typed = [
            self._text[start:end].lower().translate(_DASHES) for start, end in self._spans
        ]
        self._place, self._idle = 0, _PUNCTUATION
        self._seen: dict[tuple[int, bool], Word] = {}

    def __iter__(self) -> Iterator[Word]:
        while (word := self.take()).kind != "end":
            yield word

    def peek(self, *, holes: bool = True) -> Word:
        """The next word. Where no hole can stand, it is read without `holes`."""
        return self._word_from(self._place, holes=holes)

    def after(self, word: Word, *, holes: bool = True) -> Word:
        """The word after one that was looked at."""
        return self._word_from(word.end, holes=holes)

    def take(self, *, holes: bool = True) -> Word:
        """Return the next word, and move past it."""
        return self.take_up_to(self.peek(holes=holes))

    def take_up_to(self, word: Word) -> Word:
        """Go on after a word that was looked at."""
        self._place = word.end
        return word

    def accept(self, *meanings: str, holes: bool = True) -> str | None:
        """Take the next word if it means one of these, and say which."""
        return self.take(holes=holes).means if self.peek(holes=holes).means in meanings else None

    def accept_colon(self) -> bool:
        """Take a colon, if it comes right now."""
        found = self._at(self._place) == ":"
        self._place += found
        return found

    def take_hole(self) -> str:
        """A word that can be a hole's name. Whether the board has it is for the rules to say."""
        word = self.take()
        if word.kind == "known" or not _HOLE.fullmatch(word.typed):
            raise Unreadable("not-a-hole", word=word.typed or self._at(len(self._typed) - 1))
        return word.typed

    def take_name(self, *, last: bool = True) -> int | None:
        """Take the longest name that comes next, and return its seat; None if there is none.

        Unless `last` is true, a name that ends the line does not count.
        """
        # A name may begin with what would be passed over, such as a quote.
        for first in range(self._place, min(self.peek().start, self._place + _MOST_MARKS) + 1):
            for end in range(min(first + longest_name(self.names), len(self._typed)), first, -1):
                typed = self._text[self._spans[first][0] : self._spans[end - 1][1]]
                seat = seat_named(typed, self.names)
                if seat is not None and (last or self._word_from(end, holes=True).kind != "end"):
                    self._place = end
                    return seat
        return None

    def is_name(self, word: Word) -> bool:
        """Whether a word is a player's name."""
        return seat_named(word.typed, self.names) is not None

    def as_typed(self, word: Word) -> str:
        """What stands from a word up to the next space, for a message."""
        start = self._spans[word.start][0] if word.kind != "end" else len(self._text)
        return re.split(r"[\s,;]", re.sub(r" ?\+ ?", "+", self._text[start:][:200]))[0].lower()

    @contextlib.contextmanager
    def looking_ahead(self) -> Iterator[None]:
        """Go back to the present word when the block ends."""
        place = self._place
        try:
            yield
        finally:
            self._place = place

    @contextlib.contextmanager
    def passing_over_dashes(self) -> Iterator[None]:
        """Treat dashes as punctuation within the block."""
        self._idle, self._seen = _PUNCTUATION | {"-"}, {}
        yield
        self._idle, self._seen = _PUNCTUATION, {}

    def _at(self, place: int) -> str:
        return self._typed[place] if 0 <= place < len(self._typed) else ""

    def _skip(self, place: int, *, holes: bool) -> int:
        while place < len(self._typed) and not (holes and self._typed[place] in self.holes):
            typed = self._typed[place]
            is_small = typed in vocabulary().small and seat_named(typed, self.names) is None
            if not is_small and typed not in self._idle and visible(typed):
                break
            place += 1
        return place

    def _word_from(self, place: int, *, holes: bool) -> Word:
        if (place, holes) not in self._seen:
            self._seen[place, holes] = self._word_at(self._skip(place, holes=holes), holes=holes)
        return self._seen[place, holes]

    def _word_at(self, place: int, *, holes: bool) -> Word:
        typed, span = self._at(place), (place, place + 1)
        if not typed:
            return Word("end", "", place, place)
        if holes and typed in self.holes:
            return Word("hole", typed, *span)
        if typed.isascii() and typed.isdigit():
            return Word("number", typed, *span)
        if not typed[0].isalnum():
            return Word("known", typed, *span, "to" if typed in _ARROWS else typed)
        means = typed if typed in STANDARD else vocabulary().links.get(typed)
        return self._phrase(place) or Word("known" if means else "unknown", typed, *span, means)

    def _phrase(self, start: int) -> Word | None:
        for rest, meaning in vocabulary().phrases.get(self._typed[start], ()):
            place, hole = start + 1, None
            for wanted in rest:
                place = self._skip(place, holes=True)
                if wanted == GAP and self._at(place) in vocabulary().links:
                    place += 1
                typed = self._at(place)
                if typed != wanted and not (wanted == GAP and _HOLE.fullmatch(typed)):
                    break
                place, hole = place + 1, typed if wanted == GAP else hole
            else:
                return Word("known", self._typed[start], start, place, meaning, hole)
        return None


def begins_with_a_name(line: str, names: Sequence[str]) -> bool:
    """Whether a line's first words are a player's."""
    return Words(line[: 4 * LONGEST_NAME], (), names).take_name() is not None
