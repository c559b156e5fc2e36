import pytest

from inuit.rules import engine
from inuit.rules.events import Fish, PlayerSeen, TableSighted
from tests.stories import holes, position_json, refusal, refused, sheet, then

START = "start: e5 f4"
THREE = {"players": "Ada, Ben, Chloé"}


@pytest.mark.parametrize(
    "line",
    [
        "hack 1 a1 a2",
        "move 1 i9",
        "move 2",
        "fish 1 hack a1",
        "hack 1+drop",
        "hack 1 melt f4",
        "move 2 f4-g3",
    ],
)
def test_a_ruling_lets_a_turn_stand(line):
    refusal(START, line)
    assert sheet(START, f"{line} ! as played").position.turn == 1


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("hack 1 z9", "no-such-hole"),
        ("hack 1 move z9-e6", "no-such-hole"),
        ("move 1 f4", "hole-taken"),
        ("hack 2 d4 d4", "already-open"),
        ("fish 1 d4=0", "not-open"),
        ("hack 1 freeze d4", "not-open"),
        ("hack 1 melt a1 melt a1", "already-melting"),
        ("hack 1 refreeze a1", "not-melting"),
        ("hack 1 thaw a1", "not-frozen"),
        ("choose 2 hack d4 fish d4=16b", "not-in-the-sea"),
    ],
)
def test_no_ruling_covers_what_cannot_be(line, code):
    assert refusal(START, f"{line} ! as played").code == code


def test_a_ruling_covers_only_its_own_turn():
    assert refusal(START, "hack 1 a1 ! too far", "hack 1 a2").code == "not-adjacent"


def test_a_ruling_lets_the_start_stand():
    assert sheet("start: e5 f5 ! we did not know").position.started


def test_play_goes_on_from_a_turn_out_of_order():
    game = sheet("start: e5 f4 a1", "Ben: hack 1 ! too eager", **THREE)
    assert position_json(game)["next"] == "Chloé"


def test_after_the_end_each_turn_needs_a_ruling_and_the_last_position_counts():
    lines = (
        START,
        "seen: Ada 15s; open e4",
        "hack 1 ! nobody counted",
        "fish 1 e4=8b ! still nobody",
    )
    position = sheet(*lines).position
    assert (position.end, position.winners) == ("fish", (1,))
    assert refusal(*lines, "hack 1").code == "game-over"


def test_an_end_keeps_its_first_reason():
    assert sheet(START, "seen: Ada 15s", "seen: Ada 3s").position.end == "fish"


def test_skipped_and_unseen_turns_count_and_change_nothing():
    start, after = position_json(sheet(START)), position_json(sheet(START, "skip", "unseen"))
    assert (after["turn"], after["next"], after["at_least"]) == (2, "Ada", ["Ben"])
    assert after["players"] == start["players"]


def test_an_unseen_catch_counts_as_none_until_the_tub_is_sighted():
    lines = (START, "choose 2 hack d4 fish d4=_")
    assert (sheet(*lines).points, sheet(*lines).position.unsure) == ((0, 0), {0})
    assert sheet(*lines, "seen: Ada e6").position.unsure == {0}
    sighted = sheet(*lines, "seen: Ada 1b")
    assert (sighted.points, sighted.position.unsure) == ((2, 0), set())


@pytest.mark.parametrize(
    "line",
    ["move _ a1", "move _", "hack _ d4 melt a1", "hack 1+_ d4 d5 d6 e4 e6 f5 f6", "move _+2 e6-e7"],
)
def test_actions_with_unseen_dots_may_fit_any_roll(line):
    assert sheet(START, line).position.turn == 1


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("hack 0+_ d4 d5 d6 e4 e6 f5 f6", "too-few-dots"),
        ("hack _+0 d4 d5 d6 e4 e6 f5 f6", "too-few-dots"),
        ("move _+3 e6-e7", "walk-too-short"),
        ("move 2+_", "walk-missing"),
        ("hack _+1 melt a1", "no-sign"),
        ("hack _+drop d4 freeze d4", "no-sign"),
    ],
)
def test_actions_with_unseen_dots_must_fit_some_roll(line, code):
    assert refusal(START, line).code == code


def test_a_sighting_sets_what_it_names_and_is_no_turn():
    game = sheet(
        START,
        "seen: open a1 a2 a3; frozen b1 b2; melting i9 a9; Ben 2b5s",
        "seen: Ada f4; Ben e5; closed a1 b1; frozen a2; open b2; solid a9",
    )
    shown = position_json(game)
    assert [(it["at"], it["points"]) for it in shown["players"]] == [("f4", 0), ("e5", 9)]
    assert (shown["turn"], shown["melting"]) == (0, ["16"])
    assert (holes(game.position, "open"), holes(game.position, "frozen")) == ({"a3", "b2"}, {"a2"})


@pytest.mark.parametrize(
    ("seen", "code"),
    [
        ("Ada f4", "hole-taken"),
        ("Ada 8b; Ben 8b", "not-in-the-box"),
        ("open a1; closed a1", "seen-twice"),
        ("open a1; frozen a1", "seen-twice"),
        ("frozen a1; closed a1", "seen-twice"),
        ("melting a1; solid b1", "seen-twice"),
        ("Ada a1; Ada a2", "seen-twice"),
        ("melting a1 d1 i1 a9 i9 a5", "no-drop-left"),
        ("frozen a1 a2 a3 a4 a5 a6 a7 a8 a9", "no-crystal-left"),
        ("open z9", "no-such-hole"),
    ],
)
def test_a_sighting_must_be_possible(seen, code):
    assert refusal(START, f"seen: {seen}").code == code


def test_a_player_who_leaves_keeps_their_points_and_frees_their_hole():
    lines = (
        "start: e5 f4 a1",
        "seen: Ben 3b",
        "hack 0",
        "leave: Ben",
        "hack 0",
        "move 1 f4",
        "stop: time",
    )
    shown = position_json(sheet(*lines, **THREE))
    assert [player["at"] for player in shown["players"]] == ["f4", None, "a1"]
    assert (shown["end"], shown["next"], shown["winners"]) == ("stopped", None, ["Ben"])


def test_someone_else_leaving_does_not_pass_the_turn_on():
    assert position_json(sheet("start: e5 f4 a1", "leave: Chloé", **THREE))["next"] == "Ada"


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        (["leave: Ben", "Ben: hack 1 ! back again"], "player-left"),
        (["leave: Ben", "leave: Ben"], "player-left"),
        (["leave: Ben", "seen: Ben a1"], "player-left"),
        (["leave: Ben", "leave: Ada"], "last-player"),
        (["stop: time", "hack 1 ! one more"], "after-stop"),
        (["stop: time", "seen: Ada 1s"], "after-stop"),
        (["stop: time", "leave: Ben"], "after-stop"),
        (["seen: Ada 15s", "stop: time"], "already-over"),
        (["stop: time", "result: 0 0", "result: 1 0"], "second-result"),
        (["hack 1 ...", "seen: Ada 1s"], "turn-unfinished"),
        (["hack 1 ...", "result: 0 0"], "turn-unfinished"),
    ],
)
def test_what_cannot_follow(lines, code):
    assert refusal(START, *lines).code == code


def test_a_stop_within_a_turn_leaves_nothing_to_do():
    position = sheet(START, "hack 2 d4 ...", "stop: time", "result: 0 0").position
    assert (position.roll, position.turn, engine.options(position)) == (None, 0, {})


def test_a_sighting_may_find_every_fish_caught():
    assert sheet(START, "seen: Ada 15b; Ben 75s").points == (30, 75)


def test_a_sighting_of_a_seat_that_does_not_exist():
    seen = TableSighted(players=(PlayerSeen(seat=2, tub=Fish(big=0, small=1)),))
    assert refused(then, sheet(START), seen).code == "no-such-seat"


def test_with_an_unseen_blue_die_the_weather_is_on_offer():
    assert "melt" in engine.options(sheet(START, "hack _ ...").position)


def test_a_figure_that_is_yet_to_be_placed_has_not_left():
    assert not sheet().position.has_left(0)


def test_the_turn_passes_clockwise_over_an_empty_seat():
    game = sheet("start: e5 f4 a1 i9", "leave: Ben", "skip", players="Ada, Ben, Chloé, Dara")
    assert (
        position_json(sheet("start: e5 f4 a1", "leave: Ben", "skip", **THREE))["next"]
        == position_json(game)["next"]
        == "Chloé"
    )
