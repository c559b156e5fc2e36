"""The raw events of a record, readably."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from inuit.base.clock import local_time
from inuit.base.language import _
from inuit.base.text import printable
from inuit.game.game import Game
from inuit.game.sheets.writer import edit_lines

if TYPE_CHECKING:
    from inuit.views.typed import EventView


def log_lines(events: Sequence[EventView], details: Iterable[tuple[int, str]]) -> Iterator[str]:
    """A line for each event. `details` has lines to go below some of them, by `seq`."""
    below: dict[int, list[str]] = {}
    for seq, line in details:
        below.setdefault(seq, []).append(line)
    width = len(str(events[-1].seq)) if events else 0
    for event in events:
        seq = event.seq
        told_below = ("edits", "tables") if seq in below else ()
        facts = {key: value for key, value in event.data.items() if key not in told_below}
        texts = {key: text for key, text in event.texts.items() if not key[0].isdigit()}
        said = [f"{key}={_brief(key, value)}" for key, value in facts.items()]
        said += [
            f"{key}={_('(erased)') if text is None else repr(text)}" for key, text in texts.items()
        ]
        start = f"{seq:>{width}} {local_time(event.at)} {event.hash[:8]} {event.type}"
        yield printable(" ".join([start, *said]))
        yield from (f"{'':>{width}}   {line}" for line in below.get(seq, ()))


def game_details(game: Game) -> Iterator[tuple[int, str]]:
    """What each correction of a game took out and put in."""
    for correction in game.history.corrections:
        for edit in correction.edits:
            number = _("turn {turn}", turn=edit.turn) + ": " if edit.turn else ""
            lines = zip("-+", edit_lines(edit, game), strict=True)
            yield from ((correction.seq, f"{sign} {number}{line}") for sign, line in lines if line)


def _brief(key: str, value: Any) -> str:
    if key == "ruleset" and isinstance(value, dict):
        return str(value.get("name"))
    if isinstance(value, dict):
        return f"({' '.join(f'{name}={_brief(name, item)}' for name, item in value.items())})"
    if isinstance(value, list):
        items = ((item, _brief(key, item)) for item in value)
        return ",".join(f"({said})" if isinstance(item, list) else said for item, said in items)
    return "_" if value is None else str(value)


def last_correction(game: Game) -> Iterator[str]:
    """What the latest correction took out and put in."""
    for edit in game.history.corrections[-1].edits:
        entry = edit.old or edit.new
        number = f"{edit.turn}. " if entry and entry.kind == "turn" else ""
        lines = zip("-+", edit_lines(edit, game), strict=True)
        yield from (f"{sign} {number}{line}" for sign, line in lines if line)
