"""Text as people type it: names, notes, and the limits on both."""

import re
import shlex
import unicodedata
from collections.abc import Iterable, Sequence

from inuit.base.refusal import Unreadable

LONGEST_NAME = 80
LONGEST_NOTE = 4000

# Control characters, lone surrogates, and the marks that reorder or break a line.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

# Between the letters of some scripts, and within emoji, the two joiners are part of the spelling.
_INVISIBLE = re.compile(
    "[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
    "|(?<![\u0600-\U0010ffff])[\u200c\u200d]+"
)


def normalise_name(name: str) -> str:
    """The form in which names are compared: without case, Unicode form or extra spaces."""
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(plain.replace("\u2019", "'").split())


def tidy(text: str, longest: int = LONGEST_NOTE) -> str:
    """Make typed text fit to keep: one line, printable, and within its limit."""
    text = " ".join(text.split())
    if UNPRINTABLE.search(text):
        raise Unreadable("control-character")
    if len(text) > longest:
        raise Unreadable("text-too-long", length=len(text), most=longest)
    return text


def common_start(one: Sequence[object], other: Sequence[object]) -> int:
    """How many letters, or lines, two texts share before they differ."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def spaced(points: Iterable[int | None]) -> str:
    """Points as they are typed, with a dash for a child who did not play."""
    return " ".join("-" if own is None else str(own) for own in points)


def shell_word(name: str) -> str:
    """A name as one argument of a command that is suggested to the user.

    Double quotes work on Windows too, so they are used unless a shell would read into them.
    """
    if re.sub(r"[\\./:_-]", "", name).isalnum():
        return name
    return shlex.quote(name) if re.search('["$`]', name) else f'"{name}"'


def visible(text: str) -> str:
    """Text without the unseen marks that come with a name copied from a phone or a page."""
    return text if text.isascii() else _INVISIBLE.sub("", text)


def printable(text: str) -> str:
    """Text from a record that anyone may have written, made safe to show."""
    return UNPRINTABLE.sub("\ufffd", text)
