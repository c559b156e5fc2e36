"""The commands as functions. Each takes a path or a stored game's name, and gives plain JSON."""

from pathlib import Path
from typing import Any

from inuit.api.calls import as_text, log, opened, writable
from inuit.app.loading import find_game, load_game
from inuit.base.language import choose_language, speaking
from inuit.base.refusal import Refusal
from inuit.features.auditing import auditing
from inuit.features.recording import games
from inuit.features.recording.sheet_files import load_any
from inuit.features.rulesets.keeping import finder_in
from inuit.game.sheets.doubts import doubts_about
from inuit.game.sheets.writer import write_sheet
from inuit.views import refusals
from inuit.views.positions import snapshot_view
from inuit.views.typed import audit_view


def record(game: str | Path, lines: str, *, db: str | Path | None = None) -> dict[str, Any]:
    """Record the lines of a sheet, all or none, and return the position after them."""
    with opened(db, game) as repository:
        ref = writable(repository, game)
        finder = finder_in(repository, Path())
        made = games.record_sheet(repository, ref, games.Sheet(as_text(lines), "sheet", finder))
        log(doubts_about(made.after, made.added))
        return snapshot_view(made.after).as_json()


def replay(
    game: str | Path, turn: int | None = None, *, db: str | Path | None = None
) -> dict[str, Any]:
    """The position after a turn, or the latest, as `inuit replay --json` gives it."""
    with opened(db) as repository:
        loaded, on_a_sheet = load_any(repository, find_game(repository, game))
        log(on_a_sheet or ())
        return snapshot_view(loaded, turn, is_a_sheet=on_a_sheet is not None).as_json()


def audit(
    game: str | Path, *, head: str | None = None, strict: bool = False, db: str | Path | None = None
) -> dict[str, Any]:
    """A record's audit, as `inuit audit --json` gives it."""
    with opened(db) as repository:
        return audit_view(auditing.audit(repository, game, head), strict=strict).as_json()


def fork(
    game: str | Path,
    new: str | Path,
    turn: int,
    *,
    redo: bool = False,
    db: str | Path | None = None,
) -> dict[str, Any]:
    """Branch after a turn, or with `redo` after its roll, and return the position there."""
    with opened(db, new) as repository:
        parent, target = find_game(repository, game), find_game(repository, new)
        return snapshot_view(games.fork(repository, parent, target, turn, redo=redo)).as_json()


def sheet(game: str | Path, *, db: str | Path | None = None) -> str:
    """A game as a sheet."""
    with opened(db) as repository:
        return write_sheet(load_game(repository, game))


def explain(refusal: Refusal, lang: str = "en") -> str:
    """A refusal in the words that the command line uses."""
    with speaking(choose_language([lang])):
        return refusals.explain(refusal)
