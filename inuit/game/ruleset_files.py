"""Finding a ruleset by what a user calls it: a built-in one, or a file."""

import contextlib
from pathlib import Path

from inuit.refusal import Missing, Refusal, Unreadable
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.reader import BUILT_IN, built_in, parse_rules
from inuit.spelling import nearest
from inuit.text import read_text

_MOST_FILES = 50


def find_rules(name: str, folder: Path | None = Path()) -> Ruleset:
    """A built-in ruleset, or the one in that file. With no `folder`, no file is opened."""
    if name.lower() in BUILT_IN:
        return built_in(name.lower())
    path = folder and _file_of(name, folder)
    try:
        if path:
            return parse_rules(read_text(path), path.stem)
    except Missing:
        pass
    except Unreadable as refusal:
        if refusal.place.source is None:
            refusal.at(source=str(path))
        raise
    missing = Missing("no-such-rules", name=name, choices=BUILT_IN)
    near = nearest(name, BUILT_IN)
    raise missing.hint("did-you-mean", text=near[0]) if near else missing


def _file_of(name: str, folder: Path) -> Path:
    """The file of that name; or else the only one in the folder whose ruleset is called so."""
    path = folder / name.replace("\\", "/")
    with contextlib.suppress(OSError, ValueError):
        if not path.exists():
            files = sorted(folder.glob("*.toml"))[:_MOST_FILES]
            called = [it for it in files if it.stem == name] or [
                it for it in files if _name_in(it) == name.lower()
            ]
            return called[0] if len(called) == 1 else path
    return path


def _name_in(path: Path) -> str | None:
    with contextlib.suppress(Refusal):
        return parse_rules(read_text(path), path.stem).name.lower() if path.is_file() else None
    return None
