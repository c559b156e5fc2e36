import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.stories import REPLAYS


def test_bots_alone_need_no_terminal_and_a_seed_repeats_all_but_the_ids(inuit, game):
    first = inuit.json(f"play {game} --bot greedy --bot random --bot greedy --seed 4")
    second = inuit.json(f"play again-{game} --bot greedy --bot random --bot greedy --seed 4")
    assert [it["name"] for it in first["players"]] == ["Greedy", "Random", "Greedy 2"]
    assert first["end"]
    assert first.pop("head") != second.pop("head")
    assert first == second


def test_seats_go_in_the_order_given(inuit):
    shown = inuit.json("play g.jsonl --bot random --player Ada --bot greedy", stdin="")
    assert ([it["name"] for it in shown["players"]], shown["next"]) == (
        ["Random", "Ada", "Greedy"],
        "Ada",
    )


def test_a_person_sees_each_catch_and_can_leave_and_come_back(inuit):
    Path("dips.toml").write_text('extends = "beginner"\n[dice]\nwhite = ["choose 4"]')
    first = inuit(
        "play g.jsonl --player Ada --player Ben --rules dips.toml",
        stdin="a1\ni9\nhack b1 fish b1\nfish b1=3b\n",
    )
    assert "1. Ada catches" in first.stdout
    assert "the catch comes from the program's sea" in first.stderr
    assert inuit.json("play g.jsonl", stdin="hack b2\ndone\nundo\n")["open"] == []
    assert inuit.json("play g.jsonl", stdin="hack a2\ndone\nstop: time\n")["open"] == ["a2"]
    assert {it["code"] for it in inuit.json("audit g.jsonl")["findings"]} == {"correction"}


def test_the_secret_reaches_no_output_before_the_reveal(inuit, tmp_path):
    said = inuit("play g --player Ada --bot greedy", stdin="a1\nnonsense\n").output
    with closing(sqlite3.connect(tmp_path / "store/inuit.db")) as store:
        (secret,) = store.execute("SELECT secret FROM secrets").fetchone()
    for line in (
        "replay g",
        "log g",
        "audit g",
        "export g",
        "games --json",
        "fork g h --turn 0",
        "export h",
    ):
        said += inuit(line).output
    assert secret not in said
    inuit("play g", stdin="stop: time")
    assert secret in inuit("export g").stdout


def test_a_game_cannot_go_on_without_its_store(inuit):
    inuit("play g.jsonl --player Ada --bot greedy", stdin="")
    assert "not in the store" in inuit("play g.jsonl --db other.db", stdin="", status=2).stderr


def test_a_fork_of_a_real_table_says_that_its_sea_is_dealt_and_can_be_compared(inuit, sample):
    inuit("play game.jsonl --bot greedy", status=2)
    inuit("fork game.jsonl what-if.jsonl --turn 3")
    inuit("record what-if.jsonl", stdin="skip")
    assert "never known" in inuit("play what-if.jsonl --bot random").stderr
    compared = inuit.json("compare game.jsonl what-if.jsonl")
    assert compared["parts_at"] == 4
    assert [side["position"]["turn"] for side in compared["games"]] == [4, 4]
    text = inuit("compare game.jsonl what-if.jsonl").stdout
    assert "4. Ada skips a turn." in text
    assert max(map(len, text.splitlines())) <= 80
    assert "play alike" in inuit("compare game.jsonl game.jsonl").stdout


def test_simulate_gives_the_same_on_any_number_of_cores(inuit):
    one, two = (
        inuit.json(f"simulate --games 40 --players 3 --seed 2 --jobs {jobs}") for jobs in (1, 2)
    )
    assert one == two
    assert sum(one["ends"].values()) == 40
    assert abs(sum(bot["wins"]["value"] for bot in one["bots"]) - 1) < 0.001


def test_simulate_saves_games_that_audit_and_never_overwrites(inuit):
    assert "The first seat wins" in inuit("simulate --games 3 --save out").stdout
    assert [it["ok"] for it in inuit.json_lines("audit out")] == [True] * 3
    inuit("simulate --games 3 --save out", status=2)


def test_review_names_turns_with_a_fork_command_that_works(inuit):
    Path("lesson.jsonl").write_bytes((REPLAYS / "luck-or-choice.jsonl").read_bytes())
    text = inuit("review lesson.jsonl --every-turn").stdout
    assert "That was the choice, not luck." in text
    assert inuit.json(text.split("    inuit ")[1].splitlines()[0])["roll"]
    assert "Better: Ada walks in a loop back to c3." in text


def test_advice_for_the_middle_of_a_turn_says_so_and_outlasts_saving(inuit):
    inuit.record("g.jsonl", "start: c3 g7", "seen: Ada 8s; Ben 12s; open b2 c2 d2", "fish 3 b2=3b")
    (key,) = inuit.json("review g.jsonl")["key_turns"]
    assert (key["cause"], key["better"], key["after"]) == ("catch", "fish c2", "b2")
    assert "Better after the dip at b2: Ada fishes at c2 and d2. That way" in key["message"]
    assert "may have fish: 2 instead of 0. That is worth" in key["message"]
    inuit("replay g.jsonl --review --html g.html")
    assert key["message"] in Path("g.html").read_text(encoding="utf-8")


def test_review_says_where_it_found_no_clear_mistake(inuit):
    inuit.record("g.jsonl", "start: c3 g7", "seen: Ada 12s; Ben 12s; open b2 c2 d2", "fish 3")
    ada, ben = re.findall(r"^(?:Ada|Ben) .*%.*", inuit("review g.jsonl").stdout, re.MULTILINE)
    assert re.search(r"-\d\d% ±\d+$", ada)
    assert ben.endswith("no clear mistake")


def test_review_names_the_turns_that_luck_and_skill_leave_out(inuit):
    inuit.record("g.jsonl", *(begun := ("start: c3 g7", "seen: open i1", "hack 1 b2")))
    assert "Neither counts" not in inuit("review g.jsonl").stdout
    inuit.record("g.jsonl", *begun, "skip", "hack 1 c2", "hack 1 f6", "stop: bell")
    assert "in or after them: 2, 4 " in " ".join(inuit("review g.jsonl").stdout.split())


@pytest.mark.parametrize(
    ("new", "typed"),
    [
        ("what-if_2.jsonl", "what-if_2.jsonl"),
        ("Ada's try.jsonl", '"Ada\'s try.jsonl"'),
        ("for $5.jsonl", "'for $5.jsonl'"),
    ],
)
def test_the_command_that_a_fork_suggests_can_be_typed(inuit, sample, new, typed):
    said = inuit(["fork", "game.jsonl", new, "--turn", 1]).stdout
    assert f'Go on with "inuit record {typed}" or' in said


def test_a_simulation_in_german_has_decimal_commas(inuit):
    said = inuit("simulate --games 3 --seed 1 --jobs 1 --lang de").stdout
    assert re.search(r"\d,\d ±\d+,\d", said)
    assert not re.search(r"\d\.\d", said)


def test_a_lesson_is_never_written_over_one_of_its_branches(inuit):
    inuit.record("g.jsonl", "start: c3 g7", "hack 1 b2")
    inuit("fork g.jsonl f.jsonl --redo 1")
    kept = Path("f.jsonl").read_bytes()
    inuit("replay g.jsonl --html f.jsonl --branch f.jsonl --force", status=2)
    assert Path("f.jsonl").read_bytes() == kept
