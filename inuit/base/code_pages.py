"""Tells apart the code pages of Windows, the Mac and MS-DOS."""

import codecs
import re
from typing import NamedTuple

from inuit.base.refusal import Unreadable, WrongCall
from inuit.base.text import is_unicode, typed_text

WINDOWS = "windows-1252"
CODE_PAGES = (WINDOWS, "mac-roman", "cp850")

_CHARACTER_SETS = re.compile(r"cp\d|mac-|iso8859|koi8|utf-8|gb|big5|shift_jis|euc")
_WITHIN_A_WORD = "\u2018\u2019\u00b4\u2013\u2014\u2026\u00a0\u00ad"
_BESIDE_A_WORD = _WITHIN_A_WORD + "\u201c\u201d\u201e\u201a\u00ab\u00bb\u2022\u00b0\u20ac"
_NO_LETTERS = "\u00aa\u00b5\u00ba\u0192\u02c6\u02c7\u03a9\u03c0\ufb01\ufb02"
"""Signs that Unicode counts as letters, such as those for a florin or for pi."""
_RARE = re.compile(
    r"""
      [^\W\daeiouyr] [šž] [^\W\daeiouy]  # No vowel, as in "Jšrg". An r can be one: "Vrška".
    | \w [\u201a\u201e] | \u2026 \w      # A mark on the wrong side of a word.
    | \w è \w                            # Rarer than the Mac's ä, which has the same byte.
    """,
    re.IGNORECASE | re.VERBOSE,
)
"""What is possible but unlikely. It puts a code page behind its rivals, and rules none out."""
_IRISH_PREFIX = re.compile(r"\b[hnt](?=[ÁÉÍÓÚ])")
"""A small letter that rightly stands before a capital, as in "Ó hÉimhigh"."""
_SAMPLE = 2**18


class Decoded(NamedTuple):
    """A file's text. Unicode has no `code_page`."""

    text: str
    code_page: str | None = None
    rivals: tuple[str, ...] = ()
    """Other code pages that it could well be in."""


def decoded(content: bytes, source: str, code_page: str | None = None) -> Decoded:
    """A file's text in the code page that is given, or else in the likeliest."""
    as_windows = typed_text(content, source)
    if code_page:
        _require_known(code_page)
    if is_unicode(content):
        return Decoded(as_windows)
    best, *rivals = [code_page] if code_page else _likeliest(content[:_SAMPLE])
    if best == WINDOWS:
        return Decoded(as_windows, best, tuple(rivals))
    try:
        return Decoded(typed_text(content.decode(best).encode(), source), best, tuple(rivals))
    except UnicodeError:
        raise Unreadable("other-encoding", name=best).at(source=source) from None


def typed_in_any_code_page(content: bytes, source: str) -> str:
    """A file's text, where nobody can name the code page. In doubt it is that of Windows."""
    found = decoded(content, source)
    return typed_text(content, source) if WINDOWS in found.rivals else found.text


def _require_known(code_page: str) -> None:
    try:
        known = _CHARACTER_SETS.match(codecs.lookup(code_page).name)
    except (LookupError, ValueError):
        known = None
    if not known:
        raise WrongCall("no-such-encoding", name=code_page, choices=CODE_PAGES)


def _likeliest(sample: bytes) -> list[str]:
    """The code pages in which a text looks right, best first; or all, if it does in none.

    A few names are too little for a library's statistics, so it only chooses among these.
    """
    from charset_normalizer import from_bytes

    texts = {it: sample.decode(it, "replace") for it in CODE_PAGES}
    texts[WINDOWS] = typed_text(sample, "")  # This also reads the parts that are UTF-8.
    oddities = {code_page: _oddities(text) for code_page, text in texts.items()}
    fitting = [it for it in CODE_PAGES if oddities[it] == min(oddities.values())]
    if len(fitting) > 1:
        found = from_bytes(sample, cp_isolation=fitting, preemptive_behaviour=False).best()
        name = found and codecs.lookup(found.encoding).name
        fitting.sort(key=lambda it: codecs.lookup(it).name != name)
        fitting.sort(key=lambda it: len(_RARE.findall(texts[it])))
    likely = list(dict.fromkeys([*fitting, *CODE_PAGES])) if oddities[fitting[0]] else fitting
    # Windows' Turkish code page differs from its Western one only where that has Icelandic letters.
    if likely[0] == WINDOWS and re.search("[ðýþÐÝÞ]", texts[WINDOWS]):
        return [*likely, "windows-1254"]
    return likely


def _oddities(text: str) -> int:
    """How many characters stand where nobody writes them, as a capital within a word."""
    text = _IRISH_PREFIX.sub("", f" {text} ")
    places = (found.start() for found in re.finditer("[^\0-\x7f]", text))
    return sum(_is_odd(*text[place - 1 : place + 2]) for place in places)


def _is_odd(before: str, character: str, after: str) -> bool:
    neighbours = before.isalpha() + after.isalpha()
    if not character.isalpha() or character in _NO_LETTERS:
        usual = (character, _BESIDE_A_WORD, _WITHIN_A_WORD)[neighbours]
        return character not in usual
    if character.isupper():
        return before.islower() or (before.isupper() and after.islower() and after != "ß")
    return after.isupper() and character != "ß"
