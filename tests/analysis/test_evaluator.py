import random

import numpy as np
import pytest

from inuit.analysis.evaluator.features import box_features, position_features
from inuit.analysis.evaluator.network import Evaluator, evaluator_for, fitted_weights
from inuit.analysis.odds import Forecaster, Moment
from inuit.game.dice.playing import View
from inuit.rules.ruleset import FishRules
from tests.stories import RULESETS, inline, sheet
from tools.evaluator import fitting
from tools.evaluator.boxes import generated_box, three_moments

STANDARD = RULESETS["standard"]


def view_of(*lines, players="Ada, Ben"):
    return View(sheet(*lines, players=players).position, 0)


def guess(*lines, players="Ada, Ben"):
    view = view_of(*lines, players=players)
    return evaluator_for(view.position).chances(view)


def test_the_data_file_has_just_the_features_of_the_code_in_their_order():
    for part, kind in fitting.PARTS.items():
        assert tuple(getattr(fitted_weights(), part)) == kind._fields, "run: make evaluator"


def test_features_that_can_be_counted_by_hand():
    view = view_of("start: a1 g7", "seen: Ada 1b5s; Ben c1 2s; open b1 b2 d2 i9", "skip")
    table, (ada, ben) = position_features(
        view._replace(emptied=view.position.board.find_all(["b2"]))
    )
    assert (table.lateness, table.floes_ending) == pytest.approx((1 / 3, 1 / 15))
    assert table.fish_a_dip == 82 / 80
    assert ada.lead == pytest.approx(5 / (105 / 90)) == -ben.lead
    assert (ada.lacking, ada.waiting, ada.fresh_in_reach, ada.fresh_taken_first) == (9, 1, 1, 1)
    assert (ben.is_next, ben.fresh_in_reach, ben.fresh_taken_first, ben.closed_in_reach) == (
        1,
        2,
        0,
        2,
    )


def test_points_and_open_holes_raise_a_chance_and_all_chances_add_up():
    even, holes, points = (
        guess("start: c3 g7 c7", f"seen: {it}", players="Ada, Ben, Cem")
        for it in ("open i1", "open b2 c2 d2", "Ada 6s; open i1")
    )
    assert even[0] < holes[0] < points[0]
    assert even == pytest.approx([1 / 3] * 3, abs=0.06)
    assert sum(points) == pytest.approx(1)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_whole_numbers_side_by_side_give_what_matrices_of_floats_do(players):
    weights, rng = fitted_weights(), random.Random(players)
    features = [it for part in fitting.PARTS for it in getattr(weights, part).values()]
    for _ in range(6):
        rules = generated_box(rng, players)
        view, box = three_moments(rules, players, rng)[0].view, box_features(rules, players)
        table, seats = position_features(view)
        inputs = np.array([[*box, *table, *seat] for seat in seats], dtype=float)
        hidden = inputs @ np.array([it.weights for it in features]) + weights.bias
        assert hidden.min() < 0 < hidden.max()
        odds = np.exp(np.maximum(hidden, 0) @ weights.output)
        assert Evaluator(box, weights).chances(view) == pytest.approx(odds / odds.sum(), abs=1e-4)


@pytest.mark.parametrize(
    "toml",
    [
        '[dice]\nwhite = ["fish 3", "hack 2"]',
        '[dice]\nwhite = ["move 6", "hack 6", "fish 6", "choose 6"]',
        "[fish]\nper_dip = 9",
        "[fish]\nbig = 0\nsmall = 0",
        "[fish]\nbig_points = 0\nsmall_points = 0",
        "[end]\nfish = 40",
        '[board]\nmap = "' + " ".join("ABCDEFGHIJKLM" * 2) + '"',
    ],
)
def test_it_is_not_trusted_with_a_box_unlike_those_that_it_has_seen(toml):
    position = sheet(inline(f'extends = "kayanak-1998"\n{toml}')).position
    position.figures = (0, 5)
    assert evaluator_for(position) is None


def test_nor_with_a_house_rule_that_is_newer_than_its_weights():
    class Later(FishRules):
        twice: bool = False

    class Rules(type(STANDARD)):
        fish: Later

    position = view_of("start: c3 g7").position
    parts = {name: getattr(STANDARD, name) for name in Rules.model_fields}
    for twice in (False, True):
        position.rules = Rules(**parts | {"fish": Later(**dict(STANDARD.fish), twice=twice)})
        assert (evaluator_for(position) is None) == twice


def test_a_position_unlike_any_that_it_has_seen_is_played_to_the_end():
    everywhere = " ".join(STANDARD.board.names[:63])
    view = view_of("start: c3 g7", f"seen: Ada 14b; open {everywhere}")
    forecaster = Forecaster.quickest(view.position)
    assert forecaster.evaluator.chances(view) is None
    assert forecaster.forecast(Moment(view))[0].value > 0.95


def test_the_error_that_is_shown_includes_the_evaluators_own():
    view = view_of("start: c3 g7")
    quick, samples = Forecaster.quickest(view.position), [[0.3, 0.7], [0.7, 0.3]] * 40
    sampling = Forecaster(80).chances(Moment(view), samples)[0].error
    own = 1.96 * fitted_weights().errors.chance / 2
    assert own > 0.01
    assert quick.chances(Moment(view), samples)[0].error == pytest.approx(np.hypot(sampling, own))
    assert quick.change([0.1] * 80).error > 0.005
    assert quick.change([0.0] * 80) == (0, 0)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_short_playouts_agree_with_full_ones_on_new_boxes(players):
    """This notices weights that no longer fit the features. `make strength` measures closely."""
    rng, misses = random.Random(f"test/{players}"), []
    for _ in range(8):
        moment = three_moments(generated_box(rng, players), players, rng)[0]
        quick = Forecaster.quickest(moment.view.position)
        assert quick.evaluator
        pairs = zip(quick.forecast(moment), Forecaster(300).forecast(moment, 1), strict=True)
        misses += [short.value - full.value for short, full in pairs]
    assert np.sqrt(np.mean(np.square(misses))) < 0.06


def test_fitting_repeats_from_its_seed_and_gives_weights_that_know_a_lead(monkeypatch):
    monkeypatch.setattr(fitting, "BATCH", 64)
    monkeypatch.setattr(fitting, "EPOCHS", 2)
    examples = fitting.generate(0, 12)
    weights = fitting.fit(examples, 0)
    assert weights == fitting.fit(examples, 0) != fitting.fit(examples, 1)
    view = view_of("start: c3 g7", "seen: Ada 9s; Ben 2s; open i1")
    assert Evaluator(box_features(STANDARD, 2), weights).chances(view)[0] > 0.7
