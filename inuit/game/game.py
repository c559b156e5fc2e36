"""A game: its sealed events, the history that they make, and every position."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

from inuit.game.dice.dealer import verify
from inuit.game.events import CODEC, GameStarted
from inuit.game.faults import describe
from inuit.game.history import History
from inuit.game.projector import Stage, project
from inuit.log.chain import Sealed, head_of, seal
from inuit.log.codec import draft_of
from inuit.log.reading import Reading
from inuit.log.stream import Listing, Stream
from inuit.models import Event
from inuit.refusal import Refusal, WrongCall
from inuit.rules.position import Position
from inuit.rules.ruleset import Ruleset


class Game:
    """A game never changes: adding events to it gives another."""

    def __init__(self, events: Sequence[Sealed], history: History, stages: list[Stage]) -> None:
        self.events = events
        self.history = history
        self.stages = stages

    @classmethod
    def begin(cls, setup: GameStarted) -> Game:
        """A game of which nothing but the set-up is known."""
        history = History(setup)
        return cls(seal([], [draft_of(setup)]), history, project(history.entries))

    @classmethod
    def fold(
        cls, events: Sequence[Sealed], report: Callable[[Refusal], None] | None = None
    ) -> Game:
        """The game in these events, legal or not.

        An event that makes no sense is refused, with its `seq` as the line. If there is a `report`
        it is told instead, and the event is left out.
        """
        read = CODEC.read
        try:
            history = History(read(events[0]))
        except Refusal as refusal:
            if events[0]["type"].startswith("tournament"):
                raise WrongCall("is-a-tournament") from None
            raise refusal.at(line=events[0]["seq"]) from None
        take = history.take
        for sealed in events[1:]:
            try:
                take(read(sealed), sealed["seq"])
            except Refusal as refusal:
                if report is None:
                    raise refusal.at(line=sealed["seq"]) from None
                report(refusal.at(line=sealed["seq"]))
        return cls(events, history, project(history.entries))

    @classmethod
    def read(cls, stream: Stream, *, legal: bool = True) -> Game:
        """The game in a stream. A damaged record is refused, and by default an illegal one."""
        return cls.of(stream.read(), stream.label, legal=legal)

    @classmethod
    def of(cls, reading: Reading, source: str, *, legal: bool = True) -> Game:
        """The game in what was read from `source`."""
        if reading.flaws and reading.events:
            reading.flaws[0].hint("see-audit")
        elif reading.flaws and source.lower().endswith(".zip"):
            raise WrongCall("is-an-archive").at(source=source)
        events = reading.sound(source)
        try:
            game = cls.fold(events)
            if legal:
                game.require_legal()
                for dealing in game.history.dealings:
                    if faults := verify(dealing):
                        raise faults[0]
        except Refusal as refusal:
            if seq := refusal.place.line:
                refusal.place = refusal.place._replace(line=reading.lines[seq - 1])
            raise refusal.at(source=source) from None
        return game

    def then(self, *events: Event) -> Game:
        """This game with more events, provided that they are legal."""
        history = self.history.copy()
        for seq, event in enumerate(events, len(self.events) + 1):
            history.take(event, seq)
        stages = project(history.entries, self.stages[: history.unchanged])
        sealed = seal(self.events, [draft_of(event) for event in events])
        game = Game([*self.events, *sealed], history, stages)
        try:
            game.require_legal(since=history.unchanged)
        except Refusal as refusal:
            refusal.place = refusal.place._replace(line=None)
            raise
        return game

    def as_of(self, seq: int) -> Game:
        """The game as it stood when its record had that many events."""
        if not 1 <= seq <= len(self.events):
            raise WrongCall("no-such-event", seq=seq, events=len(self.events))
        return Game.fold(self.events[:seq])

    def require_legal(self, since: int = 0) -> None:
        """Refuse the first broken rule that no ruling covers."""
        for stage in self.stages[since:]:
            if stage.breaches and (faults := stage.faults):
                raise describe(faults[0], stage, self.names)

    @property
    def id(self) -> str:
        """The id of the last fork, or else of the first event."""
        return self.history.id

    @property
    def head(self) -> str:
        """The last hash, which stands for the whole record."""
        return head_of(self.events)

    @property
    def rules(self) -> Ruleset:
        """The ruleset that the game is played under."""
        return self.history.setup.ruleset

    @property
    def title(self) -> str | None:
        """The title, if it has one."""
        return self.history.setup.personal.get("title")

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The players in seat order. One whose name was erased is "Player 1" and so on."""
        return names_in(self.history.setup)

    @property
    def position(self) -> Position:
        """The latest position, which may be in mid-turn."""
        return self.stages[-1].after

    @property
    def points(self) -> tuple[int, ...]:
        """Each player's points, in seat order."""
        return self.position.points

    @property
    def declared(self) -> bool:
        """Whether the table has declared a result."""
        return any(stage.entry.kind == "result" for stage in reversed(self.stages))

    @cached_property
    def turns(self) -> list[Stage]:
        """The stages that are turns. The last may be unfinished."""
        return [stage for stage in self.stages if stage.entry.kind == "turn"]

    def turn(self, number: int) -> Stage:
        """That turn, counted from 1."""
        if not 1 <= number <= len(self.turns):
            raise WrongCall("no-such-turn", turn=number, turns=len(self.turns))
        return self.turns[number - 1]

    def up_to(self, turn: int | None) -> list[Stage]:
        """The stages up to that turn, with any sighting, stop or result before the next."""
        if turn is None:
            return self.stages
        if turn != 0:
            self.turn(turn)
        return [stage for stage in self.stages if stage.turn <= turn]

    def position_after(self, turn: int | None) -> Position:
        """The position after that turn; 0 is the start, and None the latest."""
        return self.up_to(turn)[-1].after

    @property
    def listing(self) -> Listing:
        """The game's row in a store's list."""
        position = self.position
        state = "stopped" if position.stopped else "finished" if position.end else "playing"
        day = self.history.setup.date or self.events[0]["at"][:10]
        details = {"turns": position.turn, "points": position.points}
        return Listing(self.id, "game", state, day, details, *self.history.setup_texts)


def names_in(setup: GameStarted) -> tuple[str, ...]:
    """The names of a set-up, with a stand-in for each that was erased."""
    given = [setup.personal.get(f"name.{seat}") for seat in range(setup.seats)]
    names = []
    for seat, name in enumerate(given):
        stand_in = f"Player {seat + 1}"
        while stand_in in given:
            stand_in += "*"
        names.append(name or stand_in)
    return tuple(names)
