"""How near review's chances come to the truth, with short playouts and with 200 full ones."""

import math
import random
import statistics

from inuit.analysis.course import Course, links_of
from inuit.analysis.estimates import Estimate
from inuit.analysis.odds import Forecaster, Moment
from inuit.analysis.playout import shares_of_win
from inuit.analysis.simulation import bot_game
from inuit.base.cores import spread
from inuit.game.dice.playing import View
from tests.stories import RULESETS
from tools.evaluator.boxes import generated_box, three_moments
from tools.generators import boards

TURNS, TRUTH, GAMES = 40, Forecaster(2000), 400
BOXES = {
    "kayanak-1998": lambda rng, players: RULESETS["standard"],
    "new generated boxes": generated_box,
    "boards as from a photo": lambda rng, players: boards.rules_with(
        boards.board(rng.getrandbits(32)), dice=boards.SEEN_DICE
    ),
}


def rms(values):
    return math.sqrt(statistics.fmean(it**2 for it in values))


def compare(job):
    """For short, full and true: the chances at three moments of a turn, and its two changes."""
    box, players, number = job
    rng = random.Random(f"accuracy/{job}")
    moments = three_moments(BOXES[box](rng, players), players, rng)
    position, found = moments[0].view.position, []
    for seed, way in enumerate([Forecaster.quickest(position), Forecaster(), TRUTH], 3 * number):
        futures = [way.sample(moments, it) for it in way.seeds(seed)]
        chances = [
            it for at in range(3) for it in way.chances(moments[at], [f[at] for f in futures])
        ]
        own = [[shares[position.seat] for shares in it] for it in futures]
        found.append((chances, [way.change([it[at] - it[at - 1] for it in own]) for at in (1, 2)]))
    return found, Forecaster.quickest(position).evaluator is not None


def accuracy():
    """The truth is an estimate too, so whether an error covers it allows for its noise."""
    for box in BOXES:
        for players in (2, 3, 4):
            rows, trusted = zip(
                *spread(compare, [(box, players, it) for it in range(TURNS)], None, 1), strict=True
            )

            def beside_truth(way, kind, rows=rows):
                return [it for row in rows for it in zip(row[way][kind], row[2][kind], strict=True)]

            short, full = (
                rms(it.value - true.value for it, true in beside_truth(way, 0)) for way in (0, 1)
            )
            chances, changes = (
                statistics.fmean(
                    abs(it.value - true.value) <= math.hypot(it.error, true.error, 1e-9)
                    for it, true in beside_truth(0, kind)
                )
                for kind in (0, 1)
            )
            print(
                f"{box}, {players} players: error {short:.3f} (aim 0.035: {'met' if short <= 0.035 else 'MISSED'}),"
                f" of full playouts {full:.3f}; within the error shown: {chances:.0%} of chances,"
                f" {changes:.0%} of changes; evaluator used in {sum(trusted)} of {TURNS}",
                flush=True,
            )


def scores(job):
    """For a position of a game: the favourite's chance and result, and three Brier scores."""
    box, players, number = job
    rng = random.Random(f"brier/{job}")
    bots = [["greedy", "random"][number % 2]] * players
    game = bot_game(BOXES[box](rng, players), bots, rng.getrandbits(48))
    stages = game.up_to(rng.randrange(len(game.turns)))
    position, result = stages[-1].after, shares_of_win(game.position)
    moment = Moment(View.of(stages))
    forecasts = [
        [it.value for it in way.forecast(moment, number)]
        for way in (Forecaster.quickest(position), Forecaster())
    ]
    favourite = max(zip(forecasts[0], result, strict=True), key=lambda it: it[0])
    return favourite, [
        statistics.fmean((called - won) ** 2 for called, won in zip(it, result, strict=True))
        for it in (*forecasts, shares_of_win(position))
    ]


def brier():
    favourites = []
    for box in BOXES:
        for players in (2, 3, 4):
            jobs = [(box, players, it) for it in range(GAMES)]
            more_favourites, rows = zip(*spread(scores, jobs, None, 10), strict=True)
            favourites += more_favourites
            short, full, leader = map(statistics.fmean, zip(*rows, strict=True))
            more = Estimate.mean_of([row[0] - row[1] for row in rows])
            print(
                f"{box}, {players} players: Brier score {short:.3f}, of full playouts {full:.3f}"
                f" (difference {more.value:+.4f} ±{more.error:.4f}), of 'whoever leads wins' {leader:.3f}",
                flush=True,
            )
    for low, high in [(0, 0.4), (0.4, 0.6), (0.6, 0.8), (0.8, 1.01)]:
        called, won = zip(*(it for it in favourites if low <= it[0] < high), strict=True)
        real = Estimate.share_of(won)
        print(
            f"Favourites given {statistics.fmean(called):.0%} won {real.value:.0%} ±{real.error:.0%} of {len(won)}"
        )


def luck_in(number):
    """What rolls, and what catches, gave a player of one game. Two futures are enough for a mean."""
    game = bot_game(RULESETS["standard"], ["greedy"] * 2, 10**6 + number)
    links, way = list(links_of(game)), Forecaster.quickest(game.position)._replace(playouts=2)
    course = Course(
        links, way, [way.sample([it.moment for it in links], it) for it in way.seeds(number)]
    )
    return [
        sum(course.change(course.places(it.turn, part), it.seat).value for it in game.turns) / 2
        for part in ("roll", "catch")
    ]


def fair_luck():
    rolls, catches = map(
        Estimate.mean_of, zip(*spread(luck_in, range(3000), None, 20), strict=True)
    )
    print(
        f"A player's mean luck in 3,000 fair games, which should be 0: rolls {rolls.value:+.1%} ±{rolls.error:.1%},"
        f" catches {catches.value:+.1%} ±{catches.error:.1%}"
    )
