"""The translations. Views speak with them, and the reader of sheets understands their words."""

import gettext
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
