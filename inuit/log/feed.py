"""The feed: every change to a store's streams, and a reader's place among those.

A writer draws the next position for its change just before it commits. On PostgreSQL commits then
arrive out of order, and some never do. So a cursor has the highest position that was read and the
gaps below it, and the reader looks into those again until no writer is left who could fill them.
That way a reader waits for no writer, no writer for another, and reading writes nothing.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self, TypeAlias

from inuit.base.refusal import WrongCall

Gap: TypeAlias = tuple[int, int]
"""The first and the last of some positions that were not there yet."""

LONGEST_CURSOR = 60_000
_POSITION = "[1-9][0-9]{0,17}"
_CURSOR = re.compile(rf"({_POSITION})\.([0-9a-f]{{8}})((?:\.{_POSITION}-{_POSITION})*)")


class Cursor(NamedTuple):
    """What a reader has had: every change up to `position`, except for those in the `gaps`."""

    position: int = 0
    stamp: str = ""
    """That of the change at `position`. In any other store or history, that change has another."""
    gaps: Sequence[Gap] = ()

    @classmethod
    def read(cls, text: str | None) -> Self:
        """The cursor that a text stands for. None is the beginning."""
        if text is None:
            return cls()
        if not isinstance(text, str):
            raise TypeError(f"A cursor is a text, or None, not a {type(text).__name__}.")
        if len(text) <= LONGEST_CURSOR and (found := _CURSOR.fullmatch(text)):
            ends = [int(end) for end in re.findall("[0-9]+", found[3])]
            position, gaps = int(found[1]), list(zip(ends[::2], ends[1::2], strict=True))
            nexts = [*ends[2::2], position]
            if all(first <= last < to for (first, last), to in zip(gaps, nexts, strict=False)):
                return cls(position, found[2], gaps)
        raise WrongCall("not-a-cursor")

    def past(self, position: int, stamp: str) -> "Cursor":
        """This cursor after one more change."""
        if position == self.position + 1:
            return Cursor(position, stamp, self.gaps)
        if position > self.position:
            return Cursor(position, stamp, [*self.gaps, (self.position + 1, position - 1)])
        halves = (
            half
            for first, last in self.gaps
            for half in ((first, min(last, position - 1)), (max(first, position + 1), last))
        )
        return self._replace(gaps=[(first, last) for first, last in halves if first <= last])

    def __str__(self) -> str:
        text = f"{self.position}.{self.stamp}"
        for first, last in self.gaps:
            text += f".{first}-{last}"
        return text


class FeedEntry(NamedTuple):
    """One write to a stream, or one erasure in it, with the stream's present name and kind."""

    cursor: Cursor
    """The place of a reader who has had this entry."""
    id: str
    name: str
    kind: str
    lines: bytes | None
    """The new events, with digests for their texts. None if they are damaged."""
    texts: Mapping[str, str]
    """The text for each of those digests, unless it was erased."""

    @property
    def is_erasure(self) -> bool:
        """An erasure adds no events."""
        return self.lines == b""
