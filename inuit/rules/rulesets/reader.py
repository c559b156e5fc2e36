"""Reads a ruleset's TOML, with the ruleset that it may extend."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from inuit.base.refusal import Notice, Unreadable, notice
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.house_rules import extend, resolve
from inuit.rules.rulesets.writer import write_rules

STANDARD = "kayanak-1998"
BUILT_IN = (STANDARD, "beginner")

FindKept: TypeAlias = Callable[[str], Ruleset | None]

_STRAIGHT = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0", '"""\'\' ')
_TOML_PROBLEMS = {
    "Invalid value": "toml-value",
    "after a statement": "toml-value",
    "Unescaped '\\'": "toml-backslash",
    "Invalid hex value": "toml-backslash",
    "Cannot ": "toml-twice",
    "Duplicate": "toml-twice",
    "Unterminated": "toml-unclosed",
    "Unclosed": "toml-unclosed",
    "Illegal character '\\n'": "toml-unclosed",
    "Expected ']": "toml-unclosed",
    "Expected '='": "toml-equals",
}


def parse_rules(text: str, name: str = "house rules", kept: FindKept | None = None) -> Ruleset:
    """The ruleset in some TOML. `name` serves if it gives none, and `kept` finds more to extend."""
    return resolve(_tables(text, name, kept))


def built_in_name(rules: Ruleset) -> str | None:
    """The name of the built-in ruleset that is the same in every value, if any."""
    return rules.name if rules.name in BUILT_IN and built_in(rules.name) == rules else None


@cache
def built_in(name: str) -> Ruleset:
    """The ruleset of that name, which must be among `BUILT_IN`."""
    return parse_rules(_source(name))


def _source(name: str) -> str:
    return (Path(__file__).with_name(f"{name}.toml")).read_text(encoding="utf-8")


def _tables(text: str, name: str, kept: FindKept | None = None) -> dict[str, Any]:
    own = {"name": name} | _toml(text)
    base = own.pop("extends", None)
    if base is None:
        return own
    if base in BUILT_IN:
        return extend(_tables(_source(base), base), own)
    if kept and isinstance(base, str) and (found := kept(base)):
        return extend(_toml(write_rules(found)), own)
    problem = notice("not-built-in", choices=BUILT_IN)
    raise Unreadable("bad-rules-value", key="extends", problem=problem)


def _toml(text: str) -> dict[str, Any]:
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            # A word processor's quotes and spaces are only replaced if the text needs it.
            return tomllib.loads(text.translate(_STRAIGHT))
    except (ValueError, RecursionError) as error:
        raise Unreadable("not-toml", problem=_toml_problem(str(error), text)) from None


def _toml_problem(said: str, text: str) -> Notice:
    """What tomllib said in English, as a code that can be put into any language."""
    code = next((code for words, code in _TOML_PROBLEMS.items() if words in said), "toml-syntax")
    if said.endswith("(at end of document)"):
        return notice(code).at(line=text.rstrip().count("\n") + 1)
    line = re.search(r"\(at line (\d+), column \d+\)$", said)
    return notice(code).at(line=int(line[1]) if line else None)
