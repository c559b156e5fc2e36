"""Text as people save and type it: encodings, names, and the limits on both."""

import codecs
import re
import shlex
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from inuit.base.refusal import Missing, Unreadable, WrongCall

LONGEST_NAME = 80
LONGEST_NOTE = 4000
LARGEST_TYPED_FILE = 8 * 2**20

# Control characters, lone surrogates, and the marks that reorder or break a line.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

# Between the letters of some scripts, and within emoji, the two joiners are part of the spelling.
_INVISIBLE = re.compile(
    "[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
    "|(?<![\u0600-\U0010ffff])[\u200c\u200d]+"
)
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# ASCII is listed too, as `str.translate` is slow for each character that it does not find.
_FROM_WINDOWS_1252 = {it: chr(it) for it in range(128)} | {
    0xDC00 + it: bytes([it]).decode("cp1252", "replace") for it in range(128, 256)
}
_NOT_TEXT = {
    b"PK\x03\x04": "ZIP, Word, Excel",
    b"\xd0\xcf\x11\xe0": "Word, Excel",
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\x1f\x8b": "gzip",
    b"SQLite format": "SQLite",
}


def read_bytes(path: Path, most: int) -> bytes:
    """Read a file, refusing one of more than `most` bytes without holding it all."""
    try:
        with path.open("rb") as file:
            content = file.read(most + 1) if not path.is_file() else None
            if content is None and path.stat().st_size <= most:
                content = file.read()
    except FileNotFoundError:
        raise Missing("no-file", path=str(path)) from None
    except (OSError, ValueError) as error:
        raise WrongCall("cannot-open", path=str(path), why=cause_of(error)) from None
    if content is None or len(content) > most:
        raise Unreadable("file-too-large", most=most // 2**20).at(source=str(path))
    return content


def read_text(path: Path) -> str:
    """Read a file that a person typed, however it was saved."""
    return typed_text(read_bytes(path, LARGEST_TYPED_FILE), str(path))


def typed_text(content: bytes, source: str) -> str:
    """Decode what a person typed, and refuse what is not text at all."""
    try:
        text = decode(content)
    except Unreadable as refusal:
        raise refusal.at(source=source) from None
    if "\0" in text:
        raise Unreadable("not-text").at(source=source)
    return text


def retyped(text: str) -> str:
    """Text that came as a string, without a byte order mark and with plain line ends."""
    return decode(text.encode(errors="replace"))


def cause_of(error: Exception) -> str:
    """What the system said, without its error number and path."""
    return getattr(error, "strerror", None) or str(error)


def decode(content: bytes) -> str:
    """Decode UTF-8, UTF-16 or Windows-1252, and make every line end a line feed."""
    for start, kind in _NOT_TEXT.items():
        if content.startswith(start):
            raise Unreadable("wrong-kind-of-file", kind=kind)
    text = _decode(content).removesuffix("\x1a")
    if "\r" in text:
        text = re.sub("\r\r?\n|\r", "\n", text)
    # Files that were joined end to end have a byte order mark at each joint.
    return text.lstrip("\ufeff").replace("\n\ufeff", "\n")


def is_unicode(content: bytes) -> bool:
    """Whether the bytes are wholly UTF-8, or are UTF-16 or UTF-32."""
    return bool(_wide_encoding(content)) or content.decode(errors="ignore").encode() == content


def _decode(content: bytes) -> str:
    if wide := _wide_encoding(content):
        return content.decode(wide, errors="replace")
    try:
        return content.decode()
    except UnicodeDecodeError:
        # Different editors may have added to one file, so whatever is UTF-8 is still read as that.
        return content.decode(errors="surrogateescape").translate(_FROM_WINDOWS_1252)


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    even, odd = content[0:200:2], content[1:200:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return None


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
    return " ".join("-" if it is None else str(it) for it in points)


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
