"""A game: its sealed events, the history that they make, and every position."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from inuit.base.models import Event
from inuit.base.refusal import WrongCall
from inuit.game.entry import Stage
from inuit.game.events import GameStarted
from inuit.game.history import History
from inuit.log.chain import Sealed, head_of
from inuit.log.streams import Listing
from inuit.rules.position import Position
from inuit.rules.ruleset import Ruleset


class Game:
    """The state that the projector gives. It never changes: more events give another."""

    def __init__(self, events: Sequence[Sealed], history: History, stages: list[Stage]) -> None:
        self.events = events
        self.history = history
        self.stages = stages
        self.foreseen: tuple[Sequence[Event], History, list[Stage]] | None = None
        """The projector's note of the events that were last tried out, and what they gave."""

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

    @property
    def setup_corrected(self) -> bool:
        """Whether a correction has replaced the set-up, and so perhaps players or rules."""
        return self.history.entries[0].corrected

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

    def between(self, first: int | None, last: int | None) -> list[Stage]:
        """The stages from one turn up to another. None is the start, or the end."""
        if first:
            self.turn(first)
        return [stage for stage in self.up_to(last) if stage.turn >= (first or 0)]

    def stages_known(self, seen: int) -> int:
        """How many of the first stages are as someone knows them who has seen so many events."""
        history = self.history
        changes = [history.annotations.seq, *(correction.seq for correction in history.corrections)]
        if max(*changes, 0, *(fork.seq for fork in history.forks)) > seen:
            return 0
        touched = (at for at, stage in enumerate(self.stages) if stage.entry.seqs[-1] > seen)
        return next(touched, len(self.stages))

    def position_after(self, turn: int | None) -> Position:
        """The position after that turn; 0 is the start, and None the latest."""
        return self.up_to(turn)[-1].after

    def final_stages(self) -> list[Stage]:
        """The stage that `position_after` takes for turn 0, 1, 2 and so on."""
        return list({stage.turn: stage for stage in self.stages}.values())

    @property
    def listing(self) -> Listing:
        """The game's row in a store's list."""
        position = self.position
        state = "stopped" if position.stopped else "finished" if position.end else "playing"
        day = self.history.setup.date or self.events[0]["at"]
        details = {"turns": position.turn, "points": position.points}
        kind = "fork" if self.history.forks else "game"
        return Listing(self.id, kind, state, day, details, *self.history.setup_texts)


def names_in(setup: GameStarted) -> tuple[str, ...]:
    """The names of a set-up, with a stand-in for each that was erased."""
    return names_among(setup.personal, setup.seats)


def names_among(texts: Mapping[str, str | None], seats: int) -> tuple[str, ...]:
    """The names among a set-up's texts, with a stand-in for each that is not there."""
    given = [texts.get(f"name.{seat}") for seat in range(seats)]
    names = []
    for seat, name in enumerate(given):
        stand_in = f"Player {seat + 1}"
        while stand_in in given:
            stand_in += "*"
        names.append(name or stand_in)
    return tuple(names)
