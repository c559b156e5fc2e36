"""What a published site calls the children, and keeping the rest of their names out of it."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, TypeAlias

from inuit.base.language import _
from inuit.base.mentions import NameMatcher
from inuit.base.name_parts import guessed_parts
from inuit.base.refusal import Notice, notice
from inuit.base.spelling import (
    PARTICLES,
    parts_at_comma,
    parts_of,
    spellings,
    without_generation,
    without_label,
)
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
        parts = _parts_of(children) if naming == "short" else {}
        chosen = [child.short_name or "" for child in children.values() if naming == "short"]
        shown = [title, *chosen, *(first for first, _last in parts.values())]
        hidden = [] if naming == "full" else list(_hidden_words(season, shown))
        self._matcher = NameMatcher({_SOMEONE: hidden})
        if naming == "short":
            self.labels = self._short_labels(children, parts)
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

    def _short_labels(
        self, children: Mapping[int, Entrant], parts: Mapping[int, tuple[str, str]]
    ) -> dict[int, str]:
        """Each child's first unique label: her own, with one or two letters, class or number."""
        initials = {number: _shortened(*own, 1) for number, own in parts.items()}
        initials |= {n: child.short_name for n, child in children.items() if child.short_name}
        ways = (
            initials,
            {
                n: _shortened(*own, 2)
                for n, own in parts.items()
                if len(own[1]) >= _SHORTEST_FOR_TWO_LETTERS
            },
        )
        labels: dict[int, str] = {}
        for way in ways:
            labels |= _unique({n: label for n, label in way.items() if n not in labels}, labels)
        classes = {n: children[n].class_label for n in initials.keys() - labels.keys()}
        labels |= _unique(
            {n: f"{initials[n]} ({self.cleaned(own)})" for n, own in classes.items() if own}, labels
        )
        for number in initials.keys() - labels.keys():
            labels[number] = _("{name}, entrant {number}", name=initials[number], number=number)
        if whole := [label for label in labels.values() if re.fullmatch(r"\w+(-\w+)+", label)]:
            self.notices["\0whole"] = notice("shown-whole", keys=whole)
        if doubts := [
            own.name for n, own in children.items() if own.given_name and n not in labels
        ]:
            self.notices["\0doubts"] = notice("name-parts-unclear", keys=doubts)
        return {
            number: labels.get(number) or _by_number(child) for number, child in children.items()
        }


def _unique(tried: Mapping[int, str], taken: Mapping[int, str]) -> dict[int, str]:
    counts = Counter(label.casefold() for label in (*tried.values(), *taken.values()))
    return {number: label for number, label in tried.items() if counts[label.casefold()] == 1}


def _by_number(child: Entrant) -> str:
    return _("Entrant {number}", number=child.number)


def _shortened(first: str, last: str, letters: int) -> str:
    return f"{first} {last[:letters]}." if last else first


def _parts_of(children: Mapping[int, Entrant]) -> dict[int, tuple[str, str]]:
    """Each child's first name, and the word of her last name that gives the initial.

    A child is left out if her parts are in doubt, or if she has a short name of her own.
    """
    named = {n: child for n, child in children.items() if child.given_name and not child.short_name}
    known = {
        number: (child.first_name, child.last_name)
        if child.last_name
        else parts_at_comma(child.name)
        for number, child in named.items()
    }
    plain = {n: " ".join(_words(named[n].name)) for n, (_, last) in known.items() if not last}
    guessed = guessed_parts(plain.values()) if plain else {}
    known |= {number: guessed[name] for number, name in plain.items()}
    return {
        number: (without_generation(first), _main_word(last or ""))
        for number, (first, last) in known.items()
        if first
    }


def _main_word(last: str) -> str:
    """The word that stands for a last name: Molen in "van der Molen"."""
    words = [word for word in _words(last) if word[0].isalpha()]
    if words and unicodedata.east_asian_width(words[0][0]) == "W":
        return ""  # One character is all or most of a Chinese or Korean name.
    return next(
        (word for word in words if word.casefold() not in PARTICLES), words[-1] if words else ""
    )


def _words(name: str) -> list[str]:
    """A name's words, also if it is a login such as ada.meyer or AdaMeyer."""
    plain = unicodedata.normalize("NFC", without_generation(without_label(name))).partition("@")[0]
    if " " not in plain:
        pairs = itertools.pairwise(f" {plain}")
        plain = "".join(
            f" {letter}" if last.islower() and letter.isupper() else letter
            for last, letter in pairs
        )
    return re.findall(r"[^\s,._()]+", plain) or [_SOMEONE]


def _hidden_words(season: Season, texts: Sequence[str]) -> Iterator[str]:
    """The words of every name that a day ever listed, except those of the texts that are shown."""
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
