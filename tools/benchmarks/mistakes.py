"""How many real mistakes a review finds, and how many of its claims are false.

The truth needs no evaluator and no rule of thumb: it tries every legal action in full playouts.
Like the review, it lets the greedy bot finish the turn.
"""

import random
from collections import Counter

from inuit.analysis.basic_bots import greedy_bot, random_bot
from inuit.analysis.bots import OwnBot
from inuit.analysis.course import links_of
from inuit.analysis.estimates import Estimate
from inuit.analysis.mistakes import (
    SMALLEST_THAT_MATTERS,
    better_than,
    decisions_by_turn,
    played_instead,
)
from inuit.analysis.odds import Forecaster, Moment
from inuit.analysis.playout import Luck, greedy_plan
from inuit.analysis.reasons import as_decided
from inuit.analysis.simulation import bot_game
from inuit.base.cores import spread
from inuit.rules import engine
from tests.stories import RULESETS
from tools.evaluator.boxes import generated_box

COSTLY, PLAYOUTS, GAMES = 0.1, 2000, 48
FIRST_SEED = 10**12
"""Far from the futures that a review uses."""


def careless(view, rng):
    return (random_bot if rng.random() < 0.3 else greedy_bot)(view, rng)


def generated_game(name, number):
    """Every other game is of greedy bots, and every fourth pair under a generated box."""
    rng, players = random.Random(f"{name}/{number}"), 2 + number // 2 % 3
    rules = generated_box(rng, players) if number // 2 % 4 == 3 else RULESETS["standard"]
    bot = OwnBot("careless", careless) if number % 2 else "greedy"
    return bot_game(rules, [bot] * players, rng.getrandbits(48))


def gains(played, plans, first, count):
    """For each plan, what it adds to the player's share of the win in each future."""
    seat, full, found = played.view.position.seat, Forecaster(), [[] for _ in plans]
    for luck in map(Luck, range(FIRST_SEED + first, FIRST_SEED + first + count)):
        own = full.shares(played, luck)[seat]
        for plan, samples in zip(plans, found, strict=True):
            samples.append(full.shares(Moment(played.view, plan), luck)[seat] - own)
    return found


def true_gain(played, plan):
    return Estimate.mean_of(gains(played, [plan], 10**6, PLAYOUTS)[0]).value


def every_plan(view):
    position = view.position
    choices = list(engine.choices(position))
    return [greedy_plan(view, it) for it in choices + [None] * engine.may_end_turn(position)]


def true_cost(played):
    """What the best move adds, or 0 once none is likely to add ten points."""
    racing, done = [(plan, []) for plan in every_plan(played.view)], 0
    for count, most in [(24, 99), (24, 32), (48, 16), (96, 8), (192, 4), (384, 2)]:
        racing = racing[:most]
        more = gains(played, [plan for plan, _ in racing], done, count)
        done += count
        for (_, samples), new in zip(racing, more, strict=True):
            samples += new
        racing = [it for it in racing if sum(Estimate.mean_of(it[1])) >= COSTLY - 0.01]
        if not racing:
            return 0
        racing.sort(key=lambda it: -sum(it[1]))
    return true_gain(played, racing[0][0])


def true_costs(game):
    """For each turn, the cost of its worst choice."""
    costs = Counter()
    for leg in links_of(game):
        if leg.part == "choice":
            costs[leg.turn] = max(costs[leg.turn], true_cost(leg.moment))
    return costs


def judged(number):
    """For one game: whether each costly turn was found, and the true gain of each claim."""
    game = generated_game("mistakes", number)
    claims = {}
    for turn, decisions in decisions_by_turn(game).items():
        if better := better_than(decisions):
            played = played_instead(better, game, turn)
            claims[turn] = true_gain(played, as_decided(better.actions))
    costly = [turn for turn, cost in true_costs(game).items() if cost >= COSTLY]
    return [turn in claims for turn in costly], list(claims.values())


def run():
    """A claim is false if its move does not gain what a review says matters."""
    rows = list(spread(judged, range(GAMES), None, 1))
    for name, own in [("greedy", rows[::2]), ("careless", rows[1::2]), ("all", rows)]:
        found, claims = ([it for row in own for it in row[part]] for part in (0, 1))
        false = sum(gain < SMALLEST_THAT_MATTERS for gain in claims)
        is_met = sum(found) >= 0.8 * len(found) > 0 and false <= len(claims) / 20
        print(
            f"{len(own)} games, {name}: found {sum(found)} of {len(found)} costly moves;"
            f" {false} of {len(claims)} claims are false, and {sum(it < 0.05 for it in claims)} gain"
            f" under 5 in 100 (aims 80% and 1 in 20: {'met' if is_met else 'MISSED'})",
            flush=True,
        )
