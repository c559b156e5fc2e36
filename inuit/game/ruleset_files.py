"""Finding a ruleset by what a user calls it: a built-in one, or a file."""

from pathlib import Path

from inuit.refusal import Missing, Unreadable
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.reader import BUILT_IN, built_in, parse_rules
from inuit.text import read_text


def find_rules(name: str, folder: Path | None = Path()) -> Ruleset:
    """A built-in ruleset, or the one in that file. With no `folder`, no file is opened."""
    if name.lower() in BUILT_IN:
        return built_in(name.lower())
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
