"""The exact tests, and how often they raise an alarm."""

import random
from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from inuit.analysis.simulation import bot_game
from inuit.analysis.statistics.fairness import binomial_tail, fisher_tail
from inuit.analysis.statistics.tallies import Tally, likeliest_sides, tally_of
from tests.leagues import RULES, TWICE_THE_FISH, share_of_days, verdict_on_rolls
from tests.stories import sheet


@pytest.mark.parametrize(("count", "rolls"), [(15, 15), (0, 80), (9, 20), (1, 20), (140, 600)])
def test_a_binomial_tail_is_the_exact_sum(count, rolls):
    counts = range(count, rolls + 1) if 6 * count > rolls else range(count + 1)
    exact = Fraction(sum(comb(rolls, n) * 5 ** (rolls - n) for n in counts), 6**rolls)
    assert binomial_tail(count, rolls, 1 / 6) == pytest.approx(float(exact), rel=1e-9)


def test_fishers_test_tastes_tea():
    assert fisher_tail(4, 4, 0, 4) == pytest.approx(1 / 70)
    assert fisher_tail(3, 4, 1, 4) == fisher_tail(1, 4, 3, 4) == pytest.approx(17 / 70)
    assert fisher_tail(15, 15, 0, 0) == pytest.approx(1)


@pytest.mark.parametrize(
    "day",
    [
        {"known": True},
        {"known": False},
        {"known": False, "white": ("move 1", "fish 1", "fish 1", "fish 1", "hack 2", "choose 3")},
        {"known": True, "tables": 1, "rounds": 1, "rolls": 4},
    ],
    ids=str,
)
def test_at_most_one_fair_tournament_in_twenty_gets_any_alarm(day):
    assert share_of_days(100, lambda it: it.is_unusual, **{"tables": 3} | day) <= 1 / 20


def test_a_die_with_twice_the_fish_is_noticed_after_as_many_rolls_as_is_said():
    needed = verdict_on_rolls(random.Random(0), known=True, tables=2).rolls_needed
    day = {"known": True, "tables": 2, "rounds": 1, "odd_table": TWICE_THE_FISH}
    assert share_of_days(200, lambda it: it.tables[0], rolls=-(-needed // 4), **day) > 0.72
    assert share_of_days(200, lambda it: it.tables[0], rolls=needed // 8, **day) < 0.55


def test_the_expected_catches_are_those_of_the_programs_sea():
    everyone = Tally()
    for seed in range(60):
        everyone.add(tally_of(bot_game(RULES, ["greedy"] * 2, seed)).table)
    assert sum(everyone.expected_catches.values()) == pytest.approx(everyone.catches.total())
    assert everyone.fish == pytest.approx(everyone.expected_fish, rel=0.07)


def test_a_first_dip_expects_its_share_of_the_sea_and_an_emptied_hole_nothing():
    game = sheet("start: c3 g7", "hack 2+1 b2", "skip", "fish 3+1 b2=1s", "skip", "fish 3+1 b2=0")
    assert tally_of(game).table.expected_catches[0] == pytest.approx((80 / 81) ** 90 + 1)


def test_six_sides_are_found_despite_a_slip_of_the_pen():
    seen = Counter({"1": 44, "2": 17, "3": 25, "drop": 16, "crystal": 21, "6": 1})
    assert likeliest_sides(seen) == ["1", "1", "2", "3", "crystal", "drop"]
