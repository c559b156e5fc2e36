"""How well the bots play, and how well review estimates, on seeds kept from tuning."""

import sys

from inuit.analysis.simulation import simulate, summarise
from tests.stories import RULESETS
from tools.benchmarks import forecasts, mistakes

SEED = 31337


def matches():
    for bots, aim in [(["greedy", "random"], 0.9), (["search", "greedy"], 0.65)]:
        wins = summarise(simulate(RULESETS["standard"], bots, 1000, SEED)).wins[0]
        verdict = "met" if wins.value >= aim else "MISSED"
        print(
            f"{' against '.join(bots)}: {wins.value:.1%} ±{wins.error:.1%} (aim {aim:.0%}: {verdict})",
            flush=True,
        )


PARTS = {
    "matches": matches,
    "accuracy": forecasts.accuracy,
    "brier": forecasts.brier,
    "luck": forecasts.fair_luck,
    "mistakes": mistakes.run,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
