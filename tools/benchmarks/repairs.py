"""How often the repairs name the turn of a planted slip, and how long they take to find."""

import random
import statistics
import time
from collections import defaultdict
from typing import NamedTuple

from inuit.analysis.simulation import bot_game
from inuit.game.sheets.reader import check_sheet
from inuit.game.sheets.repairs.offers import find_repairs
from inuit.game.sheets.statements import statements
from tests.stories import RULESETS
from tools.benchmarks.measuring import report, seconds
from tools.generators import boards
from tools.generators.slips import plant, sheet_of, typed_turns

SEEDS = range(1_000_000, 1_000_400)
"""The search was tuned on seeds below 1,000, with the two built-in rulesets alone."""
SLIPS_A_GAME = 5


class Trial(NamedTuple):
    kind: str
    rank: int | None
    turns: int
    searching: float
    reading: float


def rules_for(seed):
    """Half of the games are on a generated board, each on its own."""
    if seed % 2:
        return boards.rules_with(boards.board(seed))
    return RULESETS[["standard", "standard", "beginner", "cross"][seed // 2 % 4]]


def trials(seeds, rules_for=rules_for):
    """The trials by when the slip shows. One that leaves a legal sheet cannot be found."""
    shown = defaultdict(list)
    for seed in seeds:
        rng = random.Random(seed)
        bots = rng.choices(["random", "greedy", "greedy"], k=rng.randint(2, 4))
        game = bot_game(rules_for(seed), bots, seed)
        clean = sheet_of(game, typed_turns(game))
        reading = seconds(lambda clean=clean: check_sheet(clean))
        for planted in filter(None, (plant(game, rng) for _ in range(SLIPS_A_GAME))):
            if not (found := check_sheet(planted.text).problems):
                shown["never"].append(planted.kind)
                continue
            lines = [line for line in statements(planted.text) if line.is_entry]
            began = time.perf_counter()
            find_repairs(game, lines)
            searching = time.perf_counter() - began
            turns, at = [repair.turn for repair in found[0].repairs], found[0].place.turn
            rank = turns.index(planted.turn) + 1 if planted.turn in turns else None
            when = "only in the total" if not at else "late" if at > planted.turn else "at once"
            shown[when].append(Trial(planted.kind, rank, len(game.turns), searching, reading))
    return shown


def shares(group):
    ranks = [trial.rank for trial in group]
    return 1 - ranks.count(None) / len(ranks), ranks.count(1) / len(ranks)


def run(_folder, seeds=SEEDS, rules_for=rules_for):
    shown = trials(seeds, rules_for)
    print(
        f"  {len(shown.pop('never'))} slips left a sheet that is legal and agrees with its result"
    )
    for when, group in sorted(shown.items()):
        for kind in [None, *sorted({trial.kind for trial in group})]:
            some = [trial for trial in group if kind in (None, trial.kind)]
            among, first = shares(some)
            label = f"  {kind}" if kind else f"shows {when}"
            print(f"  {label:<28}{len(some):5} slips: among three {among:6.1%}, first {first:6.1%}")
    among, first = shares(shown["late"])
    report("late slips with the right turn among three / all", among, "", at_least=0.95)
    report("late slips with the right turn first / all", first, "", at_least=0.75)
    long = [trial for group in shown.values() for trial in group if 80 <= trial.turns <= 120]
    times = sorted(trial.searching for trial in long)
    detail = (
        f"median {statistics.median(times) * 1000:.0f} ms (aim: under 333), "
        f"longest {times[-1] * 1000:.0f} ms, of {len(long)}"
    )
    ratio = statistics.median(trial.searching / trial.reading for trial in long)
    report("a search in 80 to 120 turns / reading that sheet", ratio, detail)
