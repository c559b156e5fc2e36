"""`inuit find`, and ranges of turns."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.leagues import open_day, record_round
from tests.stories import REPLAYS

STORY = (
    "start: c3 g7",
    "seen: open b2 c2 d2 f6 g6",
    "fish 2 b2=1s c2=0",  # 1 to 0
    "fish 2 f6=1b g6=2s",  # 1 to 4
    "fish 1 d2=3s",  # 4 to 4
    "hack 1+drop h6 melt a9",
    "choose 3 hack b3 fish b3=1s c2=0",  # 5 to 4
    "hack 1 a1 ! We let it stand",
    "move 1 c4",
)


@pytest.fixture
def story(inuit):
    inuit.record("g.jsonl", *STORY, players="Ada Meyer, Jürgen")


def turns(inuit, line, **options):
    return [it["turn"] for it in inuit.json_lines(f"find {line}", **options)]


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ("", [1, 2, 3, 4, 5, 6, 7]),
        ("--player ada", [1, 3, 5, 7]),
        ("--player Juergen", [2, 4, 6]),
        ("--action hack", [4, 5, 6]),
        ("--hole C2", [1, 5]),
        ("--hole c4", [7]),
        ("--hole b8 --action melt", [4]),
        ("--hole c2 --action hack", []),
        ("--caught 3", [2, 3]),
        ("--caught 4", []),
        ("--big", [2]),
        ("--lead", [1, 2, 5]),
        ("--lead --player Ada --first", [1]),
        ("--lead --caught 2", [2]),
        ("--ruling", [6]),
    ],
)
def test_a_turn_meets_all_conditions(inuit, story, conditions, expected):
    assert turns(inuit, f"g.jsonl {conditions}") == expected


def test_no_lead_is_claimed_while_a_rivals_catch_is_unseen(inuit):
    inuit.record("g.jsonl", *STORY[:2], "fish 1 b2=_", "fish 1 f6=1s")
    assert turns(inuit, "g.jsonl --lead") == []


def test_a_class_tells_namesakes_apart(inuit):
    open_day(inuit, "cup", "Ben Roth,3a", "Ben Roth,3b", "Cem Aksoy,3a")
    record_round(inuit, "cup")
    one, other, both = (
        turns(inuit, f"cup --player 'Ben Roth{it}'") for it in (" (3a)", " (3b)", "")
    )
    assert (sorted(one + other), bool(one and other)) == (both, True)


def test_a_hit_is_told_with_a_command_that_shows_it(inuit, story):
    Path("g.jsonl").rename("Ada's game.jsonl")
    told, command, total = inuit(["find", "Ada's game.jsonl", "--ruling"]).stdout.splitlines()
    assert told == (
        "Ada's game.jsonl, turn 6: Jürgen rolls the axe and 1 dot, and hacks a1. Ruling: We let it stand"
    )
    assert total == "Turns found: 1. Games searched: 1."
    assert inuit.json(command.removeprefix("    inuit "))["turn"] == 6


def test_turns_are_searched_as_corrected_and_a_stale_copy_does_not_count(inuit, story):
    shutil.copy("g.jsonl", "a-copy.jsonl")
    inuit("correct g.jsonl --turn 2 'fish 2 f6=0 g6=0' --reason slip")
    assert turns(inuit, ". --big") == []
    assert turns(inuit, "a-copy.jsonl --big") == [2]


def test_a_mistake_is_one_that_review_finds_and_says_what_was_better(inuit):
    game = shlex.quote(str(REPLAYS / "luck-or-choice.jsonl"))
    (hit,) = inuit.json_lines(f"find {game} --mistake")
    (key,) = (it for it in inuit.json(f"review {game}")["key_turns"] if it["better"])
    assert (hit["turn"], hit["player"]) == (key["turn"], key["player"]) == (1, "Ada")
    assert "back to c3. That way Ada has more open holes close by" in hit["message"]


@pytest.mark.parametrize(
    ("condition", "said"), [("--player Zoe", 'is called "Zoe"'), ("--hole z9", 'a hole "z9"')]
)
def test_a_player_or_hole_that_no_game_has_is_refused(inuit, story, condition, said):
    assert said in inuit(f"find g.jsonl {condition}", status=2).stderr


@pytest.mark.parametrize("damaged", ["a.jsonl", "z.jsonl"])
def test_a_damaged_copy_is_reported_and_the_sound_one_searched(inuit, story, damaged):
    Path(damaged).write_bytes(Path("g.jsonl").read_bytes().replace(b'"hole":"c4"', b'"hole":"b4"'))
    found = inuit("find . --big", status=1)
    assert "g.jsonl, turn 2" in found.stdout
    assert damaged in found.stderr


def test_a_tournaments_games_are_found_by_an_entrants_whole_name_also_in_its_archive(inuit, db):
    open_day(inuit, "cup", "Ada Meyer", "Ben Roth", "Cem Aksoy")
    record_round(inuit, "cup", called=lambda name: name.split()[0])
    inuit("export cup -o cup.zip")
    found = [
        inuit.json_lines(f"find {where} --player 'Ben Roth' --caught 2")
        for where in ("cup", "--all", "cup.zip")
    ]
    assert len({tuple(it["turn"] for it in hits) for hits in found}) == 1
    for hit, *_ in found:
        assert hit["player"] == "Ben"
        assert inuit.json(shlex.join(shlex.split(hit["command"])[1:]))["turn"] == hit["turn"]
    assert "no file" in inuit("replay cup.zip/games/9-9.jsonl", status=2).stderr


def test_a_game_in_an_archive_shows_no_name_that_was_erased_or_is_to_be_hidden(inuit):
    open_day(inuit, "cup", "Ada Meyer", "Quirin Roth", "Cem Aksoy", "Dana Weiß", "Xaver Kurz")
    record_round(inuit, "cup")
    game = inuit.json("find cup --player Ada --first")["source"]
    inuit(["note", game, "Quirin and Xaver and Dana and Cem looked on", "--turn", 1])
    inuit("export cup -o cup.zip")
    (hit,) = inuit.json_lines("find cup.zip --player Ada --first")
    inuit.record("other.jsonl", "start: c3 g7")
    inuit("import other.jsonl --db other.db")
    hidden = inuit(f"replay {hit['source']} --anonymous --db other.db").stdout
    assert "looked on" in hidden
    assert not re.search("Quirin|Xaver|Dana|Cem", hidden)
    assert "Meyer" in inuit(f"replay {hit['source']}").stdout
    inuit("erase 'Ada Meyer' --yes")
    assert "Meyer" not in inuit(f"replay {hit['source']}").stdout


def test_the_number_of_cores_changes_nothing_also_in_german(inuit):
    inuit("simulate --games 60 --seed 1 --save games --jobs 1")
    inuit("import games")
    for where in ("games", "--all"):
        one, two = (inuit(f"find {where} --big --first --lang de --jobs {it}") for it in (1, 2))
        assert one.stdout == two.stdout
        assert one.stdout.count("würfelt") > 50


def test_a_command_for_a_stored_game_names_the_store_that_was_named(inuit, story):
    inuit("import g.jsonl --db club.db")
    (hit,) = inuit.json_lines("find --all --big --db club.db")
    assert hit["command"] == "inuit replay g --turn 2 --db club.db"


@pytest.mark.parametrize(
    ("typed", "told"), [("2-3", "23"), ("6-", "67"), ("4-4", "4"), ("2", "12"), ("2\u20133", "23")]
)
def test_replay_tells_a_range_of_turns(inuit, story, typed, told):
    lines = inuit(f"replay g.jsonl --turn {typed}").stdout.splitlines()
    assert "".join(it[0] for it in lines if it[1:3] == ". ") == told


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("3-2", "backwards"),
        ("2-99", "no turn 99"),
        ("99-", "no turn 99"),
        ("two", "neither a turn"),
        ("-", "neither a turn"),
        ("2-3 --html p.html", "one number"),
    ],
)
def test_a_range_that_cannot_be_is_refused(inuit, story, typed, said):
    assert said in inuit(f"replay g.jsonl --turn {typed}", status=2).stderr
