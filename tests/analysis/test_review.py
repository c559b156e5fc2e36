import pytest

from inuit.analysis.review import PARTS, review
from inuit.game.sheets.reader import read_sheet
from tests.stories import REPLAYS, inline, sheet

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


def reviewed(game, playouts=200):
    return review(game, playouts, workers=1)


def test_a_last_turn_that_can_be_worked_out_by_hand():
    # The fish is under any of four holes. Ada reaches b1 and Ben c1; otherwise they tie for ever.
    game = sheet(inline(PUDDLE), "start: a1 d1", "seen: open b1 c1", "fish 1 b1=0")
    found = reviewed(game, 150)
    before, after = found.start[0], found.turns[0].chances[0]
    assert before.value == pytest.approx(1 / 4 + 2 / 4 / 2, abs=before.error)
    assert after.value == pytest.approx(2 / 3 / 2, abs=after.error)
    assert found.turns[0].own("roll") == found.turns[0].own("choice") == (0, 0)


@pytest.mark.parametrize("name", ["gap", "ruling", "weather"])
def test_the_parts_add_up_also_with_gaps_and_rulings(name):
    game = read_sheet((REPLAYS / f"{name}.txt").read_text(encoding="utf-8"))
    found = reviewed(game, 20)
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


def test_a_planted_blunder_is_found():
    (key,) = [it for it in reviewed(sheet(*LEVEL, "fish 3+1")).key_turns if it.cause == "choice"]
    assert (key.turn, [action.type for action in key.better.actions]) == (1, ["hole_fished"])
    assert key.better.gain.value > 0.2


def test_a_lucky_catch_is_called_luck():
    (key,) = reviewed(sheet(*LEVEL, "fish 1 b2=3b")).key_turns
    assert (key.cause, key.change.value > 0.2, key.better) == ("catch", True, None)


def test_a_choice_is_judged_without_what_came_later():
    lucky, unlucky = (reviewed(sheet(*LEVEL, f"fish 1 c2={catch}"), 50) for catch in ("3b", "0"))
    assert lucky.turns[0].own("choice") == unlucky.turns[0].own("choice")
    assert lucky.turns[0].own("catch").value > 0 > unlucky.turns[0].own("catch").value


def test_choices_that_are_equally_good_are_never_called_mistakes():
    game = sheet(
        "start: c3 g7", "hack 2 d4 b4", "hack 2 h8 f8", "fish 2 d4=0 b4=0", "fish 2 h8=0 f8=0"
    )
    assert [it for it in reviewed(game, 40).key_turns if it.cause == "choice"] == []


def test_the_number_of_cores_changes_nothing():
    game = sheet(*LEVEL, "fish 3+1")
    assert review(game, 20, workers=1) == review(game, 20, workers=2)
