"""Where a text names someone. Erasure and anonymous pages both find names here."""

import itertools
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Generic, NamedTuple, TypeVar

from inuit.base.spelling import parts_of, spellings, without_label
from inuit.base.text import normalise_name

Who = TypeVar("Who")

# Names that English or German also writes in lower case, as ordinary words.
_ORDINARY = frozenset(
    """
    alt amber an angel april art ash august basil bear bell berry best big bill black blue bob
    braun brook brown buck bud buddy can carol chance chase chip clay cliff crystal daisy dawn dean
    destiny do don dot drew else ernst eve faith fern fish frank frei frost ginger grace grant gray
    green grey gross gut guy hack harmony hart hazel he heather holly honey hope hunter ice iris
    ivy jack jade jay june jung just king klein kurz lance lang last lee lily little long lucky ma
    major man mark mason max may melody miles mine misty new nick north olive pat pearl penny piper
    poppy rain ray red reed reich rich river rob robin rock rose ruby rusty sage sandy schwarz
    short sky small snow so son spring star stark still stone storm strong sue summer sun sunny to
    van violet wade walker ward weiss west white wild will willow win winter wolf wood young
    """.split()  # noqa: SIM905 (as a list, it would take a line a word)
)
_WITHIN_A_NAME = " -'._\u2010\u2011\u2013\u2019\u00a0"
_HYPHENS = ("-", "\u2010", "\u2011")
_LONG_NAME = 6
"""A name with this many letters is hardly ever another word, or part of one, by chance."""


class Certainty(Enum):
    """How sure it is that some letters are a name at all."""

    SURE = "sure"
    UNCLEAR = "unclear"
    """They may be part of another name or word: Jona in "Jonas", Anna in "Anna-Lena"."""
    UNLIKELY = "unlikely"
    """They are written as an ordinary word is: Will in "it will freeze"."""


class Mention(NamedTuple, Generic[Who]):
    """A stretch of a text, and whom it fits."""

    start: int
    end: int
    best: frozenset[Who]
    """Those whom it fits best. A whole name fits better than one word of a name."""
    possible: frozenset[Who]
    whole: bool
    certainty: Certainty


class _Token(NamedTuple):
    start: int
    end: int
    text: str


class _Form(NamedTuple, Generic[Who]):
    """One way to write someone's name. A stranger's has no `who`."""

    words: tuple[str, ...]
    who: Who | None
    whole: bool


class _Fit(NamedTuple):
    """How well a form fits at one place in a text. Of two fits, the greater is the better."""

    length: int
    without_s: bool
    of_the_people: bool
    whole: bool
    same_accents: bool


class NameMatcher(Generic[Who]):
    """Finds some people's names, whole or by one word, and with or without accents."""

    def __init__(self, people: Mapping[Who, Iterable[str]], strangers: Iterable[str] = ()) -> None:
        """The names of `strangers` are skipped, with any shorter name that is part of one."""
        self._forms: dict[str, list[_Form[Who]]] = {}
        for who, names in people.items():
            for name in names:
                self._learn(who, [name, without_label(name)], whole=True)
                self._learn(who, parts_of(name), whole=False)
        self._learn(None, map(without_label, strangers), whole=True)

    def in_text(self, text: str) -> list[Mention[Who]]:
        """The mentions in a note, a title or a reason, in order."""
        tokens = _tokens(text)
        found = list(self._search(text, tokens))
        named = {at for first, fit, _ in found for at in range(first, first + fit.length)}
        return [
            mention._replace(certainty=_certainty(text, tokens, first, fit, named))
            if mention.certainty is Certainty.SURE
            else mention
            for first, fit, mention in found
        ]

    def in_label(self, label: str) -> list[Mention[Who]]:
        """The mentions in a path or a stored name, where case and spaces cannot be relied on."""
        tokens = _tokens(label)
        found = [
            mention._replace(certainty=Certainty.SURE if fit.without_s else Certainty.UNCLEAR)
            for _, fit, mention in self._search(label, tokens)
        ]
        rest = (token for token in tokens if not any(m.start <= token.start < m.end for m in found))
        return found + [mention for token in rest for mention in self._within(token)]

    def _learn(self, who: Who | None, names: Iterable[str], *, whole: bool) -> None:
        for name in names:
            words = tuple(token.text for token in _tokens(name))
            if all(map(str.isdecimal, words)):
                continue  # A number would be found in every title.
            for form in {words, ("".join(words),)}:
                for spelling in spellings(form[0]):
                    self._forms.setdefault(spelling, []).append(_Form(form, who, whole))

    def _search(
        self, text: str, tokens: Sequence[_Token]
    ) -> Iterator[tuple[int, _Fit, Mention[Who]]]:
        """The longest name at each place, with the number of its first token."""
        first = 0
        while first < len(tokens):
            typed = spellings(tokens[first].text)
            keys = {*typed, *(word.removesuffix("s") for word in typed)}
            forms = (form for key in keys for form in self._forms.get(key, ()))
            fits = [(fit, form.who) for form in forms if (fit := _fit(form, text, tokens, first))]
            if not fits:
                first += 1
                continue
            top = max(fit for fit, _ in fits)
            # Jonas may be a stranger, but "Jonas Idee" may still be Jona's.
            with_s = [fit for fit, _ in fits if fit.of_the_people and fit.length == top.length]
            is_contested = not top.of_the_people and bool(with_s)
            top = max(with_s) if is_contested else top
            if top.of_the_people:
                ours = [(fit, who) for fit, who in fits if who is not None and fit[:2] == top[:2]]
                best = frozenset(who for fit, who in ours if fit == top)
                start, end = tokens[first].start, tokens[first + top.length - 1].end
                possible = frozenset(who for _, who in ours)
                end -= not top.without_s
                certainty = Certainty.UNCLEAR if is_contested else Certainty.SURE
                yield first, top, Mention(start, end, best, possible, top.whole, certainty)
            first += top.length

    def _within(self, token: _Token) -> Iterator[Mention[Who]]:
        """The names in a word that may be several run together, such as `adavsben`."""
        typed = spellings(token.text)
        inside = {
            key: [form for form in forms if len(form.words) == 1]
            for key, forms in self._forms.items()
            if len(key) > 2 and any(key in word for word in typed)
        }
        names = [
            key for key in inside if not any(key in word != key and inside[word] for word in inside)
        ]
        everyone = {form.who for key in names for form in inside[key]}
        for key in names:
            if who := frozenset(form.who for form in inside[key] if form.who is not None):
                sure = len(key) >= _LONG_NAME or len(everyone - who - {None}) > 0
                certainty = Certainty.SURE if sure else Certainty.UNCLEAR
                yield Mention(token.start, token.end, who, who, False, certainty)


def is_distinctive(name: str) -> bool:
    """Whether a name is too long and rare to mean anything else. Jan and Summer are not."""
    weight = sum(3 if _is_wide(letter) else 1 for letter in name)
    return weight >= _LONG_NAME and not is_ordinary(name)


def is_ordinary(word: str) -> bool:
    """Whether a name is an everyday word too."""
    return (len(word) == 1 and word.isascii()) or normalise_name(word) in _ORDINARY


def _fit(form: _Form[Who], text: str, tokens: Sequence[_Token], first: int) -> _Fit | None:
    own = tokens[first : first + len(form.words)]
    gaps = (text[one.end : other.start] for one, other in itertools.pairwise(own))
    if len(own) < len(form.words) or any(gap.strip(f"{_WITHIN_A_NAME}(") for gap in gaps):
        return None
    words, without_s = [token.text for token in own], True
    if spellings(words[-1]).isdisjoint(spellings(form.words[-1])) and words[-1][-1] in "sS":
        words[-1], without_s = words[-1][:-1], False
    pairs = list(zip(words, form.words, strict=True))
    if any(spellings(one).isdisjoint(spellings(other)) for one, other in pairs):
        return None
    same_accents = all(normalise_name(one) == normalise_name(other) for one, other in pairs)
    return _Fit(len(own), without_s, form.who is not None, form.whole, same_accents)


def _certainty(
    text: str, tokens: Sequence[_Token], first: int, fit: _Fit, named: set[int]
) -> Certainty:
    last = first + fit.length - 1
    word, after = tokens[last].text, text[tokens[last].end :]
    if fit.length == 1 and is_ordinary(word if fit.without_s else word[:-1]):
        if word.islower():
            return Certainty.UNLIKELY
        if _begins_a_question(text[: tokens[first].start], after):
            return Certainty.UNCLEAR
    # In German a name with an s comes before a noun: "Adas Idee".
    if not fit.without_s and not (after[:1] == " " and after[1:2].isupper()):
        return Certainty.UNCLEAR
    for left, right in ((first - 1, first), (last, last + 1)):
        if left >= 0 and right < len(tokens) and not {left, right} <= named:
            other = tokens[left if right == first else right].text
            gap = text[tokens[left].end : tokens[right].start]
            if (gap in _HYPHENS and other[0].isupper()) or (not gap and _goes_on(other)):
                return Certainty.UNCLEAR
    return Certainty.SURE


def _begins_a_question(before: str, after: str) -> bool:
    end = next((mark for mark in after if mark in ".!?"), "")
    return before.rstrip()[-1:] in ".!?:" and after[:1] == " " and end == "?"


def _goes_on(neighbour: str) -> bool:
    """Whether a letter that touches a name makes it another word. In Chinese it does not."""
    return _kind(neighbour[0]) == "other" and neighbour[0].isalpha() and not _is_wide(neighbour[0])


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) == "W"


def _tokens(text: str) -> list[_Token]:
    """Latin words and numbers, split where a capital begins; and each other letter by itself.

    Other scripts may leave no space around a name, or add an ending to it.
    """
    spans: list[list[int]] = []
    previous = ""
    for at, character in enumerate(text):
        kind = _kind(character)
        joins = kind == previous != "other" or (previous, kind) == ("upper", "lower")
        if spans and previous and (kind == "mark" or joins):
            spans[-1][1] = at + 1
        elif kind and kind != "mark":
            spans.append([at, at + 1])
        previous = previous if kind == "mark" else kind
    return [_Token(start, end, text[start:end]) for start, end in spans]


def _kind(character: str) -> str:
    category = unicodedata.category(character)
    if category[0] == "M" or category == "Cf":
        return "mark"
    if category == "Nd":
        return "digit"
    if category in ("Lu", "Ll") and "LATIN" in unicodedata.name(character, ""):
        return "upper" if category == "Lu" else "lower"
    return "other" if category[0] == "L" or category == "So" else ""
