"""Where a record is: in a file, on standard input, or in the store."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from inuit.log.address import is_file, is_postgresql
from inuit.log.chain import LARGEST_RECORD
from inuit.log.file import FileStream, PipedStream
from inuit.log.stream import Stream
from inuit.refusal import Unreadable, WrongCall
from inuit.text import UNPRINTABLE

if TYPE_CHECKING:
    from inuit.log.store import Store
    from inuit.log.streams import StreamStore

LONGEST_STORE_NAME = 120
_FILE_ENDINGS = (".jsonl", ".zip")


class RecordLocator:
    """Finds records by what a user calls them. The store is only opened if one is in it."""

    def __init__(
        self,
        db: str | Path | None = None,
        stdin: Callable[[], BinaryIO] | None = None,
        store: StreamStore | None = None,
    ) -> None:
        """`stdin` gives what `-` stands for. A `store` that is given takes the place of `db`."""
        self.db = db or os.environ.get("INUIT_DB")
        self._stdin, self._given = stdin, store

    @property
    def store(self) -> StreamStore:
        """The store in which names are looked up."""
        return self._given or self.sql_store

    @cached_property
    def sql_store(self) -> Store:
        """The database that was named, or else the one in the user's data folder."""
        if self._given:
            raise TypeError("Links, backups and erasure need a SQL store")
        from inuit.log.store import Store

        return Store(self.address)

    @property
    def address(self) -> str | Path:
        """Where the SQL store is."""
        return self.db or _usual_store()

    @property
    def has_store(self) -> bool:
        """Whether there is a store already, so that looking into it creates nothing."""
        if self._given or not is_file(self.db):
            return True
        return Path(self.address).expanduser().is_file()

    @property
    def is_remote(self) -> bool:
        """Whether the store is on a server, which may be out of reach."""
        return not self._given and is_postgresql(self.db)

    def kept_texts(self) -> Mapping[str, str]:
        """The store's rulesets. Looking for them neither creates a store nor upgrades one."""
        if self._given or "sql_store" in vars(self):
            return self.store.rulesets
        if not self.has_store:
            return {}
        from inuit.log.sql.peeking import rulesets_in

        return rulesets_in(self.address)

    def stream(self, target: str | Path) -> Stream:
        """The stream for a path, for `-`, or for a name in the store."""
        if target == "-" and self._stdin:
            content = self._stdin().read(LARGEST_RECORD + 1)
            if len(content) > LARGEST_RECORD:
                raise Unreadable("file-too-large", most=LARGEST_RECORD // 2**20).at(source="-")
            return PipedStream(content, "-")
        if isinstance(target, Path) or is_path(os.fspath(target)):
            return FileStream(Path(target))
        return self.stored(target)

    def stored(self, name: str) -> Stream:
        """The stream of that name in the store. The name is never taken for a path."""
        return self.store.stream(check_store_name(name))

    def means_a_folder(self, target: str) -> bool:
        """Whether a target is a folder, and nothing in the store has that name."""
        return os.path.isdir(target) and not (self.has_store and self.store.version(target))  # noqa: PTH112 (this never raises)

    def close(self) -> None:
        """Close the database, if it was opened."""
        if "sql_store" in vars(self):
            vars(self).pop("sql_store").close()


def is_stored(stream: Stream) -> bool:
    """Whether a stream is in a store."""
    return not isinstance(stream, FileStream | PipedStream)


def is_archive(target: str | Path) -> bool:
    """Whether a user means an archive."""
    return str(target).lower().endswith(".zip")


def is_page(target: str | Path) -> bool:
    """Whether a user means a saved lesson."""
    return str(target).lower().endswith((".html", ".htm")) and os.path.isfile(target)  # noqa: PTH113 (this never raises)


def _usual_store() -> Path:
    from platformdirs import user_data_path

    return user_data_path("inuit", appauthor=False) / "inuit.db"


def is_path(game: str) -> bool:
    """Whether a user means a file. A folder of the same name does not hide a stored game."""
    if game.lower().endswith(_FILE_ENDINGS) or "/" in game or "\\" in game:
        return True
    return os.path.exists(game) and not os.path.isdir(game)  # noqa: PTH110, PTH112 (these never raise)


def check_store_name(name: str) -> str:
    """A name that a stream in the store may have."""
    if name != store_name_from(name):
        raise WrongCall("bad-store-name", name=name, suggestion=store_name_from(name))
    return name


def store_name_from(text: str) -> str:
    """The nearest name that cannot be taken for a path or an option."""
    name = UNPRINTABLE.sub("", text).replace("/", "-").replace("\\", "-")
    name = name[:LONGEST_STORE_NAME].lstrip("-. ").rstrip()
    return "-".join(name.rsplit(".", 1)) if name.lower().endswith(_FILE_ENDINGS) else name or "game"
