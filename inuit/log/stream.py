"""What every stream promises, wherever it is kept."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from inuit.log.chain import Sealed
from inuit.log.reading import Reading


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
