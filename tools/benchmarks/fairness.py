"""How often fair dice are called unusual, and how many rolls it takes to notice an unfair one."""

import itertools
import random
from functools import partial

from inuit.analysis.simulation import bot_game
from inuit.analysis.statistics.fairness import judge
from inuit.analysis.statistics.tallies import Tally, tally_of
from inuit.base.cores import spread
from inuit.game.sheets.reader import read_sheet
from inuit.game.sheets.writer import write_sheet
from tests.leagues import RULES, TWICE_THE_FISH, share_of_days, verdict_on_rolls

DAYS, DAYS_OF_GAMES = 2000, 500
OTHER_BOX = ("move 1", "hack 1", "hack 2", "fish 1", "fish 2", "choose 3")


def is_unusual(verdict):
    return verdict.is_unusual


def at_the_first_table(verdict):
    return verdict.tables[0]


def alarms_on_games(seed):
    """A day of twelve children and three rounds, with known dice and as a table would record it.

    Unlike mere rolls, a game ends sooner if the fish comes up more often.
    """
    rng, children = random.Random(seed), list(range(12))
    days = [(Tally(), [Tally() for _ in range(3)], [Tally() for _ in children]) for _ in range(2)]
    for _, table in itertools.product(range(3), range(3)):
        if table == 0:
            rng.shuffle(children)
        game = bot_game(RULES, ["greedy"] * 4, rng.getrandbits(48))
        for (everyone, tables, players), own in zip(
            days, (game, read_sheet(write_sheet(game))), strict=True
        ):
            tally = tally_of(own)
            everyone.add(tally.table)
            tables[table].add(tally.table)
            for child, seat in zip(children[4 * table :], tally.seats, strict=False):
                players[child].add(seat)
    return [judge(*day).is_unusual for day in days]


def simulated(days, holds, day):
    return share_of_days(days, holds, **day)


def run():
    fair = {
        f"{4 * tables} children, {kind}": {"tables": tables, "known": known, "white": white}
        for tables in (1, 6)
        for kind, known, white in [
            ("known dice", True, RULES.dice.white),
            ("guessed dice", False, RULES.dice.white),
            ("a wrong guess", False, OTHER_BOX),
        ]
    }
    shares = spread(partial(simulated, DAYS, is_unusual), list(fair.values()), None, 1)
    for what, share in zip(fair, shares, strict=True):
        _say_alarms(f"{what}, {DAYS} days of rolls", share)
    alarms = zip(*spread(alarms_on_games, range(DAYS_OF_GAMES), None, 10), strict=True)
    for kind, own in zip(("known dice", "guessed dice"), alarms, strict=True):
        _say_alarms(f"12 children, {kind}, {DAYS_OF_GAMES} days of games", sum(own) / len(own))
    for known in (True, False):
        days = [
            {"known": known, "rolls": it, "odd_table": TWICE_THE_FISH} for it in range(4, 25, 2)
        ]
        shares = spread(partial(simulated, 500, at_the_first_table), days, None, 1)
        found = ", ".join(
            f"{12 * it['rolls']}: {share:.0%}" for it, share in zip(days, shares, strict=True)
        )
        print(
            f"  Twice the fish at one of six tables, {'known' if known else 'guessed'} dice, by its rolls: {found}"
        )
    print(
        f"  The command says it takes {verdict_on_rolls(random.Random(0), known=True).rolls_needed} rolls or more."
    )


def _say_alarms(what, share):
    print(
        f"  {what:<58}{share:6.1%}   aim <= 5%: {'met' if share <= 0.05 else 'MISSED'}", flush=True
    )


if __name__ == "__main__":
    run()
