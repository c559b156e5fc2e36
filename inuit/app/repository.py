"""The one write path: load a record, let its decider decide, and append with the consequences."""

from __future__ import annotations

import contextlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from inuit.app.locator import RecordLocator, is_stored, store_name_from
from inuit.base.models import Event
from inuit.base.refusal import Conflict, Forbidden, Refusal, Unavailable, WrongCall
from inuit.base.text import tidy
from inuit.game.shown import would_disguise
from inuit.log.chain import Sealed, head_of, length_at, says_the_same, texts_of
from inuit.log.reading import Reading
from inuit.log.streams import (
    WITHDRAWN,
    Listing,
    Receipt,
    StoredStream,
    Stream,
    Streams,
    StreamStore,
    StreamVersion,
    free_name,
)

_TRIES = 100
_MOST_WITHDRAWALS = 1000
"""They add no event, so the limit on a record's size does not hold them."""


_ROOM = 400


class RecordCache:
    """Saves reading a record again while its version is unchanged."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, tuple[StreamVersion, Any]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, version: StreamVersion) -> object:
        """The record at that version or later, if it is kept."""
        kept, record = self._kept.get(version.id, (version, None))
        return (
            record if kept.erasures == version.erasures and kept.length >= version.length else None
        )

    def put(self, version: StreamVersion, record: Any) -> None:
        """Keep a record that was read at that version or later."""
        with self._lock:
            self._kept[version.id] = (version._replace(length=len(record.events)), record)
            self._kept.move_to_end(version.id)
            if len(self._kept) > _ROOM:
                self._kept.popitem(last=False)

    def copy(self) -> RecordCache:
        """A cache for a unit of work, which must keep what it has not committed to itself."""
        copy = RecordCache()
        with self._lock:
            copy._kept = self._kept.copy()
        return copy

    def advance(self, before: object, after: Any) -> None:
        """After a write, cache `after` in place of `before`, if `before` is the cached record."""
        if (kept := self._kept.get(after.id)) and kept[1] is before:
            self.put(kept[0], after)


class Record(Protocol):
    """A game or a tournament, as its projector gives it."""

    events: Sequence[Sealed]

    @property
    def id(self) -> str:
        """What a store knows it by."""

    @property
    def listing(self) -> Listing:
        """Its row in a store's lists."""


R = TypeVar("R", bound=Record)


class RecordType(NamedTuple, Generic[R]):
    """How one kind of record is projected."""

    state: type[R]
    read: Callable[[Reading, str], R]
    project: Callable[[Sequence[Sealed]], R]
    evolve: Callable[[R, Sequence[Any]], R]
    decides_again: bool
    """Whether a command that names no head is decided again if another writer appends first."""


class RecordRef(NamedTuple, Generic[R]):
    """A record as a writer sees it."""

    kind: RecordType[R]
    stream: Stream
    known: R | None = None
    """The record, if it has been read already."""
    head: str | None = None
    """The head that the writer expects, if that may not be the latest."""
    seen_as: Callable[[R], R] | None = None
    """Disguises the record before the decider sees it, so that no refusal gives a name away."""
    write_id: str | None = None
    """The id that a client gave its write. It goes with a `head`, and only to a store."""


class Change(NamedTuple, Generic[R]):
    """A record before and after a write. `before` is None if the write created it."""

    stream: Stream
    before: R | None
    after: R

    @property
    def added(self) -> int:
        """How many events the write stands for."""
        return len(self.after.events) - (len(self.before.events) if self.before else 0)

    @property
    def has_consequences(self) -> bool:
        """Whether it may concern other records, as a tournament's or a finished game's may."""
        listings = (record.listing for record in (self.after, self.before) if record)
        return any(row.kind == "tournament" or row.state != "playing" for row in listings)


Consequences: TypeAlias = Callable[["Repository", Sequence[Change[Any]]], object]
"""Writes what follows from some changes, given the unit of work that is about to commit them."""


class Repository:
    """Loads and appends to games and tournaments. Nothing else appends to a stream."""

    def __init__(
        self,
        locator: RecordLocator,
        within: Streams | None = None,
        consequences: Consequences | None = None,
    ) -> None:
        self.locator, self._within, self._cache = locator, within, RecordCache()
        self._consequences = consequences
        self._uncommitted: list[Change[Any]] = []
        self._on_commit: list[Callable[[Repository], object]] = []

    @property
    def store(self) -> StreamStore:
        """The store, which is opened on first use."""
        return self.locator.store

    @property
    def streams(self) -> Streams:
        """The store's streams, or those of the unit of work if this repository is in one."""
        return self._within or self.store

    def load(self, ref: RecordRef[R]) -> R:
        """The record, read unless it is known."""
        return ref.known or ref.kind.read(ref.stream.read(), ref.stream.label)

    def load_at_head(self, ref: RecordRef[R]) -> R:
        """The record as it was at the head that `ref` expects."""
        latest = self.load(ref)
        length = length_at(latest.events, ref.head) if ref.head else len(latest.events)
        if length is None:
            raise Conflict("head-moved")
        return latest if length == len(latest.events) else ref.kind.project(latest.events[:length])

    def cached_ref(self, kind: RecordType[R], version: StreamVersion) -> RecordRef[R]:
        """A stored record at that version or later. It is read only if it is not in the cache."""
        ref = RecordRef(kind, self.streams.stream(version.name))
        if not isinstance(record := self._cache.get(version), kind.state):
            self._cache.put(version, record := self.load(ref))
        return RecordRef(kind, ref.stream, record)

    def execute(self, ref: RecordRef[R], decide: Callable[[R], Sequence[Event]]) -> Change[R]:
        """Load a record, and append the events that `decide` gives for it.

        If another writer has since appended the same events, this counts as a retry and succeeds
        without adding anything. Any other write in between is a conflict. A write with an id is
        a retry of itself alone, whatever head it names.
        """
        if ref.write_id:
            return self._execute_by_id(ref, decide)
        if ref.kind.decides_again and ref.head is None:
            for _ in range(_TRIES):
                with contextlib.suppress(Conflict):
                    return self._execute_once(ref, decide)
                ref = ref._replace(known=None)
        return self._execute_once(ref, decide)

    def receipts(self, ref: RecordRef[R]) -> dict[str, Receipt]:
        """What became of each write to a stored record that had an id."""
        return self._in_store(ref).receipts()

    def change_by(self, ref: RecordRef[R], write_id: str) -> Change[R] | None:
        """The change that a write made, if it is stored."""
        after, added = self.receipts(ref).get(write_id, WITHDRAWN)
        if not added:
            return None
        events, project = self.load(ref._replace(known=None)).events, ref.kind.project
        return Change(ref.stream, project(events[:after]), project(events[: after + added]))

    def withdraw(self, ref: RecordRef[R], write_id: str) -> None:
        """Refuse a write from now on, which may still be on its way. One that is stored stays."""
        if list(self.receipts(ref).values()).count(WITHDRAWN) >= _MOST_WITHDRAWALS:
            raise Forbidden("not-allowed")
        self._in_store(ref).withdraw(write_id)

    def save(
        self, ref: RecordRef[R], record: R, is_retry: Callable[[R], bool] | None = None
    ) -> Change[R]:
        """Store a record that is sealed already: a new one, or a longer copy of the stored one.

        A new record has a new id on each try, so only `is_retry` can tell that it is there already.
        """
        if not ref.stream.exists():
            return self._append(ref, None, record)
        reading, label = ref.stream.read(), ref.stream.label
        if head_of(reading.events) == head_of(record.events) and not reading.flaws:
            return Change(ref.stream, record, record)
        try:
            stored = ref.kind.read(reading, label)
        except WrongCall:  # It is another kind of record.
            if is_retry:
                raise
            stored = None
        if stored is None or not (stored.id == record.id or (is_retry and is_retry(stored))):
            raise WrongCall("already-exists").at(source=label)
        if stored.id == record.id and _is_longer_copy(record, stored, label):
            # An import brings only an outline, and the consequences depend on all of it.
            is_whole = isinstance(record, ref.kind.state)
            return self._append(
                ref, stored, record if is_whole else ref.kind.project(record.events)
            )
        return Change(ref.stream, stored, stored)

    def save_by_id(self, kind: RecordType[R], record: R, wanted_name: str) -> Change[R]:
        """Save a record in the store, under the name it has there or one like `wanted_name`."""
        for _ in range(_TRIES):
            name = self.streams.name_of(record.id)
            stream = self.streams.stream(
                name or free_name(self.streams, store_name_from(wanted_name))
            )
            try:
                return self.save(RecordRef(kind, stream), record)
            except Refusal as refusal:
                lost_name = not name and refusal.code in ("already-exists", "stored-already")
                if not (lost_name or isinstance(refusal, Conflict)):
                    raise
        raise Conflict("head-moved")

    @contextlib.contextmanager
    def unit_of_work(self) -> Iterator[Repository]:
        """A repository whose writes are committed with their consequences, or not at all."""
        with self.store.unit_of_work() as streams:
            work = Repository(self.locator, streams)
            work._cache = self._cache.copy()
            yield work
            changes = [change for change in work._uncommitted if change.has_consequences]
            if changes and self._consequences:
                self._consequences(work, changes)
        for change in work._uncommitted:
            self._cache.advance(change.before, change.after)
        for action in work._on_commit:
            action(self)

    def on_commit(self, action: Callable[[Repository], object]) -> None:
        """Do something once this unit of work is durable, with the repository outside it."""
        self._on_commit.append(action)

    def enlist(self, ref: RecordRef[R]) -> RecordRef[R]:
        """Rebind a stored record that was found earlier, so its writes join this unit of work."""
        return ref._replace(stream=self.streams.stream(ref.stream.label))

    def close(self) -> None:
        """Close the store, if it was opened."""
        self.locator.close()

    def _execute_by_id(
        self, ref: RecordRef[R], decide: Callable[[R], Sequence[Event]]
    ) -> Change[R]:
        """Append at the latest head; or if that fails, see whether this write is stored already.

        A retry is decided again where its first try was. Only the same events show that the id
        has not been given to another write, whose content would be lost.
        """
        try:
            latest = self.load(ref)
            if head_of(latest.events) != ref.head:
                raise Conflict("head-moved")
            return self._execute_once(ref._replace(known=latest), decide)
        except Refusal:
            if (receipt := self.receipts(ref).get(str(ref.write_id))) is None:
                raise
        if receipt.added:
            latest = self.load(ref._replace(known=None))
            head = head_of(latest.events[: receipt.after])
            with contextlib.suppress(Conflict):
                return self._execute_once(
                    ref._replace(known=latest, head=head, write_id=None), decide
                )
        raise WrongCall("write-id-taken")

    def _execute_once(self, ref: RecordRef[R], decide: Callable[[R], Sequence[Event]]) -> Change[R]:
        latest = self.load(ref)
        before = self.load_at_head(ref._replace(known=latest)) if ref.head else latest
        try:
            events = decide(ref.seen_as(before) if ref.seen_as else before)
        except Refusal as refusal:
            if before is latest or isinstance(refusal, Unavailable):
                raise
            # The refusal is about a stale state: another writer has appended since that head.
            raise Conflict("head-moved") from None
        if not events:
            return Change(ref.stream, before, before)
        return self._append(ref, before, ref.kind.evolve(before, events))

    def _append(self, ref: RecordRef[R], before: R | None, after: R) -> Change[R]:
        if not (self._consequences and Change(ref.stream, before, after).has_consequences):
            return self._extend(ref, before, after)
        if is_stored(ref.stream):
            with self.unit_of_work() as work:
                # This keeps out an amendment, which writes the other way round and would deadlock.
                work.streams.hold_erasures(alone=False)
                return work._extend(work.enlist(ref), before, after)
        self._consequences(self, [change := self._extend(ref, before, after)])
        return change

    def _extend(self, ref: RecordRef[R], before: R | None, after: R) -> Change[R]:
        known = before.events if before else []
        new = after.events[len(known) :]
        if ref.write_id:
            if not self._in_store(ref).extend(known, new, after.listing, ref.write_id):
                raise Conflict("head-moved")
        elif not ref.stream.extend(known, new, after.listing):
            if not ref.stream.exists():
                raise WrongCall("stored-already", name=self.streams.name_of(after.id))
            after = ref.kind.project(_first_try(ref.stream, known, new))
        self._cache.advance(before, after)
        change = Change(ref.stream, before, after)
        if self._within:
            self._uncommitted.append(change)
        return change

    def _in_store(self, ref: RecordRef[R]) -> StoredStream:
        return self.streams.stream(ref.stream.label)


def is_repeat(
    ref: RecordRef[R], record: R, decide: Callable[[R], Sequence[Event]], reason: str
) -> bool:
    """Whether a record's last event is the very correction that `decide` is about to make.

    A command that is typed again after a crash names no head, so only this can tell a retry.
    """
    *earlier, last = record.events
    if ref.head is None and texts_of(last).get("reason") == tidy(reason):
        with contextlib.suppress(Refusal):
            before = ref.kind.project(earlier)
            again = ref.kind.evolve(before, decide(before)).events[len(earlier) :]
            return len(again) == 1 and says_the_same(again[0], last)
    return False


def _first_try(stream: Stream, known: Sequence[Sealed], new: Sequence[Sealed]) -> list[Sealed]:
    """The stored events as an earlier try at appending `new` left them. Raises if none did."""
    stored = stream.read().sound(stream.label)[: len(known) + len(new)]
    since = stored[len(known) :]
    same_start = head_of(stored[: len(known)]) == head_of(known)
    if same_start and len(since) == len(new) and all(map(says_the_same, since, new)):
        return stored
    refusal = Conflict("head-moved") if known else WrongCall("already-exists")
    raise refusal.at(source=stream.label)


def _is_longer_copy(copy: Record, stored: Record, name: str) -> bool:
    """Whether a copy has more events than are stored. A copy that diverges is refused."""
    for ours, theirs in zip(stored.events, copy.events, strict=False):
        if ours["hash"] != theirs["hash"]:
            refusal = Refusal("diverged", name=name, seq=ours["seq"]).at(seq=ours["seq"])
            is_day = stored.listing.kind == "tournament"
            raise refusal.hint("rank-the-copy" if is_day else "compare-games")
    if would_disguise(copy.events, stored.events):
        raise Refusal("copy-hides-names", name=name)
    return len(copy.events) > len(stored.events)
