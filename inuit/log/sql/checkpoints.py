"""Connections to SQLite whose checkpoints never run beside a writer.

SQLite 3.7.0 to 3.51.2 can lose a commit if it restarts the write-ahead log just as another
connection begins a checkpoint (https://sqlite.org/wal.html#walresetbug). Only a writer restarts the
log, so we turn SQLite's own checkpoints off, and hold the writers' lock during ours. Its FULL and
TRUNCATE modes would not do: if they cannot get that lock, they go on without it.

The checkpoint of the last connection to close is safe, as that connection is alone.
"""

import contextlib
import sqlite3
from pathlib import Path
from typing import Any

LONGEST_LOG = 4 * 2**20
"""In bytes. SQLite's own checkpoints would come at about this size."""
_ROWS_BETWEEN_LOOKS = 100
"""Asking for the log's size after every commit makes a small one take a third longer."""

_SETTINGS = (
    # In WAL mode anything less than FULL can lose the last commits when the power fails.
    "synchronous=FULL",
    "fullfsync=ON",
    "secure_delete=ON",
    "foreign_keys=ON",
    "wal_autocheckpoint=0",
    # A log that restarts is cut to this size, so a longer file shows that a checkpoint is due.
    f"journal_size_limit={LONGEST_LOG}",
)


class Connection(sqlite3.Connection):
    """Commits durably, and then makes a checkpoint if the log has grown long."""

    def __init__(self, path: str | Path, *arguments: Any, **options: Any) -> None:
        super().__init__(path, *arguments, **options)
        self._path, self._next_look = Path(path).resolve(), 1
        try:
            for setting in _SETTINGS:
                self.execute(f"PRAGMA {setting}")
        except sqlite3.Error:
            self.close()
            raise

    def commit(self) -> None:
        """The commit stands even if the checkpoint fails. A later one then tries again."""
        super().commit()
        if self.total_changes >= self._next_look:
            self._next_look = self.total_changes + _ROWS_BETWEEN_LOOKS
            if log_size(self._path) > LONGEST_LOG:
                with contextlib.suppress(sqlite3.Error):
                    checkpoint(self._path)


def checkpoint(path: Path, patience: float = 0) -> None:
    """Copy the log into the database, as far as readers allow, while nobody can write."""
    with (
        contextlib.closing(Connection(path, timeout=patience)) as guard,
        contextlib.closing(Connection(path, timeout=patience)) as copier,
    ):
        guard.execute("BEGIN IMMEDIATE")
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)")


def log_size(path: Path) -> int:
    """How many bytes the write-ahead log of a database has."""
    try:
        return Path(f"{path}-wal").stat().st_size
    except OSError:
        return 0
