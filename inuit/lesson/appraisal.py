"""What a lesson keeps of a review. It holds no words, so it can be told in any language."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from inuit.analysis.estimates import Estimate
from inuit.analysis.review import KeyTurn, Part, Review
from inuit.analysis.second_opinion import Alternative
from inuit.game.game import Game
from inuit.models import Count, Model
from inuit.rules.actions import ACTIONS, VERBS
from inuit.rules.board import HoleName
from inuit.rules.events import HoleFished, Seat

Share = Annotated[float, Field(ge=-2, le=2)]
Verb = Annotated[str, Field(pattern=f"^({'|'.join(ACTIONS)})$")]


class AppraisedTurn(Model):
    """A turn that mattered: by how much, give or take, and the choice that was better."""

    turn: Count
    seat: Seat
    cause: Part
    change: tuple[Share, Share]
    better: tuple[tuple[Verb, HoleName], ...] | None
    gain: tuple[Share, Share] = (0.0, 0.0)

    @classmethod
    def of(cls, key: KeyTurn) -> AppraisedTurn:
        """The verdict on a key turn."""
        known = cls(
            turn=key.turn, seat=key.seat, cause=key.cause, change=(*key.change,), better=None
        )
        if key.better is None:
            return known
        plan = tuple((VERBS[type(it)], it.hole) for it in key.better.actions)
        return known.model_copy(update={"better": plan, "gain": (*key.better.gain,)})

    @property
    def key_turn(self) -> KeyTurn:
        """The same as a review has it."""
        actions = [
            HoleFished(hole=hole, catch=None) if verb == "fish" else ACTIONS[verb].event(hole=hole)
            for verb, hole in self.better or ()
        ]
        better = None if self.better is None else Alternative(actions, Estimate(*self.gain))
        return KeyTurn(self.turn, self.seat, self.cause, Estimate(*self.change), better)


class Appraisal(Model):
    """Each player's chance at the start and after each turn, and the turns that mattered."""

    chances: tuple[tuple[Share, ...], ...]
    verdicts: tuple[AppraisedTurn, ...]

    @classmethod
    def of(cls, review: Review) -> Appraisal:
        """As much of a review as a lesson shows."""
        rows = [review.start, *(it.chances for it in review.turns)]
        return cls(
            chances=tuple(tuple(round(it.value, 2) for it in row) for row in rows),
            verdicts=tuple(map(AppraisedTurn.of, review.key_turns)),
        )

    def fits(self, game: Game) -> bool:
        """Whether it has that game's turns and seats."""
        seats = len(game.names)
        has_rows = [len(row) for row in self.chances] == [seats] * (len(game.turns) + 1)
        return has_rows and all(it.seat < seats for it in self.verdicts)
