"""What the projector makes of an entry: the positions around it, and the rules that it broke."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from inuit.base.models import Event
from inuit.base.refusal import Illegal, Impossible
from inuit.game.entry import Entry
from inuit.rules import engine
from inuit.rules.position import Position


class Breach(NamedTuple):
    """A broken rule, with the event that broke it and the position that it met."""

    refusal: Illegal
    place: int
    """Which of its entry's events it is."""
    event: Event
    position: Position


class Step(NamedTuple):
    """One event of play, between its two positions."""

    seq: int
    event: Event
    before: Position
    after: Position


class Stage(NamedTuple):
    """An entry between its two positions."""

    entry: Entry
    turn: int
    """The entry's own number if it is a turn, and else that of the turn before it."""
    before: Position
    after: Position
    breaches: Sequence[Breach]

    @property
    def faults(self) -> list[Breach]:
        """The breaches that no ruling covers."""
        ruled = self.entry.ruled
        return [it for it in self.breaches if not ruled or isinstance(it.refusal, Impossible)]

    @property
    def seat(self) -> int | None:
        """Whose turn this is, or who leaves."""
        return getattr(self.entry.events[0], "seat", None)

    def played(self) -> Iterable[tuple[int, Event]]:
        """Each event with its `seq`, except those that were impossible and so were left out."""
        numbered = zip(self.entry.seqs, self.entry.events, strict=True)
        if not self.breaches:
            return numbered
        impossible = {it.place for it in self.breaches if isinstance(it.refusal, Impossible)}
        return [it for place, it in enumerate(numbered) if place not in impossible]

    def steps(self) -> Iterator[Step]:
        """Each event of play in the entry."""
        position = self.before
        for seq, event in self.played():
            if type(event) in engine.RULES:
                before, position = position, engine.apply(position, event, engine.overlook)
                yield Step(seq, event, before, position)
