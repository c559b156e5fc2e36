"""Finding and loading games."""

import os
from functools import partial
from pathlib import Path
from typing import TypeAlias

from inuit.app.locator import is_archive, is_page
from inuit.app.repository import RecordRef, RecordType, Repository
from inuit.base.refusal import Refusal, WrongCall
from inuit.game import projector
from inuit.game.faults import require_legal
from inuit.game.findings import faults_among
from inuit.game.game import Game
from inuit.log.chain import as_bytes
from inuit.log.file import FileStream, PipedStream
from inuit.log.reading import Reading
from inuit.log.streams import Stream

GameRef: TypeAlias = RecordRef[Game]


def _read(reading: Reading, source: str, *, legal: bool = True) -> Game:
    if reading.flaws and not reading.events and is_archive(source):
        raise WrongCall("is-an-archive").at(source=source)
    if reading.flaws and not reading.events and is_page(source):
        raise WrongCall("is-a-page").at(source=source)
    if not reading.flaws and reading.events[0]["type"].startswith("tournament"):
        raise WrongCall("is-a-tournament").at(source=source)
    return read_game(reading, source, legal=legal)


# A turn that lost a race is not decided again, since it would then be another player's.
GAME = RecordType(Game, _read, projector.project, projector.evolve, decides_again=False)
ANY_GAME = GAME._replace(read=partial(_read, legal=False))
"""A game that may break the rules, as one does that is about to be corrected."""


def find_game(repository: Repository, target: str | Path, *, legal: bool = True) -> GameRef:
    """The game that a user names by a path or a name in the store. It need not exist yet."""
    return RecordRef(GAME if legal else ANY_GAME, repository.locator.stream(target))


def find_stored_game(repository: Repository, name: str) -> GameRef:
    """The game of that name in the store, for callers who may not name a file."""
    return RecordRef(GAME, repository.locator.stored(name))


def stream_of(game: Game, label: str) -> Stream:
    """A game that is in memory, for whoever reads a record."""
    return PipedStream(as_bytes(game.events), label)


def may_be_a_sheet(stream: Stream) -> bool:
    """Whether a file or standard input could hold a sheet. This needs none of the sheet's code."""
    if isinstance(stream, FileStream):
        return stream.path.suffix.lower() != ".jsonl" and os.path.isfile(stream.path)  # noqa: PTH113 (this never raises)
    return isinstance(stream, PipedStream) and not stream.content.startswith(b"{")


def load_game(repository: Repository, target: str | Path) -> Game:
    """The game that a user names. A damaged or illegal one is refused."""
    return repository.load(find_game(repository, target))


def load_before_correction(repository: Repository, target: str | Path, number: int) -> Game:
    """A game as it stood before one of its corrections, counted from 1."""
    game = repository.load(find_game(repository, target, legal=False))
    corrections = game.history.corrections
    if not 1 <= number <= len(corrections):
        raise WrongCall("no-such-correction", number=number, count=len(corrections))
    earlier = projector.project(game.events[: corrections[number - 1].seq - 1])
    require_legal(earlier.stages, earlier.names)
    return earlier


def read_game(reading: Reading, source: str, *, legal: bool = True) -> Game:
    """The game in what was read. A damaged record is refused, and by default an illegal one."""
    try:
        events = reading.sound(source)
    except Refusal as refusal:
        raise refusal.hint("see-audit") if reading.events else refusal from None
    try:
        game = projector.project(events)
        if legal:
            _require_sound(game)
    except Refusal as refusal:
        raise reading.placed(refusal, source) from None
    return game


def _require_sound(game: Game) -> None:
    """Refuse a game that breaks a rule, or whose dice do not follow from their secret."""
    require_legal(game.stages, game.names)
    if game.history.dealings:
        from inuit.game.dice.dealer import verify  # A game from a table has no need of it.

        if faults := faults_among(verify(game)):
            raise Refusal.of(faults[0])
