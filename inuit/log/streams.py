"""What every stream promises, and every store of named streams, wherever they are kept."""

from collections.abc import Collection, Iterator, MutableMapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from inuit.log.chain import Sealed
from inuit.log.reading import Reading

ERASED_NAME = "erased"
"""The new name, numbered if need be, of a stream that was named after someone now erased."""
SIGN_OF_LIFE = 1
"""A service looks into its store at least once in this many seconds, so a restore can see it."""


class Listing(NamedTuple):
    """A stream's row in a store's lists. It is a projection: the events alone give it again."""

    id: str
    kind: str
    state: str
    day: str
    """The day that the record states; or else the time of its first event, in UTC."""
    details: dict[str, Any]
    texts_seq: int = 1
    """The event that holds the names and title that count. They stay there, to be erased once."""
    texts_prefix: str = ""


class Stream(Protocol):
    """A chain of events that can be read and added to."""

    @property
    def label(self) -> str:
        """What to call the stream in a message."""

    def exists(self) -> bool:
        """Whether it holds anything yet."""

    def read(self) -> Reading:
        """All its events, verified."""

    def extend(self, known: Sequence[Sealed], new: Sequence[Sealed], listing: Listing) -> bool:
        """Add all of `new` durably if the stream holds just `known`.

        Returns False, having added nothing, if another writer appended first. The same goes if
        `new` has texts and some in `known` were erased since, because the new may be their copies.
        """


class Receipt(NamedTuple):
    """What became of a write with an id: it `added` so many events `after` so many."""

    after: int
    added: int


WITHDRAWN = Receipt(0, 0)


class StoredStream(Stream, Protocol):
    """A stream in a store, which also knows the ids that clients gave their writes."""

    def extend(
        self, known: Sequence[Sealed], new: Sequence[Sealed], listing: Listing, write_id: str = ""
    ) -> bool:
        """As any stream does. With a `write_id`, it also returns False if that has a receipt."""

    def withdraw(self, write_id: str) -> None:
        """See to it that a write is never stored, unless it is stored already."""

    def receipts(self) -> dict[str, Receipt]:
        """The receipt of each write that had an id."""


class StreamVersion(NamedTuple):
    """While a stream's version is the same, so is all that reading it gives."""

    id: str
    name: str
    length: int
    erasures: int


class StreamHead(NamedTuple):
    """How far a stream has got: its version, its last hash, and the state in its listing."""

    version: StreamVersion
    hash: str
    state: str


class Listed(NamedTuple):
    """A stream in a list, with the names and title that count."""

    name: str
    listing: Listing
    texts: dict[str, str]


class Filter(NamedTuple):
    """Which streams to list. Days are inclusive."""

    kind: str
    person: str | None = None
    state: str | None = None
    since: str | None = None
    until: str | None = None
    also: Collection[str] = ()
    """The ids of streams that count as the `person`'s, whatever their texts and their kind."""
    other_kind: str | None = None
    """A second kind to list."""


class ErasedTextInBackup(NamedTuple):
    """What names an erased person in those parts of a backup that the store never held."""

    digests: set[str]
    stream_names: set[str]
    may_be_more: bool
    """Whether those parts have other texts too, in which nobody could be followed."""


class Streams(Protocol):
    """What a writer needs of a store. A unit of work offers the same within one commit."""

    def stream(self, name: str) -> StoredStream:
        """The stream of that name, which need not exist yet."""

    def name_of(self, stream_id: str) -> str | None:
        """The name of the stream with that id, if there is one."""

    def version(self, id_or_name: str) -> StreamVersion | None:
        """The version of the stream with that id, or else with that name."""

    def versions(self, ids: Collection[str]) -> dict[str, StreamVersion]:
        """The versions of the streams with these ids."""

    def heads(self, ids: Collection[str]) -> dict[str, StreamHead]:
        """The heads of the streams with these ids."""

    def erased(self) -> set[str]:
        """The digests of all that was erased here."""

    def held_among(self, digests: Collection[str]) -> set[str]:
        """Those of the digests whose values some stream holds."""

    def has_erasures(self) -> bool:
        """Whether anything was ever erased here."""

    def hold_erasures(self, *, alone: bool) -> None:
        """Let no erasure run until this unit of work ends; if `alone`, no other writer of texts."""

    def erase(self, digests: Collection[str]) -> object:
        """Forget these personal values in every stream, and never keep them again."""

    def mentioning(self, kind: str, stream_id: str) -> list[str]:
        """The ids of the streams of some kind whose listing has that text, oldest first."""

    def set_origin(self, stream_id: str, path: Path) -> None:
        """Note the one file of which a stream is a copy. A file is the origin of one stream."""

    def forget_origin(self, path: Path) -> None:
        """Let a file be the origin of no stream."""


class StreamStore(Streams, Protocol):
    """A store, in SQL or in memory."""

    @property
    def label(self) -> str:
        """What to call the store in a message."""

    @property
    def rulesets(self) -> MutableMapping[str, str]:
        """Texts that are kept beside the streams, under keys. What they say is up to `app`."""

    def unit_of_work(self) -> AbstractContextManager[Streams]:
        """Writes that are committed together at the end, or on an exception not at all."""

    def names(self) -> Iterator[str]:
        """The name of every stream, oldest first."""

    def first_hashes(self, ids: Collection[str]) -> dict[str, str | None]:
        """The first hash of each stream with one of these ids, by its name."""

    def origins(self, ids: Collection[str] | None = None) -> dict[str, Path]:
        """The origin of each of these streams, or of all, that has one."""

    def listed(self, wanted: Filter, limit: int | None = None, offset: int = 0) -> list[Listed]:
        """The streams that pass a filter, newest first."""

    def keep_secret(self, commitment: str, secret: str) -> None:
        """Keep a secret under its commitment."""

    def secret(self, commitment: str) -> str | None:
        """The secret for a commitment, if this store has it."""


def free_name(streams: Streams, wanted_name: str) -> str:
    """That name, or with a number added if it is taken."""

    def numbered(number: int) -> str:
        return f"{wanted_name}-{number}" if number > 1 else wanted_name

    # Doubling, then halving, keeps this quick when thousands of files have one name.
    low, high = 0, 1
    while streams.stream(numbered(high)).exists():
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if streams.stream(numbered(middle)).exists() else (low, middle)
    return numbered(high)
