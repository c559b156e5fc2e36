"""Timing, reporting, and the games that the benchmarks share."""

import gc
import random
import statistics
import subprocess
import time
from functools import cache

from inuit.analysis.simulation import bot_game
from inuit.app.locator import RecordLocator
from inuit.features.wiring import open_repository
from inuit.game.sheets.reader import read_sheet
from inuit.game.sheets.writer import write_sheet
from tests.stories import INUIT, RULESETS


@cache
def rolled_games(count):
    """Generated games of two to four players on three rulesets, with the program's dice."""
    games = []
    for seed in range(count):
        rng = random.Random(seed)
        rules = RULESETS[rng.choice(["standard", "standard", "beginner", "cross"])]
        bots = rng.choices(["random", "random", "random", "greedy"], k=rng.randint(2, 4))
        games.append(bot_game(rules, bots, seed))
    return games


@cache
def varied_games(count):
    """The same games as a table would record them."""
    return [read_sheet(write_sheet(game)) for game in rolled_games(count)]


def repository_at(db):
    """A repository as a command has it, with its store open."""
    repository = open_repository(RecordLocator(db))
    repository.locator.sql_store.database.make()
    return repository


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def race(*works, rounds=5):
    """The median time of each. They take turns, so that the machine's moods fall on all alike."""
    gc.collect()
    gc.freeze()  # The benchmark's own games should not slow anyone's garbage collection.
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def command(*arguments):
    return lambda: subprocess.run(
        [*INUIT, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL
    )


def report(what, ratio, detail, *, at_least=None, at_most=None):
    aim = ""
    if at_least or at_most:
        met = ratio >= at_least if at_least else ratio <= at_most
        aim = (
            f"aim {'>=' if at_least else '<='} {at_least or at_most}: {'met' if met else 'MISSED'}"
        )
    print(f"  {what:<58}{ratio:6.{2 + (ratio < 0.2)}f}x  {aim:<20} {detail}", flush=True)
