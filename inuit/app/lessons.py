"""The built-in lessons."""

from importlib.resources import files

from inuit.game.game import Game
from inuit.game.sheets.reader import read_sheet

LESSONS = ("first-moves", "weather", "luck-or-choice")


def lesson(name: str, language: str) -> Game:
    """One of the `LESSONS`, with its notes in that language if they have been translated."""
    folder = files("inuit.replays")
    translated = folder / language / f"{name}.txt"
    sheet = translated if translated.is_file() else folder / f"{name}.txt"
    return read_sheet(sheet.read_text(encoding="utf-8"))
