"""The raw events of a record, readably."""

from collections.abc import Iterator, Sequence
from typing import Any

from inuit.game.game import Game
from inuit.game.sheets.differences import edit_lines
from inuit.log.chain import Sealed, texts_of
from inuit.text import printable
from inuit.views.language import _


def log_lines(events: Sequence[Sealed], game: Game | None) -> Iterator[str]:
    """A line for each event. If the `game` is known, corrections show what they changed."""
    corrections = {it.seq: it for it in game.history.corrections} if game else {}
    width = len(str(len(events)))
    for event in events:
        seq, correction = event["seq"], corrections.get(event["seq"])
        facts = {} if correction else event["data"]
        texts = {key: text for key, text in texts_of(event).items() if not key[0].isdigit()}
        said = [f"{key}={_brief(key, value)}" for key, value in facts.items()]
        said += [
            f"{key}={_('(erased)') if text is None else repr(text)}" for key, text in texts.items()
        ]
        when = event["at"][:19].replace("T", " ")
        yield printable(
            f"{seq:>{width}} {when} {event['hash'][:8]} {event['type']} {' '.join(said)}"
        ).rstrip()
        for edit in correction.edits if correction and game else ():
            number = _("turn {turn}", turn=edit.turn) + ": " if edit.turn else ""
            for sign, line in zip("-+", edit_lines(edit, game), strict=True):  # type: ignore[arg-type]
                if line:
                    yield f"{'':>{width}}   {sign} {number}{line}"


def _brief(key: str, value: Any) -> str:
    if key == "ruleset" and isinstance(value, dict):
        return str(value.get("name"))
    if isinstance(value, dict):
        return f"({' '.join(f'{name}={_brief(name, item)}' for name, item in value.items())})"
    if isinstance(value, list):
        return ",".join(_brief(key, item) for item in value)
    return "_" if value is None else str(value)


def last_correction(game: Game) -> Iterator[str]:
    """What the latest correction took out and put in."""
    for edit in game.history.corrections[-1].edits:
        entry = edit.old or edit.new
        number = f"{edit.turn}. " if entry and entry.kind == "turn" else ""
        lines = zip("-+", edit_lines(edit, game), strict=True)
        yield from (f"{sign} {number}{line}" for sign, line in lines if line)
