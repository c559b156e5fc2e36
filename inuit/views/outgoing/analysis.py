"""Reviews, simulations and comparisons."""

from collections.abc import Sequence
from typing import Self

from inuit.analysis.comparison import parting_turn
from inuit.analysis.estimates import Estimate
from inuit.analysis.key_turns import KeyTurn
from inuit.analysis.review import Review, TurnReview
from inuit.app.simulating import Simulation
from inuit.game.game import Game
from inuit.game.sheets.writer import write_actions
from inuit.views.outgoing.positions import SnapshotView, snapshot_view
from inuit.views.outgoing.view import TypedView
from inuit.views.review import advice, fork_command, verdict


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


class LengthView(EstimateView):
    """How many turns games take."""

    fewest: int
    most: int


class BotView(TypedView):
    """How one bot did."""

    bot: str
    wins: EstimateView
    points: EstimateView


class SimulationView(TypedView):
    """What many generated games show. `catches` counts the dips that brought 0, 1, 2, … fish."""

    rules: str
    seed: int
    games: int
    turns: LengthView
    ends: dict[str, int]
    first_seat: EstimateView
    bots: list[BotView]
    catches: dict[int, int]


class SideView(TypedView):
    """One of two games that are compared. `points` has a row for turn 0, 1, 2 and so on."""

    game: str
    position: SnapshotView
    last: SnapshotView
    points: list[tuple[int, ...]]


class ComparisonView(TypedView):
    """Where two games part, if they do."""

    parts_at: int | None
    games: list[SideView]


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


def simulation_view(simulation: Simulation) -> SimulationView:
    """What a simulation showed."""
    rules, bots, seed, summary = simulation
    return SimulationView(
        rules=rules.name,
        seed=seed,
        games=summary.games,
        turns=LengthView.of(summary.turns, fewest=summary.shortest, most=summary.longest),
        ends=summary.ends,
        first_seat=EstimateView.of(summary.first_seat),
        bots=[
            BotView(bot=bot, wins=EstimateView.of(wins), points=EstimateView.of(points))
            for bot, wins, points in zip(bots, summary.wins, summary.points, strict=True)
        ],
        catches=summary.catches,
    )


def comparison_view(sides: Sequence[tuple[str, Game]], turn: int | None) -> ComparisonView:
    """Two named games after a turn, or else where they part."""
    games = [game for _, game in sides]
    max(games, key=lambda game: len(game.turns)).up_to(turn)
    parting = parting_turn(*games)
    at = parting if turn is None else turn
    return ComparisonView(
        parts_at=parting,
        games=[
            SideView(
                game=name,
                position=snapshot_view(game, None if at is None else min(at, len(game.turns))),
                last=snapshot_view(game),
                points=[stage.after.points for stage in game.final_stages()],
            )
            for name, game in sides
        ],
    )


def _estimates(estimates: Sequence[Estimate]) -> list[EstimateView]:
    return [EstimateView.of(it) for it in estimates]


def _turn_view(turn: TurnReview, names: Sequence[str]) -> TurnReviewView:
    parts: dict[str, list[EstimateView]] = {part: _estimates(it) for part, it in turn.parts.items()}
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
