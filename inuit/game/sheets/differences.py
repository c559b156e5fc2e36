"""What a correction changed, as lines of a sheet."""

from typing import Any

import msgspec

from inuit.game.edits import AppliedEdit
from inuit.game.entry import Entry
from inuit.game.events import GameStarted
from inuit.game.game import Game
from inuit.game.sheets.writer import setup_lines, write_entry
from inuit.rules.rulesets.differences import changed_keys

_MOST_KEYS = 12
"""Another board changes hundreds of keys. The board's keys come last, and only they are cut."""


def edit_lines(edit: AppliedEdit, game: Game) -> tuple[str, str]:
    """An edit as sheet lines: what it took out, and what it put in."""
    old, new = _lines_of(edit.old, game), _lines_of(edit.new, game)
    was, now = (entry and entry.events[0] for entry in (edit.old, edit.new))
    if isinstance(was, GameStarted) and isinstance(now, GameStarted):
        changes = changed_keys(was.ruleset, now.ruleset)
        for side, lines in enumerate((old, new)) if changes else ():
            lines.append(_rules_line({key: pair[side] for key, pair in changes.items()}))
    return _only_in(old, new), _only_in(new, old)


def _lines_of(entry: Entry | None, game: Game) -> list[str]:
    if entry is None:
        return []
    first = entry.events[0]
    header = setup_lines(first) if isinstance(first, GameStarted) else []
    return [*header, write_entry(entry, game.names, game.rules)]


def _rules_line(values: dict[str, Any]) -> str:
    said = [
        f"{key} = {'-' if it is None else msgspec.json.encode(it).decode()}"
        for key, it in values.items()
    ]
    if len(said) > _MOST_KEYS and (on_board := sum(key.startswith("board.") for key in values)):
        shown = max(_MOST_KEYS, len(said) - on_board + 1)
        said[shown:] = [f"... (+{len(said) - shown})"] if said[shown:] else []
    return f"rules: {', '.join(said)}"


def _only_in(lines: list[str], others: list[str]) -> str:
    return "; ".join(line for line in lines if line not in others)
