"""What every stream promises, wherever it is kept."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Protocol

from inuit.log.chain import Sealed, says_the_same
from inuit.log.reading import Reading
from inuit.refusal import Conflict, WrongCall


class Listing(NamedTuple):
    """A stream's row in a store's lists. It is a projection: the events alone give it again."""

    id: str
    kind: str
    state: str
    day: str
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
        """Add all of `new` durably if the stream holds just `known`; else add nothing."""

    def erase(self, digests: Collection[str]) -> None:
        """Put these digests in the place of the personal values that they stand for."""


def append(
    stream: Stream, known: Sequence[Sealed], new: Sequence[Sealed], listing: Listing
) -> Sequence[Sealed]:
    """Add events after the head of `known`, and return them as they are stored.

    If the events after that head already say the same, this is a retry and adds nothing.
    """
    if stream.extend(known, new, listing):
        return new
    stored = stream.read().sound(stream.label)
    same_start = not known or [event["hash"] for event in stored[len(known) - 1 : len(known)]] == [
        known[-1]["hash"]
    ]
    since = stored[len(known) : len(known) + len(new)]
    if same_start and len(since) == len(new) and all(map(says_the_same, since, new)):
        return since
    refusal = Conflict("head-moved") if known else WrongCall("already-exists")
    raise refusal.at(source=stream.label)
