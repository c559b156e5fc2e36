"""What a published site calls the children, and keeping the rest of their names out of it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Literal, TypeAlias

from inuit.mentions import Certainty, Mention, NameMatcher
from inuit.refusal import Notice, notice
from inuit.spelling import given_name_first, parts_of, spellings, without_label
from inuit.tournament.seasons.season import Season
from inuit.tournament.state import Entrant
from inuit.views.language import _

Naming: TypeAlias = Literal["full", "short", "none"]
NAMINGS: tuple[Naming, ...] = ("full", "short", "none")
_SOMEONE = "\u2026"
_SHORTEST_FOR_TWO_LETTERS = 4
"""Two letters of a shorter family name would all but give it away."""


class PublicNames:
    """Each child's label on a site, and the other texts of the site without what is hidden."""

    def __init__(self, season: Season, naming: Naming) -> None:
        children = {number: it.details for number, it in season.children.items()}
        self.notices: dict[str, Notice] = {}
        """One for each text that had to be changed."""
        self._matcher = NameMatcher({_SOMEONE: list(_hidden_words(season, naming))})
        if naming == "short":
            self.labels = self._short_labels(children)
        elif naming == "none":
            self.labels = {number: _by_number(it) for number, it in children.items()}
        else:
            self.labels = season.labels

    def may_name_someone(self, text: str) -> bool:
        """Whether a text has a word that is to be hidden, however ordinary that may be."""
        return bool(self._mentions(text))

    def cleaned(self, text: str) -> str:
        """A title, a class or an age group, with three dots for each such word."""
        hidden = text
        for it in sorted(self._mentions(text), reverse=True):
            hidden = hidden[: it.start] + _SOMEONE + hidden[it.end :]
        if hidden != text:
            self.notices[text] = notice("name-taken-out", was=text, now=hidden)
        return hidden

    def _mentions(self, text: str) -> list[Mention[str]]:
        """A short name within a longer word is none, as Kaya is not in Kayanak."""
        return [
            it for it in self._matcher.in_label(text) if it.whole or it.certainty is Certainty.SURE
        ]

    def _short_labels(self, children: Mapping[int, Entrant]) -> dict[int, str]:
        """Each child gets the first of these that no other child would get too."""
        ways: list[Callable[[Entrant], str]] = [
            lambda it: _short(it, 1),
            lambda it: _short(it, 2),
            self._with_class,
        ]
        labels: dict[int, str] = {}
        for way in ways:
            tried = {number: way(it) for number, it in children.items() if number not in labels}
            counts = Counter(it.casefold() for it in (*tried.values(), *labels.values()))
            labels |= {number: it for number, it in tried.items() if counts[it.casefold()] == 1}
        return {
            number: labels.get(number)
            or _("{name}, no. {number}", name=_short(it, 1), number=number)
            for number, it in children.items()
        }

    def _with_class(self, child: Entrant) -> str:
        name = _short(child, 1)
        return f"{name} ({self.cleaned(child.class_label)})" if child.class_label else name


def _by_number(child: Entrant) -> str:
    return _("Entrant {number}", number=child.number)


def _short(child: Entrant, letters: int) -> str:
    if not child.given_name:
        return _by_number(child)
    first, *others = _words(child.given_name)
    if family := next((it for it in reversed(others) if it[0].isalpha()), None):
        return f"{first} {family[: letters if len(family) >= _SHORTEST_FOR_TWO_LETTERS else 1]}."
    return first


def _words(name: str) -> list[str]:
    """A name's words, also if it is a login or is written in Chinese with no space."""
    plain = unicodedata.normalize("NFC", given_name_first(without_label(name)))
    words = re.findall(r"[^\s,._@()]+", plain.partition("@")[0]) or [_SOMEONE]
    if len(words) == 1 and len(words[0]) > 1 and unicodedata.east_asian_width(words[0][0]) == "W":
        return [words[0][0] + _SOMEONE]
    return words


def _hidden_words(season: Season, naming: Naming) -> Iterator[str]:
    """Those of every name that a day ever listed, but for the first names that are shown."""
    if naming == "full":
        return
    named = (it.details.given_name for it in season.children.values() if naming == "short")
    firsts = (word for name in named if name for word in _with_parts(_words(name)[0]))
    shown = {spelling for word in firsts for spelling in spellings(word)}
    for entrant in (it for day in season.days for it in day.entrants.values()):
        for name in filter(None, (entrant.given_name, *entrant.former_names)):
            words = parts_of(re.sub("[._@]", " ", name))
            yield from (it for it in words if shown.isdisjoint(spellings(it)))


def _with_parts(word: str) -> list[str]:
    return [word, *parts_of(word)]
