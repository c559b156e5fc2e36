"""A stream in a store."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

import orjson
import sqlalchemy as sa

from inuit.log import tables
from inuit.log.chain import Sealed, digest_of, is_name, line_of, personal_values, without
from inuit.log.reading import Reading, read_lines
from inuit.log.stream import Listing
from inuit.refusal import Missing
from inuit.text import fold

if TYPE_CHECKING:
    from inuit.log.store import Store

_events, _personal = tables.events.c, tables.personal.c
_KEY = sa.select(tables.streams.c.key).where(tables.streams.c.name == sa.bindparam("name"))
_LINES = (
    sa.select(_events.line)
    .where(_events.stream == sa.bindparam("stream"), _events.seq > sa.bindparam("after"))
    .order_by(_events.seq)
)
_LINE = sa.select(_events.line).where(
    _events.stream == sa.bindparam("stream"), _events.seq == sa.bindparam("seq")
)
_VALUES = sa.select(_personal.seq, _personal.key, _personal.salt, _personal.text).where(
    _personal.stream == sa.bindparam("stream"), _personal.seq > sa.bindparam("after")
)


class SqlStream:
    """The stream of one name in a store.

    Of two writers only one can insert the next `seq`: the primary key decides, without a lock.
    """

    def __init__(self, store: Store, name: str) -> None:
        self.store = store
        self.label = name
        self._key: int | None = None
        self._seen: str | None = None
        """The hash of an event that this stream is known to hold, which saves looking it up."""

    def exists(self) -> bool:
        """Whether the store has a stream of this name."""
        with self.store.database.connect() as connection:
            return self._find(connection) is not None

    def read(self) -> Reading:
        """All its events, verified, with the personal values that have not been erased."""
        with self.store.database.connect() as connection:
            if (key := self._find(connection)) is None:
                raise Missing("not-in-store", name=self.label, store=self.store.label)
            where = {"stream": key, "after": 0}
            lines = list(connection.scalars(_LINES, where))
            values = connection.execute(_VALUES, where).all()
        reading = read_lines(_with_values(lines, values))
        self._seen = reading.events[-1]["hash"] if reading.events else None
        return reading

    def extend(self, known: Sequence[Sealed], new: Sequence[Sealed], listing: Listing) -> bool:
        """Add all of `new` in one transaction if the stream holds just `known`."""
        try:
            with self.store.database.connect() as connection:
                key = self._find(connection) if known else self._create(connection, listing.id)
                if key is None or (known and not self._holds(connection, key, known[-1])):
                    return False
                rows = [(key, it["seq"], line_of(without(it)).decode()) for it in new]
                self.store.add_events(connection, rows)
                _add_values(connection, key, new)
                self.store.put_listing(connection, key, listing)
        except sa.exc.IntegrityError:
            return False
        self._key, self._seen = key, new[-1]["hash"]
        return True

    def erase(self, digests: Collection[str]) -> None:
        """Erase these values here and in every fork or copy that the store holds."""
        self.store.erase(digests)

    def _find(self, connection: sa.Connection) -> int | None:
        if self._key is None:
            self._key = connection.scalar(_KEY, {"name": self.label})
        return self._key

    def _create(self, connection: sa.Connection, stream_id: str) -> int | None:
        created = connection.execute(tables.streams.insert(), {"id": stream_id, "name": self.label})
        return created.inserted_primary_key[0] if created.inserted_primary_key else None

    def _holds(self, connection: sa.Connection, key: int, event: Sealed) -> bool:
        if event["hash"] == self._seen:
            return True
        line = connection.scalar(_LINE, {"stream": key, "seq": event["seq"]})
        return line is not None and orjson.loads(line)["hash"] == event["hash"]


def _with_values(lines: list[str], values: Iterable[Sequence[Any]]) -> list[str]:
    """Put each personal value back in the place of its digest; the chain then vouches for it."""
    opened: dict[int, Sealed] = {}
    for seq, key, salt, text in values:
        try:
            event = opened[seq] if seq in opened else orjson.loads(lines[seq - 1])
            event["personal"][key] = {"salt": salt, "text": text}
        except (ValueError, LookupError, TypeError):
            continue  # The line is missing or damaged, which reading it reports.
        opened[seq] = event
    for seq, event in opened.items():
        lines[seq - 1] = orjson.dumps(event).decode()
    return lines


def _add_values(connection: sa.Connection, stream: int, events: Sequence[Sealed]) -> None:
    rows = [
        {
            "stream": stream,
            "seq": event["seq"],
            "key": key,
            "digest": digest_of(value),
            "name": fold(value["text"]) if is_name(key) else None,
            **value,
        }
        for event, key, value in personal_values(events)
        if not isinstance(value, str)
    ]
    if rows:
        gone = erased_among(connection, [str(row["digest"]) for row in rows])
        if kept := [row for row in rows if row["digest"] not in gone]:
            connection.execute(tables.personal.insert(), kept)


def erased_among(connection: sa.Connection, digests: Sequence[str]) -> set[str]:
    """Those of the digests whose values were erased, and so must never be kept again."""
    column = tables.erased.c.digest
    batches = (digests[start : start + 500] for start in range(0, len(digests), 500))
    return {
        it
        for batch in batches
        for it in connection.scalars(sa.select(column).where(column.in_(batch)))
    }
