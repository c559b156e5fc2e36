"""A store in memory, for where there is neither a disk nor SQL."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from inuit.base.clock import local_day
from inuit.base.refusal import Missing
from inuit.base.text import normalise_name
from inuit.log.chain import (
    Sealed,
    count_texts,
    digest_of,
    head_of,
    is_name,
    personal_values,
    texts_of,
    without,
)
from inuit.log.reading import Reading
from inuit.log.streams import (
    WITHDRAWN,
    Filter,
    Listed,
    Listing,
    Receipt,
    StreamHead,
    StreamVersion,
)


class _Kept(NamedTuple):
    events: Sequence[Sealed]
    listing: Listing


class MemoryStore:
    """Keeps the promises of `StreamStore` for as long as it lives."""

    label = "memory"

    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}
        self._erased: set[str] = set()
        self._origins: dict[str, Path] = {}
        self.receipts: dict[str, dict[str, Receipt]] = {}
        self.secrets: dict[str, str] = {}
        self._lock = threading.RLock()
        self.rulesets: dict[str, str] = {}

    def stream(self, name: str) -> MemoryStream:
        """The stream of that name, which need not exist yet."""
        return MemoryStream(self, name)

    def name_of(self, stream_id: str) -> str | None:
        """The name of the stream with that id, if there is one."""
        return next(
            (name for name, kept in self._kept.items() if kept.listing.id == stream_id), None
        )

    def erased(self) -> set[str]:
        """The digests of all that was erased here."""
        return set(self._erased)

    def held_among(self, digests: Collection[str]) -> set[str]:
        """Those of the digests whose values some stream holds."""
        values = (
            value for kept in self._kept.values() for _, _, value in personal_values(kept.events)
        )
        return {digest_of(value) for value in values if not isinstance(value, str)}.intersection(
            digests
        )

    def has_erasures(self) -> bool:
        """Whether anything was ever erased here."""
        return bool(self._erased)

    def hold_erasures(self, *, alone: bool) -> None:
        """A unit of work has the store to itself already."""

    def erase(self, digests: Collection[str]) -> None:
        """Erase these values in every stream."""
        with self._lock:
            self._erased = self._erased.union(digests)
            for name, kept in self._kept.items():
                self._put(name, *kept)

    def remove(self, name: str) -> None:
        """Take a stream out. Only a store in memory can, as nothing there is anyone else's."""
        self._kept = {other: kept for other, kept in self._kept.items() if other != name}
        self.receipts.pop(name, None)

    def set_origin(self, stream_id: str, path: Path) -> None:
        """Note the one file of which a stream is a copy."""
        self.forget_origin(path)
        self._origins = self._origins | {stream_id: path}

    def forget_origin(self, path: Path) -> None:
        """Let a file be the origin of no stream."""
        self._origins = {other: its for other, its in self._origins.items() if its != path}

    @contextlib.contextmanager
    def unit_of_work(self) -> Iterator[MemoryStore]:
        """Writes that stay together, or on an exception not at all."""
        with self._lock:
            # A write replaces these and never changes them in place, so they need no copy.
            before = self._kept, self._origins, self._erased, self.receipts
            try:
                yield self
            except BaseException:
                self._kept, self._origins, self._erased, self.receipts = before
                raise

    def names(self) -> Iterator[str]:
        """The name of every stream, oldest first."""
        return iter(self._kept)

    def version(self, id_or_name: str) -> StreamVersion | None:
        """The version of the stream with that id, or else with that name."""
        name = self.name_of(id_or_name) or id_or_name
        return self._head(name).version if name in self._kept else None

    def versions(self, ids: Collection[str]) -> dict[str, StreamVersion]:
        """The versions of the streams with these ids."""
        return {stream_id: head.version for stream_id, head in self.heads(ids).items()}

    def heads(self, ids: Collection[str]) -> dict[str, StreamHead]:
        """The heads of the streams with these ids."""
        return {
            head.version.id: head for head in map(self._head, self._kept) if head.version.id in ids
        }

    def first_hashes(self, ids: Collection[str]) -> dict[str, str | None]:
        """The first hash of each stream with one of these ids, by its name."""
        kept = self._kept.items()
        return {name: stream.events[0]["hash"] for name, stream in kept if stream.listing.id in ids}

    def origins(self, ids: Collection[str] | None = None) -> dict[str, Path]:
        """The origin of each of these streams, or of all, that has one."""
        return {
            stream_id: path
            for stream_id, path in self._origins.items()
            if ids is None or stream_id in ids
        }

    def listed(self, wanted: Filter, limit: int | None = None, offset: int = 0) -> list[Listed]:
        """The streams that pass a filter, newest first."""
        rows = map(self._listed, reversed(self._kept))
        return [row for row in rows if _passes(row, wanted)][offset:][:limit]

    def mentioning(self, kind: str, stream_id: str) -> list[str]:
        """The ids of the streams of some kind whose listing refers to that stream."""
        listings = (kept.listing for kept in self._kept.values())
        return [
            listing.id
            for listing in listings
            if listing.kind == kind and stream_id in str(listing.details)
        ]

    def keep_secret(self, commitment: str, secret: str) -> None:
        """Keep a secret under its commitment."""
        self.secrets[commitment] = secret

    def secret(self, commitment: str) -> str | None:
        """The secret for a commitment, if this store has it."""
        return self.secrets.get(commitment)

    def _head(self, name: str) -> StreamHead:
        events, listing = self._kept[name]
        version = StreamVersion(listing.id, name, len(events), len(self._erased))
        return StreamHead(version, head_of(events), listing.state)

    def _listed(self, name: str) -> Listed:
        events, listing = self._kept[name]
        texts, prefix = texts_of(events[listing.texts_seq - 1]).items(), listing.texts_prefix
        own = {
            key.removeprefix(prefix): text for key, text in texts if text and key.startswith(prefix)
        }
        return Listed(name, listing, own)

    def _put(self, name: str, events: Sequence[Sealed], listing: Listing) -> None:
        kept = [without(event, self._erased) for event in events]
        self._kept = self._kept | {name: _Kept(kept, listing)}


class MemoryStream:
    """The stream of one name in a `MemoryStore`."""

    def __init__(self, store: MemoryStore, name: str) -> None:
        self._store, self.label = store, name

    def exists(self) -> bool:
        """Whether it holds anything yet."""
        return self.label in self._store._kept

    def read(self) -> Reading:
        """All its events."""
        if not self.exists():
            raise Missing("not-in-store", name=self.label, store=self._store.label)
        events = list(self._store._kept[self.label].events)
        return Reading(events, range(1, len(events) + 1))

    def extend(
        self, known: Sequence[Sealed], new: Sequence[Sealed], listing: Listing, write_id: str = ""
    ) -> bool:
        """Add all of `new` if the stream holds just `known`, and no other stream has its id."""
        with self._store._lock:
            held = self.read().events if self.exists() else []
            if head_of(held) != head_of(known) or (not held and self._store.name_of(listing.id)):
                return False
            if count_texts(new) and count_texts(held) < count_texts(known):
                return False
            if write_id and not self._take(write_id, Receipt(len(known), len(new))):
                return False
            self._store._put(self.label, [*held, *new], listing)
        return True

    def withdraw(self, write_id: str) -> None:
        """Take a write's id, unless the write has taken it."""
        with self._store._lock:
            self._take(write_id, WITHDRAWN)

    def receipts(self) -> dict[str, Receipt]:
        """The receipt of each write that had an id."""
        return self._store.receipts.get(self.label, {})

    def _take(self, write_id: str, receipt: Receipt) -> bool:
        if is_free := write_id not in self.receipts():
            own = self.receipts() | {write_id: receipt}
            self._store.receipts = self._store.receipts | {self.label: own}
        return is_free


def _passes(row: Listed, wanted: Filter) -> bool:
    listing, day = row.listing, local_day(row.listing.day)
    people = {normalise_name(text) for key, text in row.texts.items() if is_name(key)}
    return (
        (listing.kind in (wanted.kind, wanted.other_kind) or listing.id in wanted.also)
        and wanted.state in (None, listing.state)
        and (wanted.since or day) <= day <= (wanted.until or day)
        and (
            not wanted.person
            or normalise_name(wanted.person) in people
            or listing.id in wanted.also
        )
    )
