"""The built-in lessons."""

from importlib.resources import files
from pathlib import Path

from inuit.base.refusal import WrongCall
from inuit.game import projector
from inuit.game.annotating import ask, write_note
from inuit.game.annotations import Anchor, Question
from inuit.game.game import Game
from inuit.game.sheets.reader import read_sheet
from inuit.log import disk
from inuit.log.chain import as_bytes

LESSONS = ("first-moves", "weather", "luck-or-choice")
_ASKED_BEFORE_THE_MOVE = {"weather": (7, 8)}
"""The turns whose note becomes a question, since a sheet cannot hold one."""


def lesson(name: str, language: str) -> Game:
    """One of the `LESSONS`, with its notes in that language if they have been translated."""
    folder = files("inuit.replays")
    translated = folder / language / f"{name}.txt"
    sheet = translated if translated.is_file() else folder / f"{name}.txt"
    game = read_sheet(sheet.read_text(encoding="utf-8"))
    for turn in _ASKED_BEFORE_THE_MOVE.get(name, ()):
        stage = game.turn(turn)
        asked = ask(game, Anchor(stage.entry.ref, at_roll=True), Question(stage.entry.notes[0]))
        game = projector.evolve(game, [*asked, *write_note(game, stage, "", 1)])
    return game


def save_lesson(name: str, game: Game, page: str, *, overwrite: bool) -> tuple[Path, Path]:
    """Write a lesson's record and its page into the current folder, unless either is there."""
    paths = Path(f"{name}.jsonl"), Path(f"{name}.html")
    if not overwrite and (taken := next(filter(Path.exists, paths), None)):
        raise WrongCall("file-exists", path=str(taken))
    for path, content in zip(paths, (as_bytes(game.events), page.encode()), strict=True):
        disk.save(path, content, overwrite=overwrite)
    return paths
