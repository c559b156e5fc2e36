"""The public functions. Each takes a path or a stored game's name, as the commands do."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from inuit.app import auditing
from inuit.app.places import Places
from inuit.app.scribe import Scribe, open_for_writing
from inuit.game import forks
from inuit.game.findings import read_head
from inuit.game.game import Game
from inuit.game.recorder import save
from inuit.game.sheets.writer import write_sheet
from inuit.refusal import Refusal
from inuit.views import refusals
from inuit.views.as_json import position_json, report_json
from inuit.views.language import choose_language, speaking

__all__ = ["Refusal", "audit", "explain", "fork", "record", "replay", "sheet"]


def record(game: str | Path, lines: str, *, db: str | Path | None = None) -> dict[str, Any]:
    """Record the lines of a sheet, all or none, and return the position after them."""
    with _places(db) as places:
        stream = places.stream(game)
        open_for_writing(stream)
        scribe = Scribe(stream)
        scribe.take_sheet(lines, "sheet", Path())
        return position_json(scribe.preview())


def replay(
    game: str | Path, turn: int | None = None, *, db: str | Path | None = None
) -> dict[str, Any]:
    """The position after a turn, or the latest, as `inuit replay --json` gives it."""
    with _places(db) as places:
        return position_json(Game.read(places.stream(game)), turn)


def audit(
    game: str | Path, *, head: str | None = None, strict: bool = False, db: str | Path | None = None
) -> dict[str, Any]:
    """A record's audit, as `inuit audit --json` gives it."""
    with _places(db) as places:
        return report_json(auditing.audit(places, game, head and read_head(head)), strict=strict)


def fork(
    game: str | Path,
    new: str | Path,
    turn: int,
    *,
    redo: bool = False,
    db: str | Path | None = None,
) -> dict[str, Any]:
    """Branch after a turn, or with `redo` after its roll, and return the position there."""
    with _places(db) as places:
        branch = forks.fork(Game.read(places.stream(game)), turn, redo=redo)
        return position_json(save(places.stream(new), None, branch))


def sheet(game: str | Path, *, db: str | Path | None = None) -> str:
    """A game as a sheet."""
    with _places(db) as places:
        return write_sheet(Game.read(places.stream(game)))


def explain(refusal: Refusal, lang: str = "en") -> str:
    """A refusal in the words that the command line uses."""
    with speaking(choose_language([lang])):
        return refusals.explain(refusal)


@contextlib.contextmanager
def _places(db: str | Path | None) -> Iterator[Places]:
    try:
        with contextlib.closing(Places(db)) as places:
            yield places
    except Refusal as refusal:
        refusal.add_note(explain(refusal))
        raise
