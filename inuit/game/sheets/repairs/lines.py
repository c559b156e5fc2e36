"""A sheet's lines as the search plays them: read once, and then judged by the rules alone."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from inuit.base.models import Event
from inuit.base.refusal import Illegal, Impossible, Refusal
from inuit.game.events import ResultDeclared, RulingMade
from inuit.game.findings import faults_among
from inuit.game.result import check_scores
from inuit.game.sheets.lines import facts_in
from inuit.game.sheets.statements import Statement
from inuit.game.sheets.table import read_start, read_table_line
from inuit.game.sheets.turns import TurnLine, read_turn
from inuit.rules import engine
from inuit.rules.events import HoleFished
from inuit.rules.fishing import keep
from inuit.rules.position import Foul, Position


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """A turn as it was `typed`, which anyone may have played; or else its `facts`."""

    statement: Statement
    facts: Sequence[Event] = ()
    typed: TurnLine | None = None
    number: int | None = None
    """The turn that it says it is."""
    ruled: bool = False
    _played_from: dict[tuple[int, int], list[Event]] = field(default_factory=dict)

    @property
    def is_turn(self) -> bool:
        """Whether it is a turn."""
        return self.statement.key == "turn"

    def events(self, position: Position) -> Sequence[Event]:
        """What it says, without remarks."""
        if self.typed is None:
            return self.facts
        key = position.seat, position.here
        if key not in self._played_from:
            self._played_from[key] = facts_in(self.typed.events(position))
        return self._played_from[key]

    def saying(self, facts: Sequence[Event]) -> "Line":
        """The same line with other facts."""
        return Line(self.statement, facts, None, self.number, self.ruled)


def read_line(statement: Statement, names: Sequence[str], start: Position) -> Line:
    """One line of the game that begins with `start`."""
    if statement.key == "turn":
        typed = read_turn(statement.text, names, start.rules)
        number = None if typed.number is None else typed.number - statement.offset
        return Line(statement, (), replace(typed, number=None), number, bool(typed.remarks.ruling))
    if statement.key == "start":
        events = read_start(statement.text, names, start.board)
    else:
        events = read_table_line(statement, names, start.board)
    return Line(statement, facts_in(events), ruled=RulingMade in map(type, events))


def readable(
    statements: Iterable[Statement], names: Sequence[str], start: Position
) -> Iterator[Line]:
    """The lines before the first that cannot be read."""
    with contextlib.suppress(Refusal):
        for statement in statements:
            yield read_line(statement, names, start)


def play(
    line: Line, before: Position, shift: int = 0, excuse: Foul | None = None
) -> Position | None:
    """The position after a line, or None if it is refused. It may be `shift` turns past its number.

    An `excuse` may let any broken rule pass, by not raising it.
    """
    if line.number is not None and line.number + shift != before.turn + 1:
        return None
    events = line.events(before)
    if isinstance(events[0], ResultDeclared):
        return None if faults_among(check_scores(events[0].scores, before, "????")) else before
    position, rules = before.copy(), engine.RULES
    foul = engine.overlook if line.ruled else excuse or engine.forbid
    try:
        for event in events:
            try:
                rules[type(event)](position, event, foul)
            except Impossible as refusal:
                (excuse or engine.forbid)(refusal)
                if isinstance(event, HoleFished) and event.catch:
                    keep(position, event.catch)
    except Illegal:
        return None
    return position


def steps(line: Line, position: Position) -> Iterator[tuple[Event, Position]]:
    """Each event of a line with the position that it meets, whether or not it is legal there."""
    for event in line.events(position):
        yield event, position
        if type(event) in engine.RULES:
            with contextlib.suppress(Impossible):
                position = engine.apply(position, event, engine.overlook)


def on_the_table(position: Position) -> tuple[object, ...]:
    """All that one turn hands on to the next, other than whose turn it is."""
    return position.figures, position.tubs, position.open, position.frozen, position.melting
