"""The words of a line, one at a time, each in its standard form."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from typing import Literal, NamedTuple

from inuit.game.sheets.names import longest_name, seat_named
from inuit.game.sheets.vocabulary import GAP, STANDARD, vocabulary
from inuit.refusal import Unreadable
from inuit.text import LONGEST_NAME, visible

LONGEST_LINE = 100_000

_TOKEN = re.compile(r"[^\W_]+|\.{2,}|[-\u2010-\u2015\u2212=]?>|\S")
_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")
_ARROWS = (">", "->", "=>", "\u2192", "\u21d2", "\u2794")
_PUNCTUATION = frozenset(",;.:()[]&|\"'\u2018\u2019\u201c\u201d\u201e")
_HOLE = re.compile("[a-z][a-z0-9]{0,15}")


def plain(text: str) -> str:
    """In lower case, with a keyboard's dashes and digits for a word processor's."""
    return visible(unicodedata.normalize("NFKC", text)).lower().translate(_DASHES)


class Word(NamedTuple):
    """A word or a phrase, in lower case, and the place after it."""

    kind: Literal["hole", "number", "known", "unknown", "end"]
    typed: str
    end: int
    means: str | None = None
    """The standard word or the sign that a known one stands for."""
    hole: str | None = None
    """The hole in the middle of a phrase."""


class Words:
    """Reads along a line. It passes over punctuation and small words, such as "and" or "the".

    A word that is a hole on the board is that hole, whatever else it might mean. No name is small.
    """

    def __init__(self, text: str, holes: Container[str], names: Sequence[str] = ()) -> None:
        self.holes, self.names, self.place = holes, tuple(names), 0
        self.idle: tuple[str, ...] = ()
        """More marks to pass over, for as long as they mean nothing."""
        if len(text) > LONGEST_LINE:
            raise Unreadable("text-too-long", length=len(text), most=LONGEST_LINE)
        self._text = unicodedata.normalize("NFKC", text)
        self._spans = [found.span() for found in _TOKEN.finditer(self._text)]
        self._typed = [
            self._text[start:end].lower().translate(_DASHES) for start, end in self._spans
        ]
        self._known: dict[tuple[int, bool, tuple[str, ...]], Word] = {}

    def __iter__(self) -> Iterator[Word]:
        while (word := self.take()).kind != "end":
            yield word

    def peek(self, *, holes: bool = True, at: int | None = None) -> Word:
        """The next word, or the one `at` a place. Where none can stand, it is without `holes`."""
        key = (self.place if at is None else at, holes, self.idle)
        if key not in self._known:
            self._known[key] = self._word_at(self._skip(key[0], holes=holes), holes=holes)
        return self._known[key]

    def take(self, *, holes: bool = True) -> Word:
        """The next word, which is then behind."""
        word = self.peek(holes=holes)
        self.place = word.end
        return word

    def accept(self, *meanings: str, holes: bool = True) -> str | None:
        """Take the next word if it means one of these, and say which."""
        return self.take(holes=holes).means if self.peek(holes=holes).means in meanings else None

    def accept_mark(self, *marks: str) -> bool:
        """Take one of these marks of punctuation, if it comes right now."""
        found = self._at(self.place) in marks
        self.place += found
        return found

    def take_hole(self) -> str:
        """A word that can be a hole's name. Whether the board has it is for the rules to say."""
        word = self.take()
        if word.kind == "known" or not _HOLE.fullmatch(word.typed):
            raise Unreadable("not-a-hole", word=word.typed or self._at(len(self._typed) - 1))
        return word.typed

    def take_name(self, *, last: bool = True) -> int | None:
        """The seat of whoever is named next, by the longest name. It may not be the `last` word."""
        # A name may begin with what would be passed over, such as a quote.
        for first in range(self.place, min(self._skip(self.place, holes=True), self.place + 8) + 1):
            for end in range(min(first + longest_name(self.names), len(self._typed)), first, -1):
                typed = self._text[self._spans[first][0] : self._spans[end - 1][1]]
                seat = seat_named(typed, self.names)
                if seat is not None and (last or self.peek(at=end).kind != "end"):
                    self.place = end
                    return seat
        return None

    def is_name(self, word: Word) -> bool:
        """Whether a word is a player's name."""
        return seat_named(word.typed, self.names) is not None

    def part_word_from_number(self) -> None:
        """Read the next word as two if it is like "hack2", and is no hole."""
        word = self.peek(holes=False)
        if word.kind == "unknown" and (glued := re.fullmatch(r"(\D+)(\d.*)", word.typed)):
            is_word = glued[1] in vocabulary().phrases and word.typed not in self.holes
            if glued[1] in STANDARD or is_word:
                start, end = self._spans[place := word.end - 1]
                middle = start + len(glued[1])
                self._known.clear()
                self._typed[place : place + 1] = glued.groups()
                self._spans[place : place + 1] = [(start, middle), (middle, end)]

    def as_typed(self, place: int) -> str:
        """What stands from a place up to the next space, for a message."""
        place = self._skip(place, holes=True)
        start = self._spans[place][0] if self._at(place) else len(self._text)
        return re.split(r"[\s,;]", re.sub(r"\s*\+\s*", "+", self._text[start:][:200]))[0].lower()

    def _at(self, place: int) -> str:
        return self._typed[place] if 0 <= place < len(self._typed) else ""

    def _skip(self, place: int, *, holes: bool) -> int:
        while place < len(self._typed) and not (holes and self._typed[place] in self.holes):
            typed = self._typed[place]
            is_small = typed in vocabulary().small and seat_named(typed, self.names) is None
            if not (is_small or typed in _PUNCTUATION or typed in self.idle) and visible(typed):
                break
            place += 1
        return place

    def _word_at(self, place: int, *, holes: bool) -> Word:
        if place == len(self._typed):
            return Word("end", "", place)
        typed = self._typed[place]
        if holes and typed in self.holes:
            return Word("hole", typed, place + 1)
        if typed.isascii() and typed.isdigit():
            return Word("number", typed, place + 1)
        if typed in _ARROWS or not typed[0].isalnum():
            return Word("known", typed, place + 1, "to" if typed in _ARROWS else typed)
        meaning = typed if typed in STANDARD else vocabulary().links.get(typed)
        return self._phrase(place) or Word(
            "known" if meaning else "unknown", typed, place + 1, meaning
        )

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
                return Word("known", self._typed[start], place, meaning, hole)
        return None


def begins_with_a_name(line: str, names: Sequence[str]) -> bool:
    """Whether a line's first words are a player's."""
    return Words(line[: 4 * LONGEST_NAME], (), names).take_name() is not None
