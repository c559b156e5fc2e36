"""Fits the evaluator's weights to generated games of greedy bots.

A position's target blends the evaluator's later guesses with the result, as in TD(λ): the result
alone is so much luck that ten times as many games would be needed.
"""

import random
from typing import NamedTuple

import numpy as np

from inuit.analysis.evaluator.features import (
    BoxFeatures,
    SeatFeatures,
    TableFeatures,
    box_features,
    position_features,
)
from inuit.analysis.evaluator.network import Errors, Feature, Weights
from inuit.analysis.playout import HORIZON, Luck, play_out, shares_of_win
from inuit.base.cores import spread
from tests.stories import RULESETS
from tools.evaluator.boxes import generated_box, opening

BOXES, GAMES_A_BOX = 4000, 20
HIDDEN, EPOCHS, BATCH, LAMBDA = 16, 10, 1024, 0.8
SEATS = 4
PARTS = {"box": BoxFeatures, "table": TableFeatures, "seat": SeatFeatures}


class Examples(NamedTuple):
    """A row for each position, game after game. Seats that nobody has are zero."""

    box: np.ndarray
    table: np.ndarray
    seat: np.ndarray
    result: np.ndarray
    turns_left: np.ndarray


def play_box(seed):
    """Examples from one ruleset. The built-in ones, which most people use, come up most often."""
    rng = random.Random(seed)
    name = rng.choices(["standard", "beginner", None], [25, 5, 70])[0]
    players, rows = rng.randint(2, SEATS), []
    rules = RULESETS[name] if name else generated_box(rng, players)
    box = box_features(rules, players)
    for _ in range(GAMES_A_BOX):
        view = opening(rules, players, rng, rng.choice([0, rng.randint(1, 25 * players)]))
        seen, absent = [], SEATS - players
        while not view.position.end and len(seen) < HORIZON:
            seen.append(position_features(view))
            view = play_out(view, Luck(rng.getrandbits(64)), turns=1)
        result = shares_of_win(view.position) + [0] * absent
        nobody = [(0,) * len(SeatFeatures._fields)] * absent
        rows += [
            (box, table, seats + nobody, result, len(seen) - turn)
            for turn, (table, seats) in enumerate(seen)
        ]
    return Examples(*(np.array(it, np.float32) for it in zip(*rows, strict=True)))


def generate(seed, boxes):
    found = spread(play_box, [f"fit/{seed}/{it}" for it in range(boxes)], None, 20)
    return Examples(*map(np.concatenate, zip(*found, strict=True)))


class Network:
    """The evaluator's network, on many standardised positions at a time."""

    def __init__(self, shared, own, rng):
        # In single precision, each processor's own rounding would grow into other weights.
        self.weights = [
            rng.normal(0, 0.05, (shared, HIDDEN)),
            rng.normal(0, 0.2, (own, HIDDEN)),
            rng.normal(0, 0.2, HIDDEN),
            rng.normal(0, 0.1, HIDDEN),
        ]

    def forward(self, shared, own, present):
        of_shared, of_own, bias, out = self.weights
        by_seat = (own.reshape(-1, own.shape[-1]) @ of_own).reshape(len(own), SEATS, HIDDEN)
        hidden = np.maximum(by_seat + (shared @ of_shared + bias)[:, None], 0)
        scores = np.where(present, hidden @ out, -np.inf)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return hidden, odds / odds.sum(1, keepdims=True)

    def gradients(self, shared, own, present, targets):
        """Of the cross-entropy between the guesses and the targets."""
        hidden, guesses = self.forward(shared, own, present)
        miss = (guesses - targets) / len(targets)
        back = miss[..., None] * self.weights[3] * (hidden > 0)
        of_all = back.sum(1)
        of_own = own.reshape(-1, own.shape[-1]).T @ back.reshape(-1, HIDDEN)
        return [shared.T @ of_all, of_own, of_all.sum(0), miss.ravel() @ hidden.reshape(-1, HIDDEN)]

    def guesses(self, *inputs):
        starts = range(0, len(inputs[0]), BATCH)
        return np.concatenate(
            [self.forward(*(it[at : at + BATCH] for it in inputs))[1] for at in starts]
        )


def blended(guesses, examples):
    """Each position's target, worked out backwards from the end of its game."""
    targets = examples.result.copy()
    for left in range(2, HORIZON + 1):
        (rows,) = np.nonzero(examples.turns_left == left)
        targets[rows] = (1 - LAMBDA) * guesses[rows + 1] + LAMBDA * targets[rows + 1]
    return targets


def train(inputs, examples, rng):
    """Adam, with a step that shrinks to nothing."""
    network, count = Network(inputs[0].shape[-1], inputs[1].shape[-1], rng), len(inputs[0])
    means, squares = ([np.zeros_like(it) for it in network.weights] for _ in range(2))
    targets = examples.result
    for epoch in range(EPOCHS):
        order = rng.permutation(count)
        for start in range(0, count, BATCH):
            rows, step = (
                order[start : start + BATCH],
                0.004 * (1 - (epoch + start / count) / EPOCHS),
            )
            gradients = network.gradients(*(it[rows] for it in inputs), targets[rows])
            for weight, gradient, mean, square in zip(
                network.weights, gradients, means, squares, strict=True
            ):
                mean += 0.1 * (gradient - mean)
                square += 0.002 * (gradient**2 - square)
                weight -= step * mean / (np.sqrt(square) + 1e-7)
        targets = blended(network.guesses(*inputs), examples)
    return network


def fit(examples, seed):
    """Weights that take the features as they are, not standardised. Their errors are not measured yet."""
    present = np.arange(SEATS) < examples.box[:, :1]
    shared, own = np.hstack([examples.box, examples.table]), examples.seat[present]
    mean, size = (
        np.concatenate([measure(it, 0, np.float64) for it in (shared, own)]).astype(np.float32)
        for measure in (np.mean, np.std)
    )
    low, high = (np.concatenate([end(shared, 0), end(own, 0)]) for end in (np.min, np.max))
    at = shared.shape[1]
    inputs = (shared - mean[:at]) / size[:at], (examples.seat - mean[at:]) / size[at:], present
    *layer, bias, out = train(inputs, examples, np.random.default_rng(seed)).weights
    weights = np.vstack(layer) / size[:, None]
    features = (
        Feature(seen=_rounded([lowest - 1e-3, highest + 1e-3]), weights=_rounded(row))
        for lowest, highest, row in zip(low, high, weights, strict=True)
    )
    return Weights(
        seed=seed,
        errors=Errors(chance=0.0, change=0.0),
        bias=_rounded(bias - mean @ weights),
        output=_rounded(out),
        **{part: {name: next(features) for name in it._fields} for part, it in PARTS.items()},
    )


def _rounded(numbers):
    return tuple(float(f"{it:.6g}") for it in numbers)
