"""The ways in which one name is written: with or without accents, in part, or with a typo."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from inuit.base.text import LONGEST_NAME, normalise_name, visible

_WRITTEN_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})
# Unicode takes these for letters of their own, so stripping accents leaves them.
_STROKED = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_ACCENTS_AND_JOINERS = re.compile("[\u0300-\u036f\u200c\u200d]")
PARTICLES = frozenset(
    {"al", "bin", "da", "de", "del", "den", "der", "di", "du", "el", "la", "le", "van", "von", "zu"}
)
_GENERATION = r"([js]n?r|i{2,3}|iv)\.?"
_SHORT_NAME = 4
_LEAST_LIKENESS = 0.75
_LEAST_LIKENESS_OF_A_SLIP = 0.66


@lru_cache(maxsize=20_000)
def spellings(name: str) -> frozenset[str]:
    """How a name is typed on a keyboard without its accents: Jürgen as jurgen or juergen."""
    plain = normalise_name(visible(name))
    return frozenset(map(_without_accents, (plain, plain.translate(_WRITTEN_OUT))))


def in_the_alphabet(name: str) -> str:
    """What to sort a name by, so that Ömer stands among the Os."""
    return _without_accents(normalise_name(visible(name)))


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
        if sum(map(str.isalpha, part)) > 1 and part.casefold() not in PARTICLES
    ]


def is_short_for(short: str, name: str) -> bool:
    """Whether every word of `short` is in `name`, as with "Ada" and "Ada Meyer", in any order."""
    return _has_parts(name, parts_of(short) or [short])


def is_alike(one: str, other: str) -> bool:
    """Whether one name could be a longer, shorter or mistyped form of the other."""
    if is_short_for(one, other) or is_short_for(other, one):
        return True
    first, second = sorted((min(spellings(without_label(name))) for name in (one, other)), key=len)
    likeness = difflib.SequenceMatcher(None, first, second).ratio()
    return likeness >= _LEAST_LIKENESS or (len(first) > 2 and second.startswith(first))


def is_respelling(one: str, other: str) -> bool:
    """Whether each word of the shorter name is in the other, or nearly.

    Short first names that nearly agree, as Tim and Tom do, are more often a brother's.
    """
    shorter, longer = sorted((parts_of(name) or [name] for name in (one, other)), key=len)
    first, *others = (re.sub(r"(.)\1", r"\1", word) for word in (shorter[0], *longer))
    fitting = (
        word
        for word in others
        if is_spelt_like(first, word) or min(len(first), len(word)) > _SHORT_NAME
    )
    return bool(nearest(first, fitting)) and all(nearest(word, longer) for word in shorter[1:])


def nearest(word: str, known: Iterable[str]) -> list[str]:
    """Up to three of the known words that a word could be a typo for, the likeliest first."""
    by_spelling = {min(spellings(name)): name for name in known}
    typed = min(spellings(word[:LONGEST_NAME]))
    near = difflib.get_close_matches(typed, by_spelling, cutoff=_LEAST_LIKENESS_OF_A_SLIP)
    return [by_spelling[spelling] for spelling in near]


def bearers_of(typed: str, names: Mapping[int, Sequence[str]]) -> list[int]:
    """The numbers of the people whom a typed name fits, by the strictest test that finds any."""
    wanted, words = normalise_name(typed), visible(typed).replace(",", " ").split()
    ways: list[Callable[[str], bool]] = [
        lambda name: wanted == normalise_name(name),
        lambda name: wanted in normalise_name(without_label(name)).split(),
        lambda name: is_spelt_like(given_name_first(typed), given_name_first(name)),
        lambda name: bool(words) and _has_parts(name, words),
    ]
    found = ([number for number, own in names.items() if any(map(way, own))] for way in ways)
    return next(filter(None, found), [])


def near_bearers(typed: str, names: Mapping[int, Sequence[str]]) -> list[int]:
    """Up to three people whose name, or a part of it, someone may have mistyped."""
    ways = {number: {*own, *parts_of(own[0])} for number, own in names.items()}
    near = nearest(typed, sorted(set().union(*ways.values())))
    return list(
        dict.fromkeys(number for spelling in near for number in ways if spelling in ways[number])
    )[:3]


def given_name_first(name: str) -> str:
    """Turn "Berger, Lina" into "Lina Berger", and leave any other name as it is."""
    last, _, first = map(str.strip, name.partition(","))
    is_given_name = first[:1].isalpha() and not re.search(rf"[,\d]|^{_GENERATION}$", first, re.I)
    return f"{first} {last}" if last and is_given_name else name


def parts_at_comma(name: str) -> tuple[str, str] | tuple[None, None]:
    """The first and last name, if a comma parts them: "Berger, Lina" or "Okoro, Jr., Tomas"."""
    last, *others = [
        part for part in map(str.strip, without_generation(name).split(",")) if part
    ] or [""]
    is_parted = len(others) == 1 and others[0][0].isalpha() and not re.search(r"\d", others[0])
    return (others[0], last) if is_parted else (None, None)


def without_generation(name: str) -> str:
    """A name without "Jr.", "III" and the like."""
    return re.sub(rf"(?<=[ ,]){_GENERATION}(?=[ ,]|$)", "", name, flags=re.IGNORECASE).strip()


def _has_parts(name: str, words: Iterable[str]) -> bool:
    parts = [name, *parts_of(name)]
    return all(any(is_spelt_like(word, part) for part in parts) for word in words)


def _without_accents(text: str) -> str:
    return _ACCENTS_AND_JOINERS.sub("", unicodedata.normalize("NFKD", text)).translate(_STROKED)
