"""Measures the evaluator's own error: what is left between it and full playouts, beyond their noise."""

import random
from functools import partial

import numpy as np

from inuit.analysis.evaluator.features import box_features
from inuit.analysis.evaluator.network import Errors, Evaluator
from inuit.analysis.odds import Forecaster
from inuit.base.cores import spread
from tools.evaluator.boxes import generated_box, three_moments

TURNS, PLAYOUTS = 300, 400


def own_errors(weights, turns=TURNS):
    """On boxes that the weights were not fitted to, which are the harder case."""
    seeds = [f"errors/{weights.seed}/{it}" for it in range(turns)]
    of_chances, of_changes = np.mean(list(spread(partial(_compare, weights), seeds, None, 5)), 0)
    chance, change = (
        round(float(np.sqrt(max(0, it[0]) / it[1])), 3) for it in (of_chances, of_changes)
    )
    return Errors(chance=chance, change=change)


def _compare(weights, seed):
    """For one turn's chances and its changes: the squared error, and the square of its unit."""
    rng = random.Random(seed)
    rules = generated_box(rng, players := rng.randint(2, 4))
    moments, box = three_moments(rules, players, rng), box_features(rules, players)
    seat = moments[0].view.position.seat
    short, full = (
        np.array([it.sample(moments, rng.getrandbits(64)) for _ in range(PLAYOUTS)])[..., seat]
        for it in (Forecaster(evaluator=Evaluator(box, weights)), Forecaster())
    )
    chances, changes = short.mean(0), np.diff(short)
    return (
        (_beyond_noise(short, full), np.mean(chances * (1 - chances))),
        (_beyond_noise(changes, np.diff(full)), np.mean(changes**2)),
    )


def _beyond_noise(short, full):
    noise = (short.var(0, ddof=1) + full.var(0, ddof=1)) / PLAYOUTS
    return np.mean((short.mean(0) - full.mean(0)) ** 2 - noise)
