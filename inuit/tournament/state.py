"""What a tournament's events add up to: its entrants, and the tables of each round."""

from __future__ import annotations

from typing import NamedTuple

from inuit.tournament.events import GameTied, Presence, SlipEntered


class Entrant(NamedTuple):
    """A child in a tournament. A text that was erased, or never given, is None."""

    number: int
    given_name: str | None
    class_number: int | None
    class_label: str | None
    group_number: int | None
    group_label: str | None
    presence: Presence = "present"
    pin: int | None = None
    former_names: tuple[str | None, ...] = ()

    @property
    def name(self) -> str:
        """The name, or a stand-in if it was erased."""
        return self.given_name or f"Entrant {self.number}"

    @property
    def group(self) -> str | None:
        """The age group, or a stand-in if its label was erased."""
        return self.group_label or (f"Group {self.group_number}" if self.group_number else None)


class Table(NamedTuple):
    """One table of one round. It may have a slip, a recorded game, or both."""

    number: int
    seats: tuple[int, ...]
    game: str | None = None
    slip: SlipEntered | None = None
    record: GameTied | None = None
    overruled: bool = False
    """Whether the slip was corrected after the record was tied."""

    @property
    def result(self) -> SlipEntered | GameTied | None:
        """The result that counts: the record's, unless the organiser overruled it."""
        return self.slip if self.overruled else self.record or self.slip

    @property
    def kind(self) -> str | None:
        """Where the result that counts comes from: `record` or `slip`."""
        return "record" if isinstance(self.result, GameTied) else "slip" if self.result else None

    @property
    def disputed(self) -> bool:
        """Whether the slip and the record disagree."""
        return bool(self.slip and self.record and self.slip.points != self.record.points)

    @property
    def in_play(self) -> bool:
        """Whether it is too late to change who sits here."""
        return bool(self.game or self.result)


class Round(NamedTuple):
    """`resting` are those who asked to sit this round out, and `seatings` counts its seatings."""

    number: int
    tables: tuple[Table, ...]
    final: bool
    resting: frozenset[int]
    seatings: int

    @property
    def missing(self) -> list[int]:
        """The tables that have no result yet."""
        return [table.number for table in self.tables if table.result is None]
