"""Reading the files that people save: their bytes within a limit, and their text."""

import codecs
import contextlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from inuit.base.refusal import Missing, Unreadable, WrongCall

LARGEST_TYPED_FILE = 8 * 2**20
WINDOWS = "windows-1252"
CODE_PAGES = (WINDOWS, "mac-roman", "cp850")
"""The Western ones of Windows, the Mac and MS-DOS."""

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
_CHARACTER_SETS = re.compile(r"cp\d|mac-|iso8859|koi8|utf-[138]|gb|big5|shift_jis|euc")
_ACCENTED_WORD = re.compile(
    "(?<![A-Za-z])[A-Za-z]*+(?![\udc92\udca0])[\udc80-\udcff][A-Za-z\udc80-\udcff]*"
)
"""A word with a byte that is not UTF-8, other than Word's apostrophe or a no-break space."""
_NOT_TEXT = {
    b"PK\x03\x04": "ZIP, Word, Excel",
    b"\xd0\xcf\x11\xe0": "Word, Excel",
    b"%PDF": "PDF",
    b"{\\rtf": "RTF",
    b"\x1f\x8b": "gzip",
    b"SQLite format": "SQLite",
}


class Decoded(NamedTuple):
    """A file's text, with plain line ends. Unicode has no `code_page`."""

    text: str
    code_page: str | None = None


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


def cause_of(error: Exception) -> str:
    """What the system said, without its error number and path."""
    return getattr(error, "strerror", None) or str(error)


def decode(content: bytes, code_pages: Sequence[str] = (WINDOWS,)) -> Decoded:
    """The text of a file that is in Unicode, or else in the likeliest of some code pages."""
    for start, kind in _NOT_TEXT.items():
        if content.startswith(start):
            raise Unreadable("wrong-kind-of-file", kind=kind)
    is_wide = b"\0" in content[:200] or content.startswith((codecs.BOM_LE, codecs.BOM_BE))
    # Loading chardet would add almost half to the time of `inuit replay`.
    with contextlib.suppress(UnicodeDecodeError):
        if not is_wide:
            return Decoded(plain_lines(content.decode()))
    import chardet

    # Among many plain names, a few accented ones are too little for its statistics.
    escaped = content.decode(errors="surrogateescape")
    words = " ".join(dict.fromkeys(_ACCENTED_WORD.findall(escaped, endpos=LARGEST_TYPED_FILE)))
    found = chardet.detect(
        content if is_wide else words.lower().encode(errors="surrogateescape"),
        include_encodings=_WIDE if is_wide else code_pages,
        compat_names=False,
        no_match_encoding=None,
        empty_input_encoding=None,
    )
    encoding = codecs.lookup(found["encoding"] or code_pages[0]).name
    for code_page in code_pages:
        if codecs.lookup(code_page).name == encoding:
            return Decoded(plain_lines(_unescaped(escaped, code_page)), code_page)
    return Decoded(plain_lines(content.decode(encoding, "replace")))


def _unescaped(escaped: str, code_page: str) -> str:
    """Read in a code page only the bytes that were not UTF-8, so that they garble nothing else."""
    # ASCII is listed too, as `str.translate` is slow for each character that it does not find.
    codes = [*range(128), *range(0xDC80, 0xDD00)]
    letters = dict(zip(codes, bytes(range(256)).decode(code_page, "replace"), strict=True))
    return escaped.translate(letters)


def plain_lines(text: str) -> str:
    """Text with line feeds as line ends, and without byte order marks or MS-DOS's end mark."""
    if "\r" in text:
        text = re.sub("\r\r?\n|\r", "\n", text)
    # Files that were joined end to end have a byte order mark at each joint.
    return text.removesuffix("\x1a").lstrip("\ufeff").replace("\n\ufeff", "\n")


def retyped(text: str) -> str:
    """Text that came as a string, as it would be read from a file."""
    return plain_lines(text.encode(errors="replace").decode())


def typed_text(content: bytes, source: str, code_page: str | None = None) -> Decoded:
    """What a person typed. Unless it is Unicode, it is in the `code_page` or else the likeliest."""
    if code_page and not _is_character_set(code_page):
        raise WrongCall("no-such-encoding", name=code_page, choices=CODE_PAGES)
    try:
        decoded = decode(content, CODE_PAGES)
        if code_page and decoded.code_page not in (None, code_page):
            decoded = Decoded(plain_lines(content.decode(code_page)), code_page)
    except UnicodeError:
        raise Unreadable("other-encoding", name=code_page).at(source=source) from None
    except Unreadable as refusal:
        raise refusal.at(source=source) from None
    if "\0" in decoded.text:
        raise Unreadable("not-text").at(source=source)
    return decoded


def _is_character_set(name: str) -> bool:
    """Python also has codecs such as rot13, which no file is saved in."""
    try:
        return bool(_CHARACTER_SETS.match(codecs.lookup(name).name))
    except (LookupError, ValueError):
        return False
