"""A game cut into the moments that can be stepped through, for the terminal and the page alike."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from inuit.base.budget import checkpoint
from inuit.game.annotations import Anchor
from inuit.game.stages import Stage, Step
from inuit.rules import engine
from inuit.rules.actions import ACTIONS, VERBS
from inuit.rules.board import Hole, Holes
from inuit.rules.events import Action, DiceRolled, FigureWalked
from inuit.rules.position import Position
from inuit.views import narration

_ONE_QUESTION = re.compile(r"[^.!?]+\?")


class Frame(NamedTuple):
    """One moment. Each entry ends with a `whole` frame, which tells all of it in one sentence."""

    kind: Literal["roll", "action", "whole"]
    stage: Stage
    position: Position
    sentence: str
    steps: Sequence[Step] = ()
    """The actions that the sentence tells of."""

    @property
    def anchor(self) -> Anchor | None:
        """What a teacher's drawing or question names this moment by. A single action has none."""
        return None if self.kind == "action" else Anchor(self.stage.entry.ref, self.kind == "roll")

    @property
    def allowed(self) -> dict[str, Holes]:
        """After a roll, what the turn may begin with."""
        return engine.options(self.position) if self.kind == "roll" else {}

    @property
    def touched(self) -> list[Hole]:
        """The holes that those actions name."""
        return [self.position.board.find(it.hole) for it in self._actions]

    @property
    def touched_floes(self) -> Holes:
        """The floes that those actions melt or refreeze."""
        board = self.position.board
        on_floes = (it.hole for it in self._actions if ACTIONS[VERBS[type(it)]].on_a_floe)
        return board.whole_floes(board.find_all(on_floes))

    @property
    def walks(self) -> list[list[Hole]]:
        """Each walk, from where it began. Of one known only by its end, that is all there is."""
        find = self.position.board.find
        return [
            [step.before.here, *map(find, step.event.via), find(step.event.hole)]
            for step in self.steps
            if isinstance(step.event, FigureWalked)
        ]

    @property
    def _actions(self) -> list[Action]:
        return [step.event for step in self.steps if isinstance(step.event, Action)]


def asked_ahead(stage: Stage) -> list[str]:
    """A turn's notes that are to be read before its move: each is one question, and no more.

    One that names a hole may tell what was done, and waits like any other note.
    """
    holes = stage.after.board.numbers.keys()
    notes = stage.entry.notes if stage.entry.roll else []
    questions = filter(_ONE_QUESTION.fullmatch, notes)
    return [it for it in questions if holes.isdisjoint(re.findall(r"\w+", it.lower()))]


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
