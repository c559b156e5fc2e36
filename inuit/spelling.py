"""The ways in which one name is written: with or without accents, in part, or with a slip."""

import difflib
import re
import unicodedata
from functools import lru_cache

from inuit.text import normalise_name

_WRITTEN_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})
# Unicode takes these for letters of their own, so stripping accents leaves them.
_STROKED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_ACCENTS_AND_INVISIBLES = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")
_PARTICLES = frozenset(
    {"al", "bin", "da", "de", "del", "den", "der", "di", "du", "el", "la", "le", "van", "von", "zu"}
)
_LEAST_LIKENESS = 0.75


@lru_cache(maxsize=20_000)
def spellings(name: str) -> frozenset[str]:
    """How a name is typed on a keyboard without its accents: Jürgen as jurgen or juergen."""
    plain = normalise_name(name)
    return frozenset(map(_without_accents, (plain, plain.translate(_WRITTEN_OUT))))


def is_spelt_like(one: str, other: str) -> bool:
    """Whether two names differ in nothing but case and accents."""
    return not spellings(one).isdisjoint(spellings(other))


def without_label(name: str) -> str:
    """A name without the class or number that tells namesakes apart, as in "Ada (1a)"."""
    return re.sub(r"(?<=\S) \([^()]*\)$", "", name)


def parts_of(name: str) -> list[str]:
    """The words that could stand for a name: Anna, Lena and Roth, but also Anna-Lena."""
    words = without_label(name).replace(",", " ").split()
    halves = [half for word in words for half in re.split("[-\u2010-\u2013]", word)]
    return [
        part
        for part in dict.fromkeys([*words, *halves])
        if sum(map(str.isalpha, part)) > 1 and part.casefold() not in _PARTICLES
    ]


def is_short_for(short: str, name: str) -> bool:
    """Whether a name has every word of another, as "Ada Meyer" has of "Ada" or "Meyer Ada"."""
    words, parts = parts_of(short) or [short], [name, *parts_of(name)]
    return all(any(is_spelt_like(word, part) for part in parts) for word in words)


def is_alike(one: str, other: str) -> bool:
    """Whether one name could be the other put right: completed, shortened, or without a slip."""
    if is_short_for(one, other) or is_short_for(other, one):
        return True
    first, second = sorted((min(spellings(without_label(it))) for it in (one, other)), key=len)
    likeness = difflib.SequenceMatcher(None, first, second).ratio()
    return likeness >= _LEAST_LIKENESS or (len(first) > 2 and second.startswith(first))


def _without_accents(text: str) -> str:
    return _ACCENTS_AND_INVISIBLES.sub("", unicodedata.normalize("NFKD", text)).translate(_STROKED)
