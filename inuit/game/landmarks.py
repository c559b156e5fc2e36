"""What a history keeps besides its entries: its corrections, forks and dealings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from inuit.game.entry import Entry
from inuit.game.events import (
    Commitment,
    GameForked,
)


class Mend(NamedTuple):
    """One edit of a correction, with the entry before and after it."""

    turn: int
    old: Entry | None
    new: Entry | None


class Correction(NamedTuple):
    """A correction as it took effect."""

    seq: int
    reason: str | None
    by: str | None
    mends: tuple[Mend, ...]


class Fork(NamedTuple):
    """A fork, with the turns that its parent had."""

    seq: int
    event: GameForked
    parent_turns: Sequence[Entry]


@dataclass(frozen=True)
class Dealing:
    """A stretch of the record in which the program rolls: all that follows event `since`."""

    since: int
    dice: Commitment
    same_as: Fork | None = None
    revealed: tuple[int, str, Sequence[Entry]] | None = None
    """The `seq` of the reveal, the secret, and the entries that counted then."""
