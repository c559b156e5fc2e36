"""A game cut into the moments that can be stepped through, for the terminal and the page alike."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from inuit.budget import checkpoint
from inuit.game.stages import Stage, Step
from inuit.rules import engine
from inuit.rules.board import Hole, Holes
from inuit.rules.events import Action, DiceRolled, FigureWalked
from inuit.rules.position import Position
from inuit.views import narration


class Frame(NamedTuple):
    """One moment. Each entry ends with a `whole` frame, which tells all of it in one sentence."""

    kind: Literal["roll", "action", "whole"]
    stage: Stage
    position: Position
    sentence: str
    steps: Sequence[Step] = ()
    """The actions that the sentence tells of."""

    @property
    def allowed(self) -> dict[str, Holes]:
        """After a roll, what the turn may begin with."""
        return engine.options(self.position) if self.kind == "roll" else {}

    @property
    def touched(self) -> list[Hole]:
        """The holes that those actions name."""
        return [
            self.position.board.find(step.event.hole)
            for step in self.steps
            if isinstance(step.event, Action)
        ]

    @property
    def walks(self) -> list[list[Hole]]:
        """Each walk, from where it began. Of one known only by its end, that is all there is."""
        find = self.position.board.find
        return [
            [step.before.here, *map(find, step.event.via), find(step.event.hole)]
            for step in self.steps
            if isinstance(step.event, FigureWalked)
        ]


def frames_of(
    stages: Sequence[Stage], names: Sequence[str], *, brief: bool = False
) -> Iterator[Frame]:
    """Every frame of these stages. `brief` sentences leave out the roll, where dice show it."""
    tell = narration.tell_briefly if brief else narration.tell
    for stage in stages:
        checkpoint()
        actions = []
        for step in stage.steps():
            if isinstance(step.event, DiceRolled):
                yield Frame("roll", stage, step.after, narration.tell_step(step, names))
            elif isinstance(step.event, Action):
                actions.append(step)
                yield Frame("action", stage, step.after, narration.tell_step(step, names), [step])
        yield Frame("whole", stage, stage.after, tell(stage, names), actions)
