"""Finding, reading and writing streams, each in its own transaction or all in one unit of work.

The primary key settles races: only one writer can insert a stream's next `seq`.
"""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, TypeAlias
from urllib.parse import quote

import msgspec
import sqlalchemy as sa

from inuit.base.refusal import Missing
from inuit.base.text import normalise_name
from inuit.log.chain import (
    Sealed,
    count_texts,
    digest_of,
    head_of,
    is_name,
    line_of,
    new_id,
    personal_values,
    require_room,
    without,
)
from inuit.log.reading import Reading, hash_in, read_lines
from inuit.log.sql import feed, listings, tables
from inuit.log.sql.database import Taken, Transaction
from inuit.log.sql.opening import StoreDatabase
from inuit.log.sql.upkeep import FORGET_BACKUP
from inuit.log.streams import WITHDRAWN, Listing, Receipt, StreamHead, StreamVersion, free_name

_streams, _origins = tables.streams.c, tables.origins.c

_NAME = sa.select(_streams.name).where(_streams.id == sa.bindparam("id"))
_DROP_ORIGINS = tables.origins.delete().where(
    sa.or_(_origins.id == sa.bindparam("id"), _origins.path == sa.bindparam("path"))
)
_NEW_ORIGIN = tables.origins.insert()
_ANY_ERASED = sa.select(sa.exists(tables.erased.select()))
_IS_HELD = sa.select(sa.exists().where(tables.personal.c.digest == sa.bindparam("digest")))
_MENTIONING = (
    sa.select(_streams.id)
    .join(tables.listings)
    .where(tables.listings.c.kind == sa.bindparam("kind"))
    .where(tables.listings.c.details.like(sa.bindparam("pattern")))
    .order_by(_streams.key)
)


Begin: TypeAlias = Callable[[], AbstractContextManager[Transaction]]
"""Begins a transaction of its own, or a savepoint within a unit of work."""
_MEASURE_EVERY, _LONG_LINE = 1000, 1000
"""A stream's size is checked after this many lines, and at any line of more bytes than this."""
_events, _personal = tables.events.c, tables.personal.c
_STREAM = sa.bindparam("stream", type_=sa.Integer)
_KEY = sa.select(_streams.key).where(_streams.name == sa.bindparam("name"))
_LINES = sa.select(_events.line).where(_events.stream == _STREAM).order_by(_events.seq)
_LINE = sa.select(_events.line).where(_events.stream == _STREAM, _events.seq == sa.bindparam("seq"))
_LENGTH = sa.select(sa.func.max(_events.seq)).where(_events.stream == _STREAM)
_VALUES = sa.select(_personal.seq, _personal.key, _personal.salt, _personal.text).where(
    _personal.stream == _STREAM
)
_COUNT_VALUES = sa.select(sa.func.count()).where(_personal.stream == _STREAM)
_ERASED = sa.select(tables.erased).where(tables.erased.c.digest == sa.bindparam("digest"))
_RECEIPTS = tables.receipts.select().where(tables.receipts.c.stream == _STREAM)
_NEW_STREAM = (
    tables.streams.insert()
    .values(id=sa.bindparam("id"), name=sa.bindparam("name"))
    .returning(_streams.key)
)
_NEW_VALUES = tables.personal.insert()
_HOLDERS = sa.select(_personal.stream).where(_personal.digest == sa.bindparam("digest"))
_DELETE_VALUES = tables.personal.delete().where(_personal.digest == sa.bindparam("digest"))
_VERSIONS = sa.select(
    _streams.id,
    _streams.name,
    sa.select(sa.func.max(_events.seq)).where(_events.stream == _streams.key).scalar_subquery(),
    sa.select(sa.func.count()).select_from(tables.erased).scalar_subquery(),
)
_ITS_EVENTS = sa.select(_events.line).where(_events.stream == _streams.key)
_LAST_LINE = _ITS_EVENTS.order_by(_events.seq.desc()).suffix_with("LIMIT 1").scalar_subquery()
_HEADS = _VERSIONS.add_columns(_LAST_LINE, tables.listings.c.state).join_from(
    tables.streams, tables.listings
)
_BY_ID_OR_NAME = _VERSIONS.where(
    sa.or_(_streams.id == sa.bindparam("id"), _streams.name == sa.bindparam("name"))
)
_ALL_ERASED = tables.erased.select()
_RENAME = (
    tables.streams.update()
    .values(name=sa.bindparam("new"))
    .where(_streams.name == sa.bindparam("old"))
)


class SqlStream:
    """The stream of one name in a store.

    Of two writers only one can insert the next `seq`: the primary key decides, without a lock.
    """

    def __init__(self, database: StoreDatabase, begin: Begin, name: str) -> None:
        self._database, self._begin = database, begin
        self.label = name
        self._key: int | None = None
        self._seen: tuple[str, Listing | None] = ("", None)
        """Remembered from the last read or write, so that an append needs no extra queries."""

    def exists(self) -> bool:
        """Whether the store has a stream of this name."""
        with self._begin() as run:
            return self._find(run) is not None

    def read(self) -> Reading:
        """All its events, verified, with the personal values that have not been erased."""
        with self._begin() as run:
            if (key := self._find(run)) is None:
                raise Missing("not-in-store", name=self.label, store=self._database.label)
            lines = [line.encode() for (line,) in run.rows(_LINES, key)]
            values = run.rows(_VALUES, key)
        reading = read_lines(_with_values(lines, values))
        self._seen = (head_of(reading.events), None)
        return reading

    def extend(
        self, known: Sequence[Sealed], new: Sequence[Sealed], listing: Listing, write_id: str = ""
    ) -> bool:
        """Add all of `new` in one transaction if the stream holds just `known`."""
        self._database.make()
        try:
            with self._begin() as run:
                key = self._find(run) if known else run.value(_NEW_STREAM, listing.id, self.label)
                if key is None or (known and not self._holds(run, key, known[-1])):
                    return False
                if count_texts(new) and not self._may_add_texts(run, key, known):
                    return False
                lines = [line_of(without(event)) for event in new]
                _require_room(known, new, lines)
                rows = zip(new, lines, strict=True)
                run.insert(
                    tables.events, [(key, event["seq"], line.decode()) for event, line in rows]
                )
                if write_id:
                    run.insert(tables.receipts, [(key, write_id, len(known), len(new))])
                self._add_values(run, key, new)
                steps = [feed.put(key, len(known), lines)]
                if self._seen != (head_of(known), listing):
                    steps.append(listings.put(self._database.dialect, key, listing))
                run.together(*steps)
        except Taken:
            return False
        self._key, self._seen = key, (head_of(new), listing)
        return True

    def withdraw(self, write_id: str) -> None:
        """Take a write's id. If the write is being stored just then, the primary key decides."""
        with suppress(Taken), self._begin() as run:
            run.insert(tables.receipts, [(self._find(run), write_id, *WITHDRAWN)])

    def receipts(self) -> dict[str, Receipt]:
        """The receipt of each write that had an id."""
        with self._begin() as run:
            rows = run.rows(_RECEIPTS, self._find(run))
        return {write_id: Receipt(after, added) for _, write_id, after, added in rows}

    def relist(self, length: int, listing: Listing) -> bool:
        """Set the listing made from the first events. Returns False if there are more by now."""
        with self._begin() as run:
            key = run.value(_KEY, self.label)
            # Writing first takes the lock, so that no append slips in unseen after the count.
            run.together(listings.put(self._database.dialect, key, listing))
            return bool(run.value(_LENGTH, key) == length)

    def _find(self, run: Transaction) -> int | None:
        if self._key is None:
            self._key = run.value(_KEY, self.label)
        return self._key

    def _holds(self, run: Transaction, key: int, event: Sealed) -> bool:
        # Behind a pooler a restore cannot see an idle writer, and may have cut the stream short.
        if event["hash"] == self._seen[0] and not self._database.dialect.pooled:
            return True
        line = run.value(_LINE, key, event["seq"])
        return line is not None and hash_in(line) == event["hash"]

    def _may_add_texts(self, run: Transaction, key: int, known: Sequence[Sealed]) -> bool:
        """Wait for any erasure, keep out the next, and see that `known` is not from before one."""
        run.command(self._database.dialect.hold_erasures)
        return not known or run.value(_COUNT_VALUES, key) >= count_texts(known)

    def _add_values(self, run: Transaction, stream: int, events: Sequence[Sealed]) -> None:
        rows = [
            (
                stream,
                event["seq"],
                key,
                digest_of(value),
                value["salt"],
                value["text"],
                normalise_name(value["text"]) if is_name(key) else None,
            )
            for event, key, value in personal_values(events)
            if not isinstance(value, str)
        ]
        if kept := [row for row in rows if not _was_erased(run, row[3])]:
            run.each(_NEW_VALUES, kept)


class SqlStreams:
    """Keeps the promises of `Streams`. `begin` decides which transaction each statement is in."""

    def __init__(self, database: StoreDatabase, begin: Begin) -> None:
        self.database, self._begin = database, begin

    def stream(self, name: str) -> SqlStream:
        """The stream of that name, which need not exist yet."""
        return SqlStream(self.database, self._begin, name)

    def name_of(self, stream_id: str) -> str | None:
        """The name of the stream with that id, if there is one."""
        with self._begin() as run:
            name: str | None = run.value(_NAME, stream_id)
        return name

    def version(self, id_or_name: str) -> StreamVersion | None:
        """The version of the stream with that id, or else with that name."""
        with self._begin() as run:
            found = [
                StreamVersion(*row) for row in run.rows(_BY_ID_OR_NAME, id_or_name, id_or_name)
            ]
        return min(found, key=lambda version: version.id != id_or_name, default=None)

    def versions(self, ids: Collection[str]) -> dict[str, StreamVersion]:
        """The versions of the streams with these ids."""
        with self._begin() as run:
            return {row[0]: StreamVersion(*row) for row in run.rows_among(_VERSIONS, ids)}

    def heads(self, ids: Collection[str]) -> dict[str, StreamHead]:
        """The heads of the streams with these ids."""
        with self._begin() as run:
            return {
                version[0]: StreamHead(StreamVersion(*version), hash_in(line) or "", state)
                for *version, line, state in run.rows_among(_HEADS, ids)
            }

    def erased(self) -> set[str]:
        """The digests of all that was erased here."""
        with self._begin() as run:
            return {digest for (digest,) in run.rows(_ALL_ERASED)}

    def held_among(self, digests: Collection[str]) -> set[str]:
        """Those of the digests whose values some stream holds."""
        with self._begin() as run:
            return {digest for digest in digests if run.value(_IS_HELD, digest)}

    def has_erasures(self) -> bool:
        """Whether anything was ever erased here."""
        with self._begin() as run:
            return bool(run.value(_ANY_ERASED))

    def hold_erasures(self, *, alone: bool) -> None:
        """Let no erasure run until this unit of work ends; if `alone`, no other writer of texts."""
        dialect = self.database.dialect
        with self._begin() as run:
            run.command(dialect.begin_erasing if alone else dialect.hold_erasures)

    def erase(self, digests: Collection[str], names: Mapping[str, str] = {}) -> dict[str, str]:
        """Forget these personal values in every stream, and never keep them again.

        Streams get the new `names` too, numbered if they are taken. Returns those.
        """
        rows, renamed = [(digest,) for digest in digests], {}
        with self._begin() as run:
            held = {digest: keys for digest in digests if (keys := run.rows(_HOLDERS, digest))}
            touched = {key for keys in held.values() for (key,) in keys}
            self._note_unscrubbed(run, held)
            run.each(_DELETE_VALUES, rows)
            run.each(self.database.insert_new(tables.erased), rows)
            for name, wanted in names.items():
                touched.update(key for (key,) in run.rows(_KEY, name))
                renamed[name] = free_name(SqlStreams(self.database, run.savepoint), wanted)
                run.each(_RENAME, [(renamed[name], name)])
                self._note_unscrubbed(run, [new_id()])
            for key in sorted(touched):
                run.together(feed.put(key))
        return renamed

    def forget_path(self, path: Path) -> None:
        """Forget for good that a file was handed in, or that a backup was made there."""
        self.forget_origin(path)
        with self._begin() as run:
            run.each(FORGET_BACKUP, [(os.fspath(path),)])
            self._note_unscrubbed(run, [new_id()])

    def mentioning(self, kind: str, stream_id: str) -> list[str]:
        """The ids of the streams of some kind whose listing refers to that stream."""
        with self._begin() as run:
            return [row[0] for row in run.rows(_MENTIONING, kind, f"%{stream_id}%")]

    def set_origin(self, stream_id: str, path: Path) -> None:
        """Note the one file of which a stream is a copy."""
        row = [(stream_id, quote(os.fsencode(path)))]
        with self._begin() as run:
            run.each(_DROP_ORIGINS, row)
            run.each(_NEW_ORIGIN, row)

    def forget_origin(self, path: Path) -> None:
        """Let a file be the origin of no stream."""
        with self._begin() as run:
            run.each(_DROP_ORIGINS, [("", quote(os.fsencode(path)))])

    def _note_unscrubbed(self, run: Transaction, digests: Collection[str]) -> None:
        run.each(self.database.insert_new(tables.unscrubbed), [(digest,) for digest in digests])


def _require_room(known: Sequence[Sealed], new: Sequence[Sealed], lines: Sequence[bytes]) -> None:
    """Refuse a stream too large for a file, leaving room for what is added between checks."""
    passes_a_mark = len(known) // _MEASURE_EVERY < (len(known) + len(new)) // _MEASURE_EVERY
    if passes_a_mark or count_texts(new) or max(map(len, lines)) > _LONG_LINE:
        require_room(len(msgspec.json.encode([*known, *new])) + _MEASURE_EVERY * _LONG_LINE)


def _with_values(lines: list[bytes], values: Iterable[Sequence[Any]]) -> list[bytes]:
    """Put each personal value back in the place of its digest; the chain then vouches for it."""
    opened: dict[int, Sealed] = {}
    for seq, key, salt, text in values:
        try:
            event = opened[seq] if seq in opened else msgspec.json.decode(lines[seq - 1])
            event["personal"][key] = {"salt": salt, "text": text}
        except (ValueError, LookupError, TypeError, RecursionError):
            continue  # The line is missing or damaged, which reading it reports.
        opened[seq] = event
    for seq, event in opened.items():
        lines[seq - 1] = msgspec.json.encode(event)
    return lines


def _was_erased(run: Transaction, digest: str) -> bool:
    """Whether the value with this digest was erased, and so must never be kept again."""
    return run.value(_ERASED, digest) is not None
