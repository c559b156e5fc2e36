import pytest

from inuit.analysis.course import PARTS, greedy_choices, links_of, sample_chain
from inuit.analysis.estimates import Estimate
from inuit.analysis.evaluator.network import Evaluator
from inuit.analysis.key_turns import KeyTurn, key_turns
from inuit.analysis.mistakes import Alternative
from inuit.analysis.odds import Forecaster
from inuit.analysis.review import review
from inuit.analysis.simulation import bot_game
from inuit.game.sheets.reader import read_sheet
from tests.stories import REPLAYS, RULESETS, inline, sheet

# Two floes of two holes each; one small fish; whoever catches it has won.
PUDDLE = """extends = "beginner"
[board]
map = "A A B B"
[dice]
white = ["fish 1"]
[fish]
big = 0
small = 1
[end]
fish = 1
"""
LEVEL = ("start: c3 g7", "seen: Ada 2b10s; Ben 2b10s; open b2 c2 d2 b3 f6 g6 h6 h7")


both_ways = pytest.mark.parametrize("playouts", [None, 200], ids=["short", "full"])


def reviewed(game, playouts=None):
    return review(game, playouts, workers=1)


def test_a_last_turn_that_can_be_worked_out_by_hand():
    # The fish is under any of four holes. Ada reaches b1 and Ben c1; otherwise they tie for ever.
    game = sheet(inline(PUDDLE), "start: a1 d1", "seen: open b1 c1", "fish 1 b1=0")
    found = reviewed(game, 150)
    before, after = found.start[0], found.turns[0].chances[0]
    assert before.value == pytest.approx(1 / 4 + 2 / 4 / 2, abs=before.error)
    assert after.value == pytest.approx(2 / 3 / 2, abs=after.error)
    assert found.turns[0].own("roll") == found.turns[0].own("choice") == (0, 0)


@pytest.mark.parametrize("playouts", [None, 20])
@pytest.mark.parametrize("name", ["gap", "ruling", "weather"])
def test_the_parts_add_up_also_with_gaps_and_rulings(name, playouts):
    game = read_sheet((REPLAYS / f"{name}.txt").read_text(encoding="utf-8"))
    found = reviewed(game, playouts)
    before = found.start
    for turn in found.turns:
        for seat, now in enumerate(turn.chances):
            assert sum(turn.parts[part][seat].value for part in PARTS) == pytest.approx(
                now.value - before[seat].value
            )
        assert sum(it.value for it in turn.chances) == pytest.approx(1)
        before = turn.chances
    assert [it.value > 0 for it in before] == [
        seat in game.position.winners for seat in range(len(before))
    ]


@both_ways
def test_a_planted_blunder_is_found(playouts):
    found = reviewed(sheet(*LEVEL, "fish 3+1"), playouts)
    assert found.used_evaluator == (playouts is None)
    assert found.skill[0].value < -0.2
    assert found.skill[1] == found.luck[1] == (0, 0)
    (key,) = [it for it in found.key_turns if it.cause == "choice"]
    assert (key.turn, [action.type for action in key.better.actions]) == (1, ["hole_fished"])
    assert key.better.gain.value > 0.2


@both_ways
def test_a_lucky_catch_is_called_luck(playouts):
    (key,) = reviewed(sheet(*LEVEL, "fish 1 b2=3b"), playouts).key_turns
    assert (key.cause, key.change.value > 0.2, key.better) == ("catch", True, None)


@pytest.mark.parametrize("playouts", [None, 50])
def test_a_choice_is_judged_without_what_came_later(playouts):
    lucky, unlucky = (reviewed(sheet(*LEVEL, f"fish 1 c2={it}"), playouts) for it in ("3b", "0"))
    assert lucky.turns[0].own("choice") == unlucky.turns[0].own("choice")
    assert lucky.turns[0].own("catch").value > 0 > unlucky.turns[0].own("catch").value


@pytest.mark.parametrize("playouts", [None, 40])
def test_choices_that_are_equally_good_are_never_called_mistakes(playouts):
    game = sheet(
        "start: c3 g7", "hack 2 d4 b4", "hack 2 h8 f8", "fish 2 d4=0 b4=0", "fish 2 h8=0 f8=0"
    )
    assert [it for it in reviewed(game, playouts).key_turns if it.cause == "choice"] == []


@pytest.mark.parametrize("playouts", [None, 20])
def test_the_number_of_cores_changes_nothing(playouts):
    game = sheet(*LEVEL, "fish 3+1")
    assert review(game, playouts, workers=1) == review(game, playouts, workers=2)


def test_luck_is_the_sum_of_a_players_own_turns_and_skill_that_of_their_mistakes():
    found = reviewed(read_sheet((REPLAYS / "luck-or-choice.txt").read_text(encoding="utf-8")))
    for seat in (0, 1):
        own = [it for it in found.turns if it.seat == seat]
        luck = sum(it.own("roll").value + it.own("catch").value for it in own)
        assert found.luck[seat].value == pytest.approx(luck)
        assert luck != 0
    (mistake,) = (it for it in found.key_turns if it.better)
    assert found.skill == [(-mistake.better.gain.value, mistake.better.gain.error), (0, 0)]


def test_a_greedy_choice_is_not_played_out_since_that_would_change_nothing():
    game = bot_game(RULESETS["standard"], ["greedy", "random", "greedy"], 5)
    links, quick = list(links_of(game)), Forecaster.quickest(game.position)
    spared = greedy_choices(links)
    assert 20 < len(spared) < sum(it.part == "choice" for it in links)
    for forecaster, seed in [(quick, 0), (quick, 1), (quick, 2), (Forecaster(), 3)]:
        assert sample_chain(forecaster, links, spared, seed) == sample_chain(
            forecaster, links, (), seed
        )


def test_mistakes_are_found_although_greedy_makes_them_too():
    """By 2,000 other playouts, they cost 7, 17 and 7 in 100."""
    game = bot_game(RULESETS["standard"], ["greedy"] * 3, 201)
    assert [it.turn for it in reviewed(game).key_turns if it.better] == [25, 64, 65]


@both_ways
def test_a_better_choice_says_which_dip_it_follows(playouts):
    for line, after in [("fish 3+1", None), ("fish 3+1 b2=0 d2=0", "d2")]:
        (key,) = reviewed(sheet(*LEVEL, line), playouts).key_turns
        assert key.better.after == after


def test_a_turn_with_a_better_choice_is_not_crowded_out_by_luckier_ones():
    turns = sheet("start: c3 g7", *["skip"] * 4).turns
    lucky = [KeyTurn(turn, 0, "catch", Estimate(turn / 10, 0.02), None) for turn in (2, 3, 4)]
    mistakes = {turn: Alternative([], Estimate(0.25, 0.02)) for turn in (1, 2, 3)}
    assert [(it.cause, bool(it.better)) for it in key_turns(turns, lucky, mistakes)] == [
        *[("choice", True), ("choice", True), ("catch", True), ("catch", False)]
    ]


def test_luck_that_stood_out_in_full_playouts_is_measured_in_fresh_ones():
    found = reviewed(sheet(*LEVEL, "fish 1 b2=3b"), 200)
    first, again = found.turns[0].own("catch"), found.key_turns[0].change
    assert again != first
    assert again.value == pytest.approx(first.value, abs=first.error + again.error)


def test_a_large_change_is_confirmed_with_fewer_playouts_unless_their_number_was_given():
    quick = Forecaster.quickest(sheet(*LEVEL).position)
    assert [quick.confirming(it) for it in (-0.3, 0.1, 0.3)] == [*map(Forecaster, (100, 200, 100))]
    assert Forecaster(1000).confirming(0.3) == Forecaster(1000)


def test_the_random_bot_has_less_skill_than_the_greedy_one():
    game = bot_game(RULESETS["beginner"], ["greedy", "random"], 3)
    greedy, random = reviewed(game).skill
    assert random.value + random.error < greedy.value - greedy.error


def test_what_is_said_of_a_key_turn_does_not_rest_on_the_evaluator(monkeypatch):
    """This one believes that whoever has the most points loses."""

    def perverse(_, view):
        ours, theirs = view.position.points
        return [0.1, 0.9] if ours > theirs else [0.9, 0.1]

    monkeypatch.setattr(Evaluator, "chances", perverse)
    found = reviewed(game := sheet("start: c3 g7", "seen: Ben 3s; open b2", "fish 1 b2=3b"))
    assert found.turns[0].own("catch").value < -0.2
    (key,), in_full = found.key_turns, reviewed(game, 1500).turns[0].own("catch")
    assert (key.cause, key.change.value > 0) == ("catch", True)
    assert key.change.value == pytest.approx(in_full.value, abs=key.change.error + in_full.error)


@pytest.mark.parametrize(
    "lines",
    [
        (inline(PUDDLE), "start: a1 d1", "fish 1"),
        ("start: c3 g7", "seen: Ada 13s", "leave: Ben", "hack 1 b2"),
    ],
    ids=["a strange box", "someone left"],
)
def test_without_the_evaluator_a_review_is_that_of_full_playouts(lines):
    game = sheet(*lines)
    assert reviewed(game) == reviewed(game, 200)
    assert not reviewed(game).used_evaluator
