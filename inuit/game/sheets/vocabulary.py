"""The other words that people write for a sheet's own, in every language that inuit speaks.

They are what inuit itself prints, looked up in the catalogues, so a new translation is understood
as soon as it is spoken.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from inuit.base.language import LANGUAGES, catalogue, current, later, template
from inuit.base.spelling import spellings
from inuit.rules.actions import ACTIONS, SYMBOLS

STATES = ("open", "frozen", "closed", "melting", "solid")
SIGNS = ("drop", "crystal")
UNSEEN = ("_", "?", "unseen")
"""What may stand for dots or a catch."""
WITHOUT_ROLL = ("skip", "unseen")
STANDARD = frozenset({*ACTIONS, *SYMBOLS, *SIGNS, *STATES, *WITHOUT_ROLL})
GAP = "{}"
"""Where a phrase has its hole in the middle, as in "lässt b3 zufrieren"."""

# A pair is a message with a plural. A message with bars is only for this table, and lists words.
Message = str | tuple[str, str]

_AND = "{most} and {last}"
_ONE = (later("a|one"),)
_WORDS: Mapping[str, tuple[Message, ...]] = {
    "move": (
        "the face",
        "the bear",
        "walking",
        "walks to {hole}",
        later("walk|moves|go|goes|bear"),
    ),
    "hack": ("the axe", "hacking", "hacks {holes}", later("ax|chop")),
    "fish": ("the fish", "fishing", "catches {catches}", later("fishes|catch|dip")),
    "choose": ("the question mark", "the star", later("star|choice")),
    "melt": ("melts the floe of {hole}", later("Melt")),
    "refreeze": ("refreezes the floe of {hole}", later("Refreeze")),
    "freeze": ("freezes {hole}", later("Freeze")),
    "thaw": ("thaws {hole}", later("Thaw")),
    "drop": ("a drop",),
    "crystal": ("a crystal",),
    "skip": ("{player} skips a turn.", later("skips|skipped|passes|not played")),
    "unseen": (
        "{player} takes a turn that was not seen.",
        "dots that were not seen",
        "something unseen",
        later("not seen|missed"),
    ),
    "nothing": ("nothing",),
    "big": (("{n} big fish", "{n} big fish"), ("{n} big", "{n} big"), later("b|large")),
    "small": (("{n} small fish", "{n} small fish"), later("s|small|little")),
    "open": ("open: {holes}",),
    "frozen": ("frozen: {holes}",),
    "closed": ("closed: {holes}",),
    "melting": ("melting: the floe of {holes}",),
    "solid": ("solid: the floe of {holes}",),
    "turn": ("Turn",),
    "holes": (later("hole|holes"),),
    "one": _ONE,
}
_LINKS: Mapping[str, tuple[Message, ...]] = {
    "to": (later("to|onto"),),
    "over": (later("over|via|from"),),
}
_SMALL: tuple[Message, ...] = (
    _AND,
    "{first}, then {last}",
    "{fish} at {holes}",
    "{player} on {hole}",
    "{player} has {fish}",
    "{player} rolls {roll}.",
    ("{n} dot", "{n} dots"),
    ("{n} point", "{n} points"),
    later("the|then|of|in|with|does|floe"),
)
_KEYS: Mapping[str, tuple[Message, ...]] = {
    "tournament": ("Tournament",),
    "round": (later("round"),),
    "table": ("Table",),
    "title": ("title",),
    "date": (later("date|day"),),
    "scribe": ("scribe",),
    "players": (later("players|player"),),
    "rules": ("Rules",),
    "start": ("Start", "The start: {starts}."),
    "seen": ("Seen on the table: {parts}.", later("seen|sighting")),
    "leave": (later("leave|leaves"),),
    "stop": (later("stop|stopped"),),
    "result": (later("result|score"), "The table declares: {scores}."),
}
"""The first word for a key is its label on a score sheet."""

_SENTENCES: Mapping[str, tuple[Message, ...]] = {
    "leave": ("{player} leaves the game.",),
    "stop": ("The game is stopped ({reason}).", "The game is stopped."),
}


class Vocabulary(NamedTuple):
    """Words in lower case, with and without their accents."""

    phrases: Mapping[str, list[tuple[tuple[str, ...], str]]]
    """For a first word: the words that follow it and what they all mean, the longest first."""
    links: Mapping[str, str]
    small: frozenset[str]
    """Words that only hold a sentence together."""
    conjunctions: frozenset[str]
    keys: Mapping[str, str]


@cache
def vocabulary() -> Vocabulary:
    """Every language's words."""
    small = frozenset(word for saying in sayings(_SMALL) for word in _words(saying) if word != GAP)
    links = {word: link for link, own in _LINKS.items() for word in sayings(own)}
    articles = set(sayings(_ONE))
    phrases: dict[str, list[tuple[tuple[str, ...], str]]] = {}
    for meaning, messages in _WORDS.items():
        for saying in sayings(messages):
            kept = " ".join(
                word for word in _words(saying) if word not in small and word not in links
            )
            first, *rest = kept.strip(f"{GAP} ").split()
            phrases.setdefault(first, []).append((tuple(rest), meaning))
            if rest and first in articles:  # "A drop" is also "drop".
                phrases.setdefault(rest[0], []).append((tuple(rest[1:]), meaning))
    for own in phrases.values():
        own.sort(key=lambda phrase: -len(phrase[0]))
    conjunctions = frozenset(_words(saying)[1] for saying in sayings([_AND]))
    keys = {saying.partition(":")[0]: key for key, own in _KEYS.items() for saying in sayings(own)}
    return Vocabulary(phrases, links, small, conjunctions, keys | {key: key for key in _KEYS})


def label_of(key: str) -> str:
    """What a score sheet calls a key in the current language."""
    return key if current.get() == "en" else template(str(_KEYS[key][0])).partition("|")[0]


def told_in(line: str) -> tuple[str, str] | None:
    """The key and the text of a sentence such as "Ben leaves the game."."""
    for pattern, key in _sentences():
        if found := pattern.fullmatch(line):
            return key, "".join(found.groups())
    return None


@cache
def _sentences() -> list[tuple[re.Pattern[str], str]]:
    gap = re.compile(r"\\\{\w+\\\}")
    return [
        (
            re.compile(gap.sub("([^!#]+)", re.escape(saying.rstrip("."))) + r"\.?", re.IGNORECASE),
            key,
        )
        for key, own in _SENTENCES.items()
        for saying in sayings(own)
    ]


def sayings(messages: Iterable[Message]) -> Iterator[str]:
    """Each way in which these messages are said and typed, in any language."""
    for language in LANGUAGES:
        found = catalogue(language)
        for message in messages:
            forms = (
                [found.gettext(message)]
                if isinstance(message, str)
                else [found.ngettext(*message, n) for n in (1, 2)]
            )
            for saying in "|".join(forms).split("|"):
                yield from dict.fromkeys([saying.lower(), *sorted(spellings(saying))])


def _words(saying: str) -> list[str]:
    return re.findall(r"\{\}|\w+", re.sub(r"\{\w+\}", GAP, saying))
