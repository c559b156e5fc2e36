"""The language of everything that is put into words. JSON keys, codes and sheets never change."""

import contextlib
import gettext
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LOCALE = Path(__file__).with_name("locale")
LANGUAGES = ("en", *sorted(path.stem for path in LOCALE.iterdir() if path.suffix == ".mo"))
"""English, and each language that has a compiled catalogue."""


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """The translations into one of the `LANGUAGES`."""
    if language == "en":
        return gettext.NullTranslations()
    with (LOCALE / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def later(message: str) -> str:
    """Marks a message for translation that is looked up when it is used."""
    return message


current = ContextVar("language", default="en")


@contextlib.contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use a language for a while."""
    token = current.set(language)
    try:
        yield
    finally:
        current.reset(token)


def language_names() -> dict[str, str]:
    """Each language under its code, as it calls itself."""
    names = {}
    for code in LANGUAGES:
        with speaking(code):
            names[code] = _("English")
    return names


def decimal_mark() -> str:
    """A point or a comma, as the current language writes a half."""
    return _("0.5")[1]


def choose_language(wishes: Iterable[str]) -> str:
    """The first language that we have among tags such as `de_DE.UTF-8`; else English."""
    codes = (wish.strip().lower()[:2] for wish in wishes)
    return next((code for code in codes if code in LANGUAGES), "en")


def system_language() -> str:
    """The language of the user's locale."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return choose_language(value.split(":"))
    if sys.platform == "win32":
        import ctypes
        import locale

        setting = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return choose_language([locale.windows_locale.get(setting, "en")])
    return "en"


def _(message: str, /, **values: object) -> str:
    """A message in the current language, with its values filled in."""
    return catalogue(current.get()).gettext(message).format_map(values)


def template(message: str) -> str:
    """A message in the current language, with its gaps still open."""
    return catalogue(current.get()).gettext(message)


def counted(one: str, many: str, n: int, /, **values: object) -> str:
    """A message about `n` things."""
    return catalogue(current.get()).ngettext(one, many, n).format_map({"n": n, **values})


def listed(items: Iterable[object], *, either: bool = False) -> str:
    """Items as in a sentence: "a, b and c", or "a, b or c"."""
    *most, last = [str(item) for item in items] or [""]
    if not most:
        return last
    both = {"most": ", ".join(most), "last": last}
    return _("{most} or {last}", **both) if either else _("{most} and {last}", **both)


def abridged(items: Sequence[str], most: int, between: str = ", ") -> str:
    """The first items, and three dots if there are more."""
    return between.join([*items[:most], *["..."] * (len(items) > most)])


def tenths(value: float) -> str:
    """A number to one decimal place, as the current language writes it."""
    return f"{value:.1f}".replace(".", decimal_mark())
