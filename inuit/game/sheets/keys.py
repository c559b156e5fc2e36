"""Tells what a line is about from how it begins."""

import re
from collections.abc import Sequence

from inuit.base.language import later
from inuit.base.text import normalise_name, visible
from inuit.game.sheets.names import BODY, SETUP
from inuit.game.sheets.vocabulary import sayings, told_in, vocabulary
from inuit.game.sheets.words import begins_with_a_name

_IS = (later("is|are"),)
_LONGEST_KEY = 40
ROW_NUMBER = re.compile(r"(\d{1,4})(?:[.),;]|(?=\s))\s*")


def keyed(line: str, names: Sequence[str], *, needs_colon: bool = False) -> tuple[str, str]:
    """A line's key and its text. One that has no key is a `turn`.

    Only the standard keys come before the players' `names`, so a child may be called Spieler.
    A key `needs_colon` where a line may begin with any word: a new name, or a hole in mid-turn.
    """
    if row := ROW_NUMBER.match(line):  # A sighting may stand in a numbered row of the score sheet.
        found = _keyed(line[row.end() :], names, needs_colon=True)
        if found[0] in BODY:
            return found
    return _keyed(line, names, needs_colon=needs_colon)


def _keyed(line: str, names: Sequence[str], *, needs_colon: bool) -> tuple[str, str]:
    typed, colon, text = line.partition(":")
    if colon and typed.strip().lower() in SETUP + BODY:
        return typed.strip().lower(), text.strip()
    found = _in_other_words(line) or (None if needs_colon else _without_colon(line))
    if found and not begins_with_a_name(line, names):
        return found
    return told_in(line) or ("turn", line)


def _in_other_words(line: str) -> tuple[str, str] | None:
    typed, colon, text = line.partition(":")
    key = vocabulary().keys.get(normalise_name(visible(typed[:_LONGEST_KEY]))) if colon else None
    return (key, text.strip()) if key else None


def _without_colon(line: str) -> tuple[str, str] | None:
    typed, *rest = line.split(maxsplit=1) or [""]
    key = vocabulary().keys.get(typed.lower())
    # "Stop" may be meant as "quit", and "Spieler 1, Spieler 2" is the answer to a question.
    if not rest or key in (None, "stop") or typed in rest[0].split():
        return None
    first, *more = rest[0].split(maxsplit=1)
    is_a_colon = first.lower() in ("-", "\u2013", "=", *sayings(_IS))
    return str(key), "".join(more) if is_a_colon else rest[0]
