"""Where a record is: in a file, on standard input, or in the store."""

from __future__ import annotations

import glob
import itertools
import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from inuit.base.files import read_bytes
from inuit.base.refusal import Missing, Unreadable, WrongCall
from inuit.base.text import UNPRINTABLE
from inuit.log.address import is_absent, is_file, is_postgresql
from inuit.log.chain import LARGEST_RECORD
from inuit.log.file import FileStream, PipedStream
from inuit.log.streams import Stream, StreamStore

if TYPE_CHECKING:
    from inuit.log.store import Store


LONGEST_STORE_NAME = 120
_FILE_ENDINGS = (".jsonl", ".zip")


class RecordLocator:
    """Finds records by what a user calls them. The store is only opened if one is in it."""

    def __init__(
        self,
        db: str | Path | None = None,
        stdin: Callable[[], BinaryIO] | None = None,
        store: StreamStore | None = None,
        *,
        stores: bool = True,
        on_made: Callable[[str], object] = lambda _store: None,
    ) -> None:
        """`stdin` gives what `-` stands for. A `store`, if given, is used instead of `db`.

        If there is no store at `db`, that is refused unless `stores` says the caller writes. The
        first write then makes the store, and tells `on_made` where.
        """
        self.db = db or os.environ.get("INUIT_DB")
        self._must_exist, self._on_made = bool(db) and not stores, on_made
        self._stdin, self._given = stdin, store
        self._opened: Store | None = None
        self.read_archived: Callable[[str, str], bytes] | None = None
        """Gives, from an archive, the game at a path that leads into it."""

    @property
    def store(self) -> StreamStore:
        """The store in which names are looked up."""
        return self._given or self.sql_store

    @property
    def sql_store(self) -> Store:
        """The database that was named, or else the one in the user's data folder."""
        if self._given:
            raise TypeError("Links, backups and erasure need a SQL store")
        if self._opened is None:
            from inuit.log.store import Store

            self._opened = Store(self.address, self._on_made)
        else:
            self._opened.database.look_again()
        if self._must_exist and not self._opened.database.is_made:
            raise Missing("no-store", store=self._opened.label)
        return self._opened

    @property
    def address(self) -> str | Path:
        """Where the SQL store is."""
        return self.db or data_folder() / "inuit.db"

    @property
    def full_address(self) -> str | Path:
        """The same, in a form that holds in any folder."""
        return Path(self.address).expanduser().resolve() if is_file(self.address) else self.address

    @property
    def has_store(self) -> bool:
        """Whether there may be a store. This opens nothing, and asks no server."""
        return bool(self._given) or not is_absent(self.address)

    @property
    def is_remote(self) -> bool:
        """Whether the store is on a server, which may be out of reach."""
        return not self._given and is_postgresql(self.db)

    def require_named_file(self) -> None:
        """Refuse a mistyped `db` at once, as far as that can be told without opening anything."""
        if self._must_exist and not self.has_store:
            raise Missing("no-store", store=str(self.db))

    def kept_texts(self) -> Mapping[str, str]:
        """The store's rulesets. Looking for them neither creates a store nor upgrades one."""
        if self._given or self._opened:
            return self.store.rulesets
        from inuit.log.sql.peeking import rulesets_in

        texts = rulesets_in(self.address)
        return self.sql_store.rulesets if texts is None and self._must_exist else texts or {}

    def stream(self, target: str | Path) -> Stream:
        """The stream for a path, for `-`, or for a name in the store.

        A lesson gives its game, and a path may lead into an archive: cup.zip/games/1-2.jsonl.
        """
        if target == "-" and self._stdin:
            content = self._stdin().read(LARGEST_RECORD + 1)
            if len(content) > LARGEST_RECORD:
                raise Unreadable("file-too-large", most=LARGEST_RECORD // 2**20).at(source="-")
            return PipedStream(content, "-")
        if is_page(target) and (game := _game_in_lesson(Path(target))) is not None:
            return PipedStream(game, str(target))
        if self.read_archived and (archive := archive_around(target)):
            return PipedStream(self.read_archived(archive, str(target)), str(target))
        if is_path(target):
            return FileStream(Path(target))
        return self.stored(str(target))

    def stored(self, name: str) -> Stream:
        """The stream of that name in the store. The name is never taken for a path."""
        return self.store.stream(check_store_name(name))

    def means_a_folder(self, target: str) -> bool:
        """Whether a target is a folder, and nothing in the store has that name."""
        return os.path.isdir(target) and not (self.has_store and self.store.version(target))  # noqa: PTH112 (this never raises)

    def close(self) -> None:
        """Close the database, if it was opened."""
        if self._opened:
            self._opened.close()
        self._opened = None


def is_stored(stream: Stream) -> bool:
    """Whether a stream is in a store."""
    return not isinstance(stream, FileStream | PipedStream)


def is_archive(target: str | Path) -> bool:
    """Whether a user means an archive."""
    return str(target).lower().endswith(".zip")


def archive_around(target: str | Path) -> str | None:
    """The archive that a path leads into, if it does."""
    inside = re.match(r"(.+?\.zip)[/\\].", str(target), re.IGNORECASE)
    return inside[1] if inside and os.path.isfile(inside[1]) else None  # noqa: PTH113 (this never raises)


def is_page(target: str | Path) -> bool:
    """Whether a user means a saved lesson."""
    return str(target).lower().endswith((".html", ".htm")) and os.path.isfile(target)  # noqa: PTH113 (this never raises)


def _game_in_lesson(path: Path) -> bytes | None:
    from inuit.app.lesson_pages import game_in_lesson

    try:
        return game_in_lesson(read_bytes(path, LARGEST_RECORD))
    except Unreadable as refusal:
        raise refusal.at(source=str(path)) from None


def data_folder() -> Path:
    """Where inuit keeps this user's things."""
    from platformdirs import user_data_path

    return user_data_path("inuit", appauthor=False)


def is_path(game: str | Path) -> bool:
    """Whether a user means a file. A folder of the same name does not hide a stored game."""
    if (
        not isinstance(game, str)
        or game.lower().endswith(_FILE_ENDINGS)
        or "/" in game
        or "\\" in game
    ):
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


def records_in(targets: Iterable[str]) -> list[str]:
    """The targets, with each folder replaced by the records anywhere in it."""
    records = []
    for target in itertools.chain.from_iterable(map(_matching, targets)):
        if not os.path.isdir(target):  # noqa: PTH112 (this never raises)
            records.append(target)
        elif found := sorted(str(path) for path in Path(target).rglob("*") if _is_record(path)):
            records += found
        else:
            raise Missing("no-records", path=target)
    return records


def _matching(target: str) -> list[str]:
    """The files that a pattern such as `round1/*.jsonl` means. Windows' shells leave that to us."""
    is_pattern = (is_path(target) or target == "*") and not os.path.lexists(target)
    return (sorted(glob.glob(target, recursive=True)) if is_pattern else []) or [target]  # noqa: PTH207 (a pattern may be absolute)


def _is_record(path: Path) -> bool:
    return path.suffix.lower() == ".jsonl" and not path.name.startswith(".") and not path.is_dir()
