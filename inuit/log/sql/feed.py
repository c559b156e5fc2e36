"""Writing and reading the table of changes. `log/feed.py` says how a reader misses none."""

import itertools
import time
import zlib
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

import sqlalchemy as sa

from inuit.base.refusal import Conflict
from inuit.log.chain import Salted, digest_of, new_id
from inuit.log.feed import Cursor, FeedEntry, Gap
from inuit.log.reading import read_lines
from inuit.log.sql import tables
from inuit.log.sql.database import Database, Step, Transaction

_CHANGES_A_PAGE, _EVENTS_A_PAGE = 500, 5000
_LINE = itemgetter(1)
_NO_END = 2**63 - 1
_LOOK_FOR_ERASURES_EVERY = 0.001
"""In seconds, while texts that were read ahead are given out. No erasure is done that quickly."""

_changes, _events, _personal = tables.changes.c, tables.events.c, tables.personal.c
_streams = tables.streams.c
_NEW = (
    tables.changes.insert().values({key: sa.bindparam(key) for key in _changes.keys()[1:]}).inline()
)
_STAMP = sa.select(_changes.stamp).where(_changes.position == sa.bindparam("position"))
_LAST = sa.select(_changes.position, _changes.stamp).where(
    _changes.position == sa.select(sa.func.max(_changes.position)).scalar_subquery()
)
_LAST_ERASURE = sa.select(sa.func.max(_changes.position)).where(tables.IS_ERASURE)
_IN_RANGE = _changes.position.between(sa.bindparam("first"), sa.bindparam("last"))
_ROWS = (
    sa.select(_changes.position, _changes.stamp, _changes.added, _changes.checksum)
    .add_columns(_streams.id, _streams.name, tables.listings.c.kind)
    .join_from(tables.changes, tables.streams, _streams.key == _changes.stream)
    .outerjoin(tables.listings)
    .where(_IN_RANGE)
    .order_by(_changes.position)
    .suffix_with(f"LIMIT {_CHANGES_A_PAGE}")
)


def _of_changes(table: sa.Table, *columns: Any) -> sa.Executable:
    """Those rows of `events` or `personal` that a range of changes has added."""
    own = sa.and_(table.c.seq > _changes.after, table.c.seq <= _changes.after + _changes.added)
    query = sa.select(_changes.position, *columns).where(table.c.stream == _changes.stream, own)
    return query.where(_IN_RANGE).order_by(_changes.position, table.c.seq)


_LINES = _of_changes(tables.events, _events.line)
_VALUES = _of_changes(tables.personal, _personal.salt, _personal.text)


def put(stream: int, after: int = 0, lines: Sequence[bytes] = ()) -> Step:
    """What puts the lines that a stream was just given into the feed; with none, an erasure."""
    return _NEW, (stream, after, len(lines), _new_stamp(), zlib.crc32(b"\n".join(lines)))


def begin_another_history(connection: sa.Connection) -> None:
    """Let a copy of a store know no cursor of the original.

    That holds for one from before the copy too, as its reader may have loaded later states.
    """
    connection.execute(tables.changes.update().values(stamp=_new_stamp()))


class Feed:
    """Reads a store's changes."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def after(self, cursor: Cursor) -> Iterator[FeedEntry]:
        """Each change that a reader has not had, until there is none.

        No transaction is open meanwhile. What was read ahead is dropped if an erasure has come.
        """
        while True:
            with self._database.transaction() as run:
                erasure, due = run.value(_LAST_ERASURE), time.monotonic() + _LOOK_FOR_ERASURES_EVERY
                cursor, rows = self._next_rows(run, cursor)
                if not rows:
                    return
                page = _entries(run, cursor, rows)
            for entry in page:
                if time.monotonic() > due:
                    if self._last_erasure() != erasure:
                        break
                    due = time.monotonic() + _LOOK_FOR_ERASURES_EVERY
                yield entry
                cursor = entry.cursor

    def changed_after(self, cursor: Cursor) -> tuple[set[str], Cursor]:
        """The ids of the streams that have changed, and the cursor after that."""
        ids: set[str] = set()
        with self._database.transaction() as run:
            while True:
                cursor, rows = self._next_rows(run, cursor)
                if not rows:
                    return ids, cursor
                for position, stamp, *_, stream_id, _name, _kind in rows:
                    cursor = cursor.past(position, stamp)
                    ids.add(stream_id)

    def end(self) -> Cursor:
        """The place of a reader who has caught up."""
        with self._database.transaction() as run:
            last = [Cursor(*row) for row in run.rows(_LAST)]
            if last and self._no_writer_is_open(run):
                return last[0]
        return self.changed_after(Cursor())[1]

    def _last_erasure(self) -> object:
        with self._database.transaction() as run:
            return run.value(_LAST_ERASURE)

    def _no_writer_is_open(self, run: Transaction) -> bool:
        """Whether each position that was drawn until now is committed, or never will be."""
        is_writing = self._database.dialect.is_writing
        return is_writing is None or not run.value(is_writing)

    def _next_rows(self, run: Transaction, cursor: Cursor) -> tuple[Cursor, list[Any]]:
        """The cursor without the gaps that will stay empty, and the lowest rows that it lacks."""
        if cursor.position and run.value(_STAMP, cursor.position) != cursor.stamp:
            raise Conflict("cursor-from-elsewhere")
        are_final = bool(cursor.gaps) and self._no_writer_is_open(run)
        rows, gaps = run.rows(_ROWS, cursor.position + 1, _NO_END), list[Gap]()
        # Lower positions are looked at later, so whatever a row was written after is seen too.
        for gap in reversed(cursor.gaps):
            late = run.rows(_ROWS, *gap)
            rows = late or rows
            if late or not are_final:
                gaps.insert(0, gap)
        return cursor._replace(gaps=gaps), rows


def _entries(run: Transaction, cursor: Cursor, rows: Sequence[Any]) -> list[FeedEntry]:
    """The first of these changes with their lines, as many as make a page."""
    sums = itertools.accumulate(map(itemgetter(2), rows))
    rows = rows[: 1 + sum(total < _EVENTS_A_PAGE for total in sums)]
    ends, entries = (rows[0][0], rows[-1][0]), []
    by_position = itertools.groupby(run.rows(_LINES, *ends), itemgetter(0))
    lines = {position: "\n".join(map(_LINE, own)) for position, own in by_position}
    texts: dict[int, dict[str, str]] = {}
    for position, salt, text in run.rows(_VALUES, *ends):
        texts.setdefault(position, {})[digest_of(Salted(salt=salt, text=text))] = text
    for position, stamp, added, checksum, stream_id, name, kind in rows:
        content = lines.get(position, "").encode()
        sound = content if _is_intact(content, added, checksum) else None
        cursor = cursor.past(position, stamp)
        entries.append(FeedEntry(cursor, stream_id, name, kind, sound, texts.get(position, {})))
    return entries


def _is_intact(content: bytes, added: int, checksum: int | None) -> bool:
    """A checksum finds damage in a tenth of the time that the chain takes.

    What an upgrade has put into the feed has none, and is a stream from its first event on.
    """
    if checksum is not None:
        return zlib.crc32(content) == checksum
    reading = read_lines(content.split(b"\n"))
    return not reading.flaws and len(reading.events) == added


def _new_stamp() -> str:
    return new_id()[:8]
