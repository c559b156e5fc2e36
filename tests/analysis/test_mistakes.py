import random
from statistics import fmean

import pytest

from inuit.analysis.mistakes import better_than, decisions_by_turn, played_instead
from inuit.analysis.playout import Luck
from inuit.analysis.reasons import reason_for
from inuit.game.dice.playing import View
from inuit.rules.events import FigureWalked, HoleFished, HoleFrozen, HoleHacked
from tests.stories import sheet
from tools.benchmarks.mistakes import generated_game, true_gain

LATE = "Ada 2b10s; Ben 2b10s"


def test_a_hole_that_gave_a_full_dip_has_as_few_fish_left_as_in_a_dealt_sea():
    game = sheet("start: c3 g7", "seen: open b2 c2", "fish 1 b2=3s")
    view, (b2, c2) = View.of(game.stages), map(game.rules.board.find, ("b2", "c2"))
    rng, dealt = random.Random(0), {b2: [], c2: []}
    while len(dealt[b2]) < 3000:
        fish = rng.choices(range(81), k=90)
        if fish.count(b2) >= 3:
            dealt[b2].append(min(3, fish.count(b2) - 3))
            dealt[c2].append(min(3, fish.count(c2)))
    for hole, counts in dealt.items():
        guessed = [sum(Luck(seed).catch(view, hole, 0).tub) for seed in range(3000)]
        assert fmean(guessed) == pytest.approx(fmean(counts), abs=0.06)
    assert fmean(dealt[b2]) < 0.4 < 0.9 < fmean(dealt[c2])


@pytest.mark.parametrize(("number", "turn"), [(0, 22), (1, 58), (3, 19)])
def test_a_costly_move_is_found_and_its_gain_holds_in_other_playouts(number, turn):
    """These turns cost ten points or more by the benchmark's own search. Game 0 is of greedy bots."""
    game = generated_game("tuning", number)
    better = better_than(decisions_by_turn(game)[turn])
    played = played_instead(better, game, turn)
    assert true_gain(played, better.actions) == pytest.approx(better.gain.value, abs=0.06)


def test_a_gain_rests_on_at_least_the_playouts_that_were_asked_for():
    game = sheet("start: c3 g7", f"seen: {LATE}; open b2 c2 d2", "fish 3")
    few, many = (better_than(decisions_by_turn(game)[1], playouts=it).gain for it in (0, 1500))
    assert many.error < few.error / 2


@pytest.mark.parametrize(
    ("seen", "line", "better", "reason"),
    [
        ("open b2 c2 d2", "fish 3 b2=0", HoleFished(hole="c2", catch=None), ("dips", 2, 0)),
        ("open a1 b1 c1", "move 1 d4", FigureWalked(hole="b2"), ("own", 3, 0)),
        ("open g6 a9", "fish 1+crystal freeze a9", HoleFrozen(hole="g6"), ("theirs", 0, 1)),
        ("Ada 14s; open b2", "fish 1", HoleFished(hole="b2", catch=None), ("ends-ahead", 1, 0)),
        ("open i1", "hack 1 b2", HoleHacked(hole="c2"), None),
    ],
)
def test_a_reason_is_what_can_be_counted_on_the_board(seen, line, better, reason):
    decision = decisions_by_turn(sheet("start: c3 g7", f"seen: {seen}", line))[1][-1]
    assert reason_for(decision.played, [better]) == reason


def test_ending_a_game_that_is_lost_is_a_reason_to_stop():
    game = sheet("start: c3 g7", "seen: Ada 14s; Ben 10b; open b2", "fish 1 b2=1s")
    assert reason_for(decisions_by_turn(game)[1][0].played, []) == ("ends-behind", 0, 1)
