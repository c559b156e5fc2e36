"""What a published site calls the children, and keeping the rest of their names out of it."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal, TypeAlias

from inuit.base.language import _
from inuit.base.mentions import NameMatcher
from inuit.base.refusal import Notice, notice
from inuit.base.spelling import given_name_first, parts_of, spellings, without_label
from inuit.features.seasons.season import Season
from inuit.tournament.state import Entrant

Naming: TypeAlias = Literal["full", "short", "none"]
NAMINGS: tuple[Naming, ...] = ("full", "short", "none")
_SOMEONE = "\u2026"
_SHORTEST_FOR_TWO_LETTERS = 4
"""Two letters of a shorter family name would all but give it away."""


class PublicNames:
    """Each child's label on a site, and the other texts of the site without what is hidden."""

    def __init__(self, season: Season, naming: Naming, title: str = "") -> None:
        """The words of a `title` that the organiser chose are public, and so hidden nowhere."""
        children = {number: child.details for number, child in season.children.items()}
        self.notices: dict[str, Notice] = {}
        """What to check, such as each text that had to be changed."""
        self._matcher = NameMatcher({_SOMEONE: list(_hidden_words(season, naming, title))})
        if naming == "short":
            self.labels = self._short_labels(children)
            if whole := [
                label for label in self.labels.values() if re.fullmatch(r"\w+(-\w+)+", label)
            ]:
                self.notices[""] = notice("shown-whole", keys=whole)
        elif naming == "none":
            self.labels = {number: _by_number(entrant) for number, entrant in children.items()}
        else:
            self.labels = season.labels

    def may_name_someone(self, text: str) -> bool:
        """Whether a text has a word that is to be hidden, however ordinary that may be."""
        return bool(self._mentions(text))

    def cleaned(self, text: str) -> str:
        """A title, a class or an age group, with three dots for each word that is to be hidden."""
        hidden = text
        for start, end in sorted(self._mentions(text), reverse=True):
            hidden = hidden[:start] + _SOMEONE + hidden[end:]
        if hidden != text:
            self.notices[text] = notice("name-taken-out", was=text, now=hidden)
        return hidden

    def _mentions(self, text: str) -> set[tuple[int, int]]:
        """The spans to hide, also of longer words that hold a name. The game's own name stays."""
        spans = {(mention.start, mention.end) for mention in self._matcher.in_label(text)}
        return {(start, end) for start, end in spans if text[start:end].casefold() != "kayanak"}

    def _short_labels(self, children: Mapping[int, Entrant]) -> dict[int, str]:
        """Each child's first unique label: with an initial, two letters, class or number."""
        labels: dict[int, str] = {}
        for way in (_with_initial, _with_two_letters, self._with_class):
            tried = {
                number: way(entrant) for number, entrant in children.items() if number not in labels
            }
            counts = Counter(
                label.casefold() for label in (*tried.values(), *labels.values()) if label
            )
            labels |= {
                n: label for n, label in tried.items() if label and counts[label.casefold()] == 1
            }
        return {
            number: labels.get(number)
            or _("{name}, entrant {number}", name=_with_initial(entrant), number=number)
            for number, entrant in children.items()
        }

    def _with_class(self, child: Entrant) -> str | None:
        return child.class_label and f"{_with_initial(child)} ({self.cleaned(child.class_label)})"


def _by_number(child: Entrant) -> str:
    return _("Entrant {number}", number=child.number)


def _with_initial(child: Entrant) -> str:
    if not child.given_name:
        return _by_number(child)
    first, family = _first_and_last(child.given_name)
    return f"{first} {family[0]}." if family else first


def _with_two_letters(child: Entrant) -> str | None:
    first, family = _first_and_last(child.given_name or "")
    return f"{first} {family[:2]}." if len(family) >= _SHORTEST_FOR_TWO_LETTERS else None


def _first_and_last(name: str) -> tuple[str, str]:
    first, *others = _words(name)
    if not others and len(first) > 1 and unicodedata.east_asian_width(first[0]) == "W":
        return first[0] + _SOMEONE, ""  # Chinese and Korean names are written with no space.
    return first, next((word for word in reversed(others) if word[0].isalpha()), "")


def _words(name: str) -> list[str]:
    """A name's words, also if it is a login such as ada.meyer or AdaMeyer."""
    plain = unicodedata.normalize("NFC", given_name_first(without_label(name))).partition("@")[0]
    if " " not in plain:
        pairs = itertools.pairwise(f" {plain}")
        plain = "".join(
            f" {letter}" if last.islower() and letter.isupper() else letter
            for last, letter in pairs
        )
    return re.findall(r"[^\s,._()]+", plain) or [_SOMEONE]


def _hidden_words(season: Season, naming: Naming, title: str) -> Iterator[str]:
    """The words of every name that a day ever listed, except those that are shown anyway."""
    if naming == "full":
        return
    named = (child.details.given_name for child in season.children.values() if naming == "short")
    firsts = [_first_and_last(name)[0] for name in named if name]
    texts = (title, *firsts)
    shown = {
        spelling
        for text in texts
        for word in (text, *parts_of(text))
        for spelling in spellings(word)
    }
    for entrant in (entrant for day in season.days for entrant in day.entrants.values()):
        for words in map(_words, filter(None, (entrant.given_name, *entrant.former_names))):
            # The last word counts even if it looks like a particle, as in Minh Le.
            own = {*parts_of(" ".join(words)), "".join(words), words[-1]}
            yield from (word for word in own if len(word) > 1 and shown.isdisjoint(spellings(word)))
