"""Folds the entries that count through the rules, and keeps every position and broken rule."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, cast

from inuit.game.entry import Entry
from inuit.game.events import GameStarted, ResultDeclared
from inuit.models import Event
from inuit.refusal import Illegal, Impossible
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

    def steps(self) -> Iterator[Step]:
        """Each event of play in the entry."""
        position = self.before
        impossible = {it.place for it in self.breaches if isinstance(it.refusal, Impossible)}
        for place, event in enumerate(self.entry.events):
            if type(event) in engine.RULES and place not in impossible:
                before, position = position, engine.apply(position, event, engine.overlook)
                yield Step(self.entry.seqs[place], event, before, position)


def project(entries: Sequence[Entry], settled: Sequence[Stage] = ()) -> list[Stage]:
    """A stage for each entry, going on from those that are `settled` already.

    A broken rule is noted and the event stands; an impossible event is noted and left out. So the
    fold always reaches the end, and an audit can list every fault.
    """
    stages, rules = list(settled), engine.RULES
    setup = cast("GameStarted", entries[0].events[0])
    position = (
        stages[-1].after
        if stages
        else Position.before_start(setup.ruleset, setup.seats, setup.engine)
    )
    turn = stages[-1].turn if stages else 0
    fouls: list[Illegal] = []
    foul = fouls.append
    for entry in entries[len(stages) :]:
        before = position
        breaches: list[Breach] = []
        for place, event in enumerate(entry.events):
            if (rule := rules.get(type(event))) is None:
                continue
            met = position
            try:
                position = rule(position, event, foul)
            except Impossible as refusal:
                fouls[:] = [refusal]
            if fouls:
                breaches += [Breach(it, place, event, met) for it in fouls]
                fouls.clear()
        if entry.kind == "turn":
            turn += 1
        elif entry.kind == "result":
            breaches += _check_result(entry, stages, position)
        stages.append(Stage(entry, turn, before, position, breaches))
    return stages


def _check_result(entry: Entry, earlier: Sequence[Stage], position: Position) -> list[Breach]:
    declared = cast("ResultDeclared", entry.events[0])
    seats = [score.seat for score in declared.scores]
    if any(stage.entry.kind == "result" for stage in reversed(earlier)):
        refusal = Impossible("second-result")
    elif max(seats) >= len(position.figures):
        refusal = Impossible("no-such-seat", seat=max(seats))
    elif len(set(seats)) < len(seats):
        refusal = Impossible("seen-twice")
    elif position.in_turn:
        refusal = Impossible("turn-unfinished")
    else:
        return []
    return [Breach(refusal, 0, declared, position)]
