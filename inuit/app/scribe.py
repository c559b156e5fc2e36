"""Recording at a table, a line at a time, with each accepted line stored before the next."""

from pathlib import Path

from inuit.game import corrections
from inuit.game.game import Game
from inuit.game.recorder import save
from inuit.game.sheets.reader import SheetReader, read_sheet
from inuit.game.sheets.statements import Statement
from inuit.log.file import FileStream
from inuit.log.stream import Stream
from inuit.refusal import Conflict


def open_for_writing(stream: Stream) -> Path | None:
    """Set aside a last line that a crash left torn, and say where it went."""
    return stream.set_torn_line_aside() if isinstance(stream, FileStream) else None


class Scribe:
    """Keeps one record. `game` is always what is stored, so a refusal loses nothing."""

    def __init__(self, stream: Stream, folder: Path | None = Path()) -> None:
        self.stream = stream
        self.game = Game.read(stream) if stream.exists() else None
        self._reader = SheetReader(self.game, folder)

    @property
    def has_players(self) -> bool:
        """Whether the players are known."""
        return bool(self.game or self._reader.header.names)

    def preview(self) -> Game:
        """The game, or before the start what has been typed of its set-up."""
        return self.game or self._reader.finish()

    def take(self, statement: Statement) -> None:
        """Record a line of a sheet. Lines before `start:` are stored together with it."""
        self._reader.take(statement)
        if self._reader.game:
            self._store(self._reader.game)

    def take_sheet(self, text: str, source: str, folder: Path | None) -> None:
        """Record a whole sheet, or nothing of it."""
        self._store(read_sheet(text, self.game, source=source, folder=folder))

    def undo(self) -> None:
        """Take back the last line."""
        game = self.preview()
        self._store(
            corrections.undo(game, game.history.setup.personal.get("scribe"), line_only=True)
        )

    def note(self, text: str) -> None:
        """Add a remark to the last turn."""
        self._store(corrections.add_note(self.preview(), text))

    def finish(self) -> None:
        """Store a set-up that has players but no start yet."""
        if self.game is None and self.has_players:
            self._store(self.preview())

    def _store(self, game: Game) -> None:
        try:
            self.game = save(self.stream, self.game, game)
        except Conflict:
            self.game = Game.read(self.stream)
            raise
        finally:
            self._reader.game = self.game
