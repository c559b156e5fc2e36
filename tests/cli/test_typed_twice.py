"""What is given twice is neither dropped in silence nor recorded twice."""

from pathlib import Path

import click
import pytest

import inuit as library
from tests.leagues import open_day
from tools import generated

TURNS = ["start: a1 i9", "hack 1 a2 # nice", "skip", "skip", "skip"]


def test_no_command_takes_an_option_with_one_value_twice(inuit):
    tried = 0
    for context in generated.commands():
        for option in context.command.params:
            if isinstance(option, click.Option) and not (option.multiple or option.is_flag):
                words = [*context.command_path.split()[1:], *[option.opts[0], "1"] * 2]
                assert f"{option.opts[-1]} only once" in inuit(words, status=2).stderr
                tried += 1
    assert tried > 200


@pytest.mark.parametrize(
    "line",
    [
        "--db a.db record g --db b.db",
        "tournament --lang de list --lang en",
        "tournament new cup --classes-apart --classes-mixed",
        "games --date 2026-03-14 --since 2026-03-01",
        "replay game.jsonl --html a.html --playouts 20",
        "serve --network --host 10.0.0.1",
        "tournament correct cup --table 1 --counts slip --reason x --head 9f2c41aa07be5d13",
    ],
)
def test_nor_two_that_contradict_each_other(inuit, sample, line):
    assert "Usage:" in inuit(line, status=2).stderr
    assert [it.name for it in Path().iterdir()] == ["game.jsonl"]


@pytest.mark.parametrize(
    "line",
    [
        "correct GAME --turn 1 'hack 1 b1' --reason misread",
        "correct GAME 'players: Ada, Benno' --reason misread",
        "correct GAME --turn 2 --insert unseen --reassign --reason missed",
        "correct GAME --turn 2 --remove --reassign --reason doubled",
        "note GAME --turn 2 why",
    ],
)
def test_a_correction_that_is_typed_again_is_recorded_once(inuit, game, line):
    inuit.record(game, *TURNS)
    before = inuit.json(f"replay {game}")["head"]
    once, again = (inuit.json(line.replace("GAME", game)) for _ in range(2))
    assert before != once["head"] == again["head"]


def test_another_reason_makes_it_once_more(inuit):
    inuit.record("g", *TURNS)
    line = "correct g --turn 2 --remove --reassign --reason"
    inuit(f"{line} doubled")
    assert "give another reason" in inuit(f"{line} doubled").stderr
    assert inuit.json(f"{line} tripled")["turn"] == 2


def test_the_library_adds_no_correction_that_changes_nothing():
    game = library.Game.from_sheet("\n".join(["players: Ada, Ben", *TURNS]))
    assert game.correct("hack 1 a2", turn=1, reason="checked") == game


@pytest.mark.parametrize(
    "line",
    ["correct cup --table 1 5 4", "correct cup --table 1 --clear", "amend cup 1 --class 4b"],
)
def test_so_is_a_tournaments(inuit, line):
    open_day(inuit, "cup", "Ada", "Ben")
    for step in ("seat cup", "start cup --table 1", "result cup --table 1 3 4"):
        inuit(f"tournament {step}")
    heads = [inuit.json("audit cup")["head"]]
    for _ in range(2):
        inuit(f"tournament {line} --reason misread")
        heads.append(inuit.json("audit cup")["head"])
    assert heads[0] != heads[1] == heads[2]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# nice", "# very nice indeed"),
        ("start:", "title: Final\nstart:"),
        ("start:", "date: 2026-03-14\nstart:"),
    ],
)
def test_a_sheet_that_is_given_again_drops_no_new_remark(inuit, old, new):
    inuit.record("g", *TURNS)
    inuit("note g --turn 1 again")
    exported = inuit("export g --format sheet").stdout
    inuit("record g --from -", stdin=exported)
    inuit.record("g", *TURNS)
    edited = exported.replace(old, new) + "skip"
    assert "correct --from" in inuit("record g --from -", stdin=edited, status=1).stderr
