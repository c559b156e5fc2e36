"""What a correction changed, as lines of a sheet."""

from inuit.game.edits import AppliedEdit
from inuit.game.entry import Entry
from inuit.game.events import GameStarted
from inuit.game.game import Game
from inuit.game.sheets.writer import header_lines, write_entry


def edit_lines(edit: AppliedEdit, game: Game) -> tuple[str, str]:
    """An edit as sheet lines: what it took out, and what it put in."""
    old, new = _lines_of(edit.old, game), _lines_of(edit.new, game)
    return _only_in(old, new), _only_in(new, old)


def _lines_of(entry: Entry | None, game: Game) -> list[str]:
    if entry is None:
        return []
    first = entry.events[0]
    header = header_lines(first) if isinstance(first, GameStarted) else []
    return [*header, write_entry(entry, game.names, game.rules)]


def _only_in(lines: list[str], others: list[str]) -> str:
    return "; ".join(" ".join(line.split("\n")[:2]) for line in lines if line not in others)
