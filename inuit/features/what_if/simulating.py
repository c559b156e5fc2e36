"""Letting bots try a ruleset, perhaps keeping their games, and the view of the results."""

import pickle
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from inuit.analysis import simulation
from inuit.analysis.bots import BOTS, AnyBot, OwnBot, label_of
from inuit.analysis.simulation import SimulatedGame, Summary
from inuit.base.refusal import WrongCall
from inuit.features.what_if.review import EstimateView
from inuit.log import disk
from inuit.rules.ruleset import Ruleset
from inuit.views.typed import TypedView

MOST_GAMES = 1_000_000
LARGEST_SEED = 2**32


class Simulation(NamedTuple):
    """What was played, and what it showed."""

    rules: Ruleset
    bots: list[str]
    seed: int
    summary: Summary


def simulate(
    rules: Ruleset,
    bots: Sequence[AnyBot],
    games: int,
    seed: int | None = None,
    *,
    workers: int | None = None,
    folder: Path | None = None,
    watch: Callable[[Iterator[SimulatedGame]], Iterable[SimulatedGame]] = iter,
) -> Simulation:
    """Play games among bots, saving each in `folder`. `watch` is handed them, to show progress."""
    seed = random.randrange(10**6) if seed is None else seed
    _check(bots, games, seed)
    workers = workers if workers == 1 or _can_reach_other_processes(bots) else 1
    outcomes = simulation.simulate(rules, bots, games, seed, workers=workers, keep=bool(folder))
    if folder:
        paths = [folder / f"game-{n:0{len(str(games))}}.jsonl" for n in range(1, games + 1)]
        outcomes = _saved(outcomes, paths)
    return Simulation(rules, list(map(label_of, bots)), seed, simulation.summarise(watch(outcomes)))


def _check(bots: Sequence[AnyBot], games: int, seed: int) -> None:
    if not 2 <= len(bots) <= 4:
        raise WrongCall("bot-count", count=len(bots))
    for bot in bots:
        if not isinstance(bot, OwnBot) and bot not in BOTS:
            raise WrongCall("unknown-bot", name=bot, choices=list(BOTS))
    for key, value, least, most in (
        ("games", games, 1, MOST_GAMES),
        ("seed", seed, 0, LARGEST_SEED),
    ):
        if not least <= value <= most:
            raise WrongCall("out-of-range", key=key, least=least, most=most)


def _can_reach_other_processes(bots: Sequence[AnyBot]) -> bool:
    """Whether the bots can be pickled. A lambda cannot, nor a bot that holds an open file."""
    try:
        pickle.dumps(bots)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


def _saved(outcomes: Iterable[SimulatedGame], paths: Sequence[Path]) -> Iterator[SimulatedGame]:
    if taken := next((path for path in paths if path.exists()), None):
        raise WrongCall("already-exists").at(source=str(taken))
    with disk.writing_to(paths[0].parent):
        paths[0].parent.mkdir(parents=True, exist_ok=True)
    for outcome, path in zip(outcomes, paths, strict=True):
        disk.save(path, outcome.record or b"")
        yield outcome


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
