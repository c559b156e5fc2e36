"""Finding and reading rulesets: the built-in ones, files, and TOML inside a sheet."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from inuit.refusal import Missing, Unreadable
from inuit.rules.house_rules import extend, resolve
from inuit.rules.ruleset import Ruleset
from inuit.text import read_text

STANDARD = "kayanak-1998"
BUILT_IN = (STANDARD, "beginner")

_STRAIGHT = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0", '"""\'\' ')


def find_rules(name: str, folder: Path | None = Path()) -> Ruleset:
    """A built-in ruleset, or the one in that file. With no `folder`, no file is opened."""
    if name.lower() in BUILT_IN:
        return _built_in(name.lower())
    if folder is None:
        raise Missing("no-such-rules", name=name, choices=BUILT_IN)
    path = folder / name.replace("\\", "/")
    try:
        return parse_rules(read_text(path), path.stem)
    except Missing:
        raise Missing("no-such-rules", name=name, choices=BUILT_IN) from None
    except Unreadable as refusal:
        if refusal.place.source is None:
            refusal.at(source=str(path))
        raise


def parse_rules(text: str, name: str = "house rules") -> Ruleset:
    """The ruleset in some TOML. `name` serves if it gives none."""
    return resolve(_tables(text, name))


def built_in_name(rules: Ruleset) -> str | None:
    """The name of the built-in ruleset that is the same in every value, if any."""
    return rules.name if rules.name in BUILT_IN and _built_in(rules.name) == rules else None


@cache
def _built_in(name: str) -> Ruleset:
    return parse_rules(_source(name))


def _source(name: str) -> str:
    return (Path(__file__).with_name("rulesets") / f"{name}.toml").read_text(encoding="utf-8")


def _tables(text: str, name: str) -> dict[str, Any]:
    own = {"name": name} | _toml(text)
    base = own.pop("extends", None)
    if base is None:
        return own
    if base not in BUILT_IN:
        problem = f"It should be {' or '.join(BUILT_IN)}"
        raise Unreadable("bad-rules-value", key="extends", problem=problem)
    return extend(_tables(_source(base), base), own)


def _toml(text: str) -> dict[str, Any]:
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            # A word processor's quotes and spaces are only replaced if the text needs it.
            return tomllib.loads(text.translate(_STRAIGHT))
    except (ValueError, RecursionError) as error:
        raise Unreadable("not-toml", problem=str(error)) from None
