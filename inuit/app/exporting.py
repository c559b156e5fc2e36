"""Exporting a record in each form in which it can leave."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from inuit.app.auditing import stored_games
from inuit.app.loading import ANY_GAME, GAME
from inuit.app.locator import is_stored
from inuit.app.records import TOURNAMENT, type_of
from inuit.app.repository import Repository
from inuit.app.results import read_caught_up
from inuit.base.refusal import Notice, Unreadable, notice
from inuit.base.text import LARGEST_TYPED_FILE
from inuit.base.zipfiles import unpacking
from inuit.features.importing import archive
from inuit.game.game import Game
from inuit.game.sheets.writer import write_sheet
from inuit.log.chain import LARGEST_RECORD, as_bytes, without
from inuit.log.stream import Stream
from inuit.tournament.tournament import Tournament, is_tournament

FORMATS = ("jsonl", "sheet", "csv", "archive")


class Exported(NamedTuple):
    """An export, and what whoever asked for it should know."""

    content: bytes
    notices: Sequence[Notice]


def export(
    repository: Repository,
    stream: Stream,
    form: str,
    as_csv: Callable[[Game | Tournament], bytes],
    *,
    anonymous: bool,
) -> Exported:
    """A game or a tournament in one of the `FORMATS`. `as_csv` is the view that makes a table."""
    reading, source = read_caught_up(repository, stream), stream.label
    notices = []
    if anonymous:
        reading = replace(reading, events=[without(event) for event in reading.events])
        notices.append(notice("texts-left-out"))
    if form == "jsonl":
        content = as_bytes(type_of(reading).read(reading, source).events)
    elif form == "archive":
        tournament = TOURNAMENT.read(reading, source)
        content = archive.pack(tournament, stored_games(repository), anonymous=anonymous)
    elif form == "sheet":
        # An illegal game can be written as a sheet, since editing that is how it gets corrected.
        content = write_sheet(ANY_GAME.read(reading, source)).encode()
    else:
        kind = TOURNAMENT if is_tournament(reading.events) else GAME
        content = as_csv(kind.read(reading, source))
    if not _can_be_read_back(form, content):
        notices.append(notice("too-large-to-read"))
    return Exported(content, notices)


def _can_be_read_back(form: str, content: bytes) -> bool:
    if form == "archive":
        try:
            with unpacking(content, archive.LARGEST_UNPACKED):
                pass
        except Unreadable:
            return False
    return form == "csv" or len(content) <= (
        LARGEST_TYPED_FILE if form == "sheet" else LARGEST_RECORD
    )


def note_written(repository: Repository, stream: Stream, path: Path) -> None:
    """Stop following a handed-in file that an export has replaced, since that is only a copy."""
    if is_stored(stream) and path.resolve() in repository.store.origins().values():
        repository.store.forget_origin(path.resolve())
