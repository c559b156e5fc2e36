"""How well the bots play, and how well review's chances come true, on seeds kept from tuning."""

import random
import statistics
import sys

from inuit.analysis.estimates import Estimate
from inuit.analysis.odds import Moment, chances, sample
from inuit.analysis.playout import shares_of_win
from inuit.analysis.review import PLAYOUTS
from inuit.analysis.simulation import bot_game, simulate, summarise
from inuit.cores import spread
from inuit.game.dice.dealer import emptied_by
from inuit.game.dice.playing import View
from inuit.rules.rulesets.reader import STANDARD, built_in

RULES = built_in(STANDARD)
SEED = 31337
POSITIONS = 1000


def matches():
    for bots, aim in [(["greedy", "random"], 0.9), (["search", "greedy"], 0.6)]:
        wins = summarise(simulate(RULES, bots, 1000, SEED)).wins[0]
        verdict = "met" if wins.value >= aim else "MISSED"
        print(
            f"{' against '.join(bots)}: {wins.value:.1%} ±{wins.error:.1%} (aim {aim:.0%}: {verdict})",
            flush=True,
        )


def forecast(job):
    """For one position of one game: the first player's chance, whether they lead, and their share of the win."""
    kind, seed = job
    game = bot_game(RULES, [kind] * 2, SEED + seed)
    stages = game.up_to(random.Random(seed).randrange(len(game.turns)))
    moment = Moment(
        View(stages[-1].after, emptied_by(step for stage in stages for step in stage.steps()))
    )
    chance = chances(moment, [sample([moment], seed * PLAYOUTS + n)[0] for n in range(PLAYOUTS)])[0]
    return chance.value, shares_of_win(stages[-1].after)[0], shares_of_win(game.position)[0]


def calibration():
    for kind in ("greedy", "random"):
        rows = list(spread(forecast, [(kind, seed) for seed in range(POSITIONS)], None, 10))
        ours, leader = (
            statistics.fmean((row[column] - row[2]) ** 2 for row in rows) for column in (0, 1)
        )
        print(
            f"Games of {kind} bots: Brier score {ours:.3f}, beside {leader:.3f} for 'whoever leads wins'"
        )
        favourites = [
            (chance, won) if chance >= 0.5 else (1 - chance, 1 - won) for chance, _, won in rows
        ]
        for low, high in [(0.5, 0.65), (0.65, 0.75), (0.75, 0.9), (0.9, 1.01)]:
            called, won = zip(*(it for it in favourites if low <= it[0] < high), strict=True)
            real = Estimate.share_of(won)
            print(
                f"  called {statistics.fmean(called):.0%}: won {real.value:.0%} ±{real.error:.0%} of {len(won)}",
                flush=True,
            )


if __name__ == "__main__":
    for name in sys.argv[1:] or ("matches", "calibration"):
        {"matches": matches, "calibration": calibration}[name]()
