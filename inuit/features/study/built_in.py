"""The built-in lessons."""

from importlib.resources import files
from pathlib import Path

from inuit.base.refusal import WrongCall
from inuit.game.game import Game
from inuit.game.sheets.reader import read_sheet
from inuit.log import disk
from inuit.log.chain import as_bytes

LESSONS = ("first-moves", "weather", "luck-or-choice")


def lesson(name: str, language: str) -> Game:
    """One of the `LESSONS`, with its notes in that language if they have been translated."""
    folder = files("inuit.replays")
    translated = folder / language / f"{name}.txt"
    sheet = translated if translated.is_file() else folder / f"{name}.txt"
    return read_sheet(sheet.read_text(encoding="utf-8"))


def save_lesson(name: str, game: Game, page: str, *, overwrite: bool) -> tuple[Path, Path]:
    """Write a lesson's record and its page into the current folder, unless either is there."""
    paths = Path(f"{name}.jsonl"), Path(f"{name}.html")
    if not overwrite and (taken := next(filter(Path.exists, paths), None)):
        raise WrongCall("file-exists", path=str(taken))
    for path, content in zip(paths, (as_bytes(game.events), page.encode()), strict=True):
        disk.save(path, content, overwrite=overwrite)
    return paths
