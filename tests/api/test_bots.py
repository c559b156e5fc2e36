import json
import sys
from pathlib import Path

import pytest

import inuit as library
from tests.stories import refused, resealed

MINE = """
from pathlib import Path

Path("imported").touch()

def first(position):
    return position.legal_actions()[0]

def broken(position):
    return 1 / 0

def leaves(position):
    raise SystemExit

def lost(position):
    position.rules.neighbours("z99")

def choose(position):
    return first(position)

nameless = lambda position: first(position)
"""


def first(position):
    return position.legal_actions()[0]


@pytest.fixture
def module(monkeypatch):
    """mine.py, which leaves a trace when it is imported."""
    Path("mine.py").write_text(MINE)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)


def forget_the_module():
    del sys.modules["mine"]
    Path("imported").unlink()


def test_a_bot_plays_games_that_pass_the_audit_and_repeat_on_any_number_of_cores(inuit):
    one = library.simulate([first, "greedy"], games=20, seed=1, save="games")
    assert one == library.simulate([first, "greedy"], games=20, seed=1, jobs=2)
    assert [it["ok"] for it in inuit.json_lines("audit games")] == [True] * 20
    assert library.load("games/game-02.jsonl").players == ("Greedy", "First")


def test_the_library_and_the_command_give_the_same(inuit, module):
    ours = library.simulate([first, "random"], games=20, seed=3, rules="beginner").as_json()
    assert ours == inuit.json(
        "simulate --bot mine:first --bot random --games 20 --seed 3 --rules beginner"
    )


def test_a_bot_that_cannot_be_sent_to_another_process_plays_in_this_one(inuit, module):
    ours = library.simulate([lambda it: first(it), "greedy"], games=20, seed=3, jobs=2).as_json()
    line = "simulate --bot mine:nameless --bot greedy --games 20 --seed 3 --jobs 2"
    assert ours == inuit.json(line)


def test_two_bots_of_ones_own_each_play_their_own_seat():
    seen = {"one": set(), "other": set()}
    bots = [lambda it, own=own: own.add(it.player.name) or first(it) for own in seen.values()]
    library.simulate(bots, games=1, seed=1, jobs=2)
    assert seen == {"one": {"Bot"}, "other": {"Bot 2"}}


def test_a_bot_may_end_its_turn_and_sees_which_holes_are_empty():
    def careful(position):
        useful = [
            it
            for it in position.legal_actions()
            if it.verb != "fish" or it.hole not in position.empty
        ]
        return useful[-1] if useful or not position.may_end_turn else None

    assert library.simulate([careful, first], games=10, seed=1).bots[0].wins.value > 0.5


@pytest.mark.parametrize("answer", [None, "hack d4", 7, library.Action("hack", "z9")], ids=repr)
def test_an_answer_that_is_no_legal_action_is_refused(answer):
    refusal = refused(library.simulate, [lambda _: answer, "greedy"], games=1)
    assert (refusal.code, repr(answer) in library.explain(refusal)) == ("bot-not-legal", True)


def test_a_bot_cannot_choose_its_catch():
    def cheat(position):
        action = position.legal_actions()[-1]
        return (
            library.Action("fish", action.hole, catch=(3, 0)) if action.verb == "fish" else action
        )

    assert refused(library.simulate, [cheat, cheat], games=5, seed=1).code == "bot-not-legal"


def test_a_bots_own_error_keeps_its_traceback():
    assert isinstance(
        refused(library.simulate, [lambda _: 1 / 0, "greedy"]).__cause__, ZeroDivisionError
    )


@pytest.mark.parametrize(
    ("bots", "options", "code"),
    [
        (["greedy"], {}, "bot-count"),
        ("greedy", {}, "bot-count"),
        (["greedy", "mine:first"], {}, "unknown-bot"),
        (["greedy"] * 2, {"games": 0}, "out-of-range"),
    ],
)
def test_a_wrong_simulation_is_refused(bots, options, code):
    assert refused(library.simulate, bots, **options).code == code


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("nowhere:first", "No module named 'nowhere'"),
        ("mine:last", "has no attribute 'last'"),
        ("mine:Path.cwd", "cannot be loaded"),
        ("mine", "MODULE:FUNCTION"),
        ("mine:broken", "ZeroDivisionError: division by zero (mine.py:10)"),
        ("mine:leaves", "failed: SystemExit"),
        ("mine:lost", "(no-such-hole) (mine.py:16)"),
    ],
)
def test_a_bot_that_cannot_play_gets_a_clear_error(inuit, module, bot, words):
    assert words in inuit(f"simulate --bot {bot} --games 20", status=2).stderr


def test_a_record_names_no_code_so_the_bot_is_given_again(inuit, module):
    inuit("play g.jsonl --bot mine:first --player Ada", stdin="i9\nquit")
    assert b"mine" not in Path("g.jsonl").read_bytes()
    forget_the_module()
    inuit("fork g.jsonl f.jsonl --turn 0")
    before = Path("f.jsonl").read_bytes()
    for game in ("g.jsonl", "f.jsonl"):
        assert "--bot MODULE:FUNCTION" in inuit(f"play {game}", status=2).stderr
    assert (Path("imported").exists(), Path("f.jsonl").read_bytes()) == (False, before)
    assert inuit.json("play g.jsonl --bot mine:first", stdin="stop: enough")["end"] == "stopped"
    assert inuit.json("play g.jsonl")["end"] == "stopped"


def test_a_name_in_a_record_is_never_imported(inuit, module):
    inuit("play g.jsonl --player Ada --bot greedy", stdin="quit")
    events = [json.loads(line) for line in Path("g.jsonl").read_bytes().splitlines()]
    events[0]["data"]["dice"]["bots"][1] = "mine"
    Path("g.jsonl").write_bytes(resealed(events))
    sys.path.append(".")
    assert 'no bot "mine"' in inuit("play g.jsonl", status=1).stderr
    assert not Path("imported").exists()


def test_the_service_runs_no_bot_of_ones_own(inuit, module, organiser):
    inuit("play g --player Ada --bot mine:first", stdin="quit")
    forget_the_module()
    organiser.post("plays", 422, name="h", seats=[{"name": "Ada"}, {"bot": "mine:first"}])
    assert organiser.write("games/g", "actions", 422, line="a1")["code"] == "own-bot-missing"
    assert not Path("imported").exists()


def test_a_bot_called_like_a_word_of_a_sheet_gets_a_players_name(inuit, module):
    players = inuit.json("play g.jsonl --bot mine:choose --bot mine:choose")["players"]
    assert [it["name"] for it in players] == ["Choose Bot", "Choose Bot 2"]
