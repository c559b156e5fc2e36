"""The small words of a sheet: holes and catches, as people type them."""

import re
import unicodedata

from inuit.refusal import Unreadable
from inuit.rules.events import Fish

_DASHES = dict.fromkeys(map(ord, "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"), "-")
_SPACES = dict.fromkeys(map(ord, ",;\u200b"), " ")
_HOLE = re.compile("[a-z][a-z0-9]{0,15}")
_CATCH = re.compile("(?:[0-9]{0,4}[bs]){1,50}")


def plain(text: str) -> str:
    """Lower case, with single spaces, and none around `+`, `=` and `-`."""
    text = unicodedata.normalize("NFKC", text).lower().translate(_DASHES | _SPACES)
    return re.sub(" ?([-+=]) ?", r"\1", " ".join(text.split()))


def read_hole(word: str) -> str:
    """A word that can be a hole's name. Whether the board has it is for the rules to say."""
    if not _HOLE.fullmatch(word):
        raise Unreadable("not-a-hole", word=word)
    return word


def is_catch(word: str) -> bool:
    """Whether the word is a number of fish."""
    return word == "0" or bool(_CATCH.fullmatch(word))


def read_catch(word: str) -> Fish:
    """Fish written as `0`, `2s`, `1b2s`, `b` or `ss`."""
    if not is_catch(word):
        raise Unreadable("not-a-catch", word=word)
    counts = {"b": 0, "s": 0}
    for number, size in re.findall("([0-9]*)([bs])", word):
        counts[size] += int(number or 1)
    return Fish(big=counts["b"], small=counts["s"])


def write_catch(fish: Fish | None) -> str:
    """The usual way to write a catch; `_` for one that was not seen."""
    if fish is None:
        return "_"
    return (f"{fish.big}b" if fish.big else "") + (f"{fish.small}s" if fish.small else "") or "0"
