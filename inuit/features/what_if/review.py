"""A game's review, as data, and its sums in words."""

from collections.abc import Sequence
from typing import Self

from inuit.analysis.estimates import Estimate
from inuit.analysis.key_turns import KeyTurn
from inuit.analysis.review import Review, TurnReview
from inuit.base.language import _
from inuit.base.text import shell_word
from inuit.features.what_if.advice import advice, verdict
from inuit.game.game import Game
from inuit.game.sheets.writer import write_actions
from inuit.views.typed import TypedView


class EstimateView(TypedView):
    """A value, and half the width of its 95% confidence interval."""

    value: float
    error: float

    @classmethod
    def of(cls, estimate: Estimate, **more: int) -> Self:
        """An estimate, to a sensible precision."""
        return cls(value=round(estimate.value, 4), error=round(estimate.error, 4), **more)


class TurnReviewView(TypedView):
    """The chances after a turn, and how each part of it changed them. Lists go by seat."""

    turn: int
    player: str
    chances: list[EstimateView]
    roll: list[EstimateView]
    choice: list[EstimateView]
    catch: list[EstimateView]
    other: list[EstimateView]


class KeyTurnView(TypedView):
    """A turn that mattered, with a better choice if there was one."""

    turn: int
    player: str
    cause: str
    change: EstimateView
    better: str | None
    after: str | None
    """The hole of the dip that `better` follows. With null it follows the roll."""
    gain: EstimateView | None
    message: str
    fork: str


class ReviewView(TypedView):
    """A whole review. `start`, `luck` and `skill` go by seat."""

    players: list[str]
    playouts: int
    used_evaluator: bool
    start: list[EstimateView]
    turns: list[TurnReviewView]
    key_turns: list[KeyTurnView]
    luck: list[EstimateView]
    skill: list[EstimateView]


def review_view(review: Review, game: Game, source: str) -> ReviewView:
    """The review of the game that a user calls `source`."""
    return ReviewView(
        players=list(game.names),
        playouts=review.playouts,
        used_evaluator=review.used_evaluator,
        start=_estimates(review.start),
        turns=[_turn_view(turn, game.names) for turn in review.turns],
        key_turns=[_key_turn_view(key, game, source) for key in review.key_turns],
        luck=_estimates(review.luck),
        skill=_estimates(review.skill),
    )


def _estimates(estimates: Sequence[Estimate]) -> list[EstimateView]:
    return [EstimateView.of(estimate) for estimate in estimates]


def _turn_view(turn: TurnReview, names: Sequence[str]) -> TurnReviewView:
    parts: dict[str, list[EstimateView]] = {
        part: _estimates(estimates) for part, estimates in turn.parts.items()
    }
    return TurnReviewView(
        turn=turn.turn, player=names[turn.seat], chances=_estimates(turn.chances), **parts
    )


def _key_turn_view(key: KeyTurn, game: Game, source: str) -> KeyTurnView:
    better, names = key.better, game.names
    return KeyTurnView(
        turn=key.turn,
        player=names[key.seat],
        cause=key.cause,
        change=EstimateView.of(key.change),
        better=write_actions(better.actions, "choose").removesuffix("=_") if better else None,
        after=better.after if better else None,
        gain=EstimateView.of(better.gain) if better else None,
        message=f"{verdict(key, names)} {advice(key, game)}",
        fork=fork_command(source, key.turn),
    )


def percent(estimate: Estimate, *, signed: bool = False) -> str:
    """A share with its error, such as `54% ±7`."""
    value = round(100 * estimate.value)
    return f"{value:{'+' if signed and value else ''}}% ±{100 * estimate.error:.0f}"


def tell_totals(player: str, luck: Estimate, skill: Estimate) -> str:
    """One player's luck and skill over the whole game."""
    sums = {"player": player, "luck": percent(luck, signed=True)}
    if not any(skill):
        return _("{player} over all turns: luck {luck}, and no clear mistake.", **sums)
    return _(
        "{player} over all turns: luck {luck}, skill {skill}.", skill=tell_skill(skill), **sums
    )


def tell_skill(skill: Estimate) -> str:
    """What a player's mistakes cost, if any were found."""
    return percent(skill, signed=True) if any(skill) else _("no clear mistake")


def explain_totals() -> str:
    """What luck and skill are."""
    return _(
        "Luck is what a player's rolls and catches added to their chance of winning. "
        "Skill is what their clear mistakes took from it. Both are sums, so they can pass 100%."
    )


def fork_command(game: str, turn: int) -> str:
    """The command that tries a turn again."""
    return f"inuit fork {shell_word(game)} what-if-{turn}.jsonl --redo {turn}"
