"""`inuit stats`, and how it and the tables take many games."""

import shutil
from pathlib import Path

import pytest

from tests.leagues import generated_sheet, open_day, record_round
from tests.stories import inline

# On such a board and with such rules, any roll may do nothing.
FREE = 'extends = "kayanak-1998"\n[move]\nexact = false\n[weather]\nrequired = false'
ORDINARY = ["move 2+1", "hack 3+2", "fish 3+1", "hack 2+drop", "move 3+3", "choose 2+crystal"]


def rolled(inuit, name, *seats, seen=False, players=None):
    """A game in which each seat has these rolls."""
    rules = inline(FREE + "\n[dice]\nseen = true" * seen)
    start = "start: " + " ".join(["a1", "i9", "a9", "i1"][: len(seats)])
    turns = [roll for each in zip(*seats, strict=True) for roll in each]
    inuit.record(
        name,
        rules,
        start,
        *turns,
        players=players or ", ".join(["Ada", "Ben", "Cem"][: len(seats)]),
    )


def unusual(found):
    return [it["name"] for it in found["players"] if it["unusual"]]


def rolls(inuit, line):
    return [it["rolls"] for it in inuit.json(f"stats {line}")["players"]]


@pytest.mark.parametrize("seen", [False, True])
@pytest.mark.parametrize("others", [1, 2])
def test_fifteen_times_the_fish_is_unusual_for_her_alone(inuit, seen, others):
    rolled(inuit, "g", ["fish 6+6"] * 15, *[(ORDINARY * 3)[:15]] * others, seen=seen)
    found = inuit.json("stats g")
    ada = {key: found["players"][0][key] for key in ("name", "rolls", "symbols", "unusual")}
    assert ada == {
        "name": "Ada",
        "rolls": 15,
        "symbols": {"move": 0, "hack": 0, "fish": 15, "choose": 0},
        "unusual": True,
    }
    assert unusual(found) == ["Ada"]
    said = " ".join(inuit("stats g").stdout.split())
    assert "In the turns of Ada: 15 of 15 rolls showed" in said
    assert "says nothing about any child" in said
    assert ("only our guess" in said) is not seen


def test_a_run_through_all_seats_is_the_tables_and_no_childs(inuit):
    rolled(inuit, "g", *[[*ORDINARY * 3, *["fish 6+6"] * 8]] * 2)
    found = inuit.json("stats g")
    assert (found["unusual"], unusual(found)) == (True, [])
    assert found["tables"][0]["findings"] == [
        "16 rolls in a row showed the fish, 6 dots on the white die and 6 dots on the blue die."
    ]


def test_what_several_players_share_names_none_of_them_and_spares_the_third(inuit):
    rolled(inuit, "g", ["fish 6+6"] * 18, ["fish 6+6"] * 18, ORDINARY * 3)
    found = inuit.json("stats g")
    assert unusual(found) == ["Ada", "Ben"]
    assert "In the turns of several players" in " ".join(found["verdict"])
    assert not any(name in line for name in ("Ada", "Ben", "Cem") for line in found["verdict"])


def test_another_box_at_one_table_is_put_on_the_table(inuit):
    for table in "abc":
        rolled(inuit, table, ORDINARY * 5, ORDINARY * 5, players=f"One {table}, Two {table}")
    rolled(inuit, "other", *[[it.replace("+1", "+4") for it in ORDINARY] * 5] * 2)
    found = inuit.json("stats a b c other")
    assert [it["name"] for it in found["tables"] if it["unusual"]] == ["other"]
    assert not any(name in line for name in ("Ada", "Ben") for line in found["verdict"])


def test_a_scribe_who_writes_dots_only_with_the_weather_raises_no_alarm(inuit):
    lazy = [it if "drop" in it or "crystal" in it else f"{it.split()[0]} _" for it in ORDINARY]
    rolled(inuit, "g", lazy * 10, lazy * 10, seen=True)
    assert not inuit.json("stats g")["unusual"]


def test_a_symbol_on_more_sides_than_any_die_has_is_unusual_without_a_guess(inuit):
    rolled(inuit, "g", *[["fish 3+1", "fish 3+2", "hack 2+1", "fish 3+3", "fish 3+drop"] * 12] * 2)
    found = inuit.json("stats g")
    assert (unusual(found), found["guessed"]["sides"]) == ([], None)
    assert found["everyone"]["findings"] == [
        "96 of 120 rolls showed the fish; a die with all four symbols gives about 60 at most."
    ]


def test_a_face_that_never_comes_is_unusual_too(inuit):
    rolled(inuit, "g", [it for it in ORDINARY if "fish" not in it] * 18, ORDINARY * 15, seen=True)
    assert inuit.json("stats g")["players"][0]["findings"] == [
        "0 of 90 rolls showed the fish; about 15 are expected."
    ]


def test_other_dice_than_we_guessed_raise_no_alarm_and_their_faces_are_offered(inuit):
    box = ["fish 1+2", "fish 2+2", "move 4+drop", "fish 1+4", "hack 1+crystal", "choose 1+2"]
    rolled(inuit, "g", box * 10, box[::-1] * 10)
    found = inuit.json("stats g")
    assert not found["unusual"]
    assert (found["players"][0]["expected"]["fish"], found["rolls_needed"]) == (30, None)
    assert "would hardly show here" in found["verdict"][-1]
    assert found["guessed"]["sides"] == {
        "white": ["choose 1", "fish 1", "fish 1", "fish 2", "hack 1", "move 4"],
        "blue": ["2", "2", "2", "4", "crystal", "drop"],
    }
    rolled(inuit, "known", box * 10, box[::-1] * 10, seen=True)
    assert inuit.json("stats known")["everyone"]["unusual"]


def test_what_was_unseen_or_only_added_up_is_left_out(inuit):
    inuit.record(
        "unseen",
        "start: c3 g7",
        "hack 2+1 b2 c2",
        "unseen",
        "fish _ b2=_ c2=1s",
        "skip",
        "seen: Ada 9s",
    )
    found = inuit.json("stats unseen")
    assert [(it["rolls"], it["dips"], it["fish"]) for it in found["players"]] == [
        (2, 1, 1),
        (0, 0, 0),
    ]
    assert found["left_out"] == {"turns": 1, "catches": 1, "dots": 2}
    # This scribe adds dots up. Only the drops would be left of the blue die, and look unusual.
    rolled(
        inuit,
        "sums",
        *[["move 3", "hack 5", "fish 4", "hack 2+drop", "move 6", "choose 3"] * 10] * 2,
        seen=True,
    )
    found = inuit.json("stats sums")
    assert (found["unusual"], found["everyone"]["rolls"], found["left_out"]["dots"]) == (
        False,
        120,
        120,
    )


def test_a_forks_shared_turns_and_a_copy_count_once_in_any_order(inuit):
    rolled(inuit, "g.jsonl", ORDINARY, ORDINARY)
    shutil.copy("g.jsonl", "older.jsonl")
    inuit("fork g.jsonl f.jsonl --turn 4")
    inuit("record f.jsonl --from -", stdin="fish 3+2")
    inuit("fork f.jsonl again.jsonl --redo 5")
    inuit("correct g.jsonl 'hack 2+2' --turn 1 --reason slip")
    assert rolls(inuit, "f.jsonl") == [3, 2]
    assert rolls(inuit, "again.jsonl f.jsonl older.jsonl g.jsonl") == [7, 6]
    assert (rolls(inuit, ". --forks"), rolls(inuit, ".")) == ([7, 6], [6, 6])
    assert "Forks are not counted: again.jsonl" in inuit("stats .").stderr
    found = inuit.json("stats . --forks")
    assert found["players"][0]["symbols"] == {"move": 1, "hack": 3, "fish": 2, "choose": 1}
    assert "older.jsonl" in found["warnings"][0]["message"]


def test_a_fork_with_the_same_dice_adds_none_of_its_parents_rolls(inuit, sample):
    inuit("fork game.jsonl f.jsonl --turn 3")
    inuit("play f.jsonl --dice same --bot greedy --bot greedy --bot greedy --seed 1")
    alone, both = (sum(rolls(inuit, it)) for it in ("f.jsonl", "game.jsonl f.jsonl"))
    assert both == max(41, alone)


def test_a_tournament_goes_by_entrants_and_tables_however_it_is_named(inuit):
    children = ["Ada Meyer,3a", "Mia Kern,3a", "Mia Kern,3b", "Ben Roth", "Cem Aydin", "Dara Lind"]
    open_day(inuit, "cup", *children)
    record_round(inuit, "cup", 1)
    record_round(inuit, "cup", 2, called=lambda it: it if "Mia" in it else it.split()[0])
    found = inuit.json("stats cup")
    assert [it["label"] for it in found["players"]][:4] == [
        "Ada Meyer",
        "Mia Kern (3a)",
        "Mia Kern (3b)",
        "Ben Roth",
    ]
    assert [it["name"] for it in found["tables"]] == ["Table 1", "Table 2"]
    assert (found["games"], len(found["players"]), found["unusual"]) == (4, 6, False)
    turns = sum(it["turn"] for it in inuit.json_lines("games"))
    assert (
        sum(it["rolls"] for it in found["players"])
        == sum(it["rolls"] for it in found["tables"])
        == turns
    )
    inuit("export cup -o cup.zip")
    shutil.unpack_archive("cup.zip", "unpacked")
    inuit("export cup -o anonymous.zip --anonymous")
    Path("cup").mkdir()
    for line in ("cup", "cup.zip", "unpacked", "--all", "cup cup-1-1 cup.zip", "anonymous.zip cup"):
        assert inuit.json(f"stats {line}")["players"] == found["players"], line


def test_a_damaged_game_is_named_and_the_rest_are_counted(inuit, sample):
    Path("bad.jsonl").write_bytes(Path(sample).read_bytes().replace(b'"white":3', b'"white":2', 1))
    Path("notes.jsonl").write_text("Dear Kim")
    result = inuit("stats .", status=1)
    assert "Games: 1. Rolls: 41." in result.stdout
    assert [it.split(":")[0] for it in result.stderr.splitlines()] == ["bad.jsonl", "notes.jsonl"]
    assert result.stderr.count("It is left out.") == 2
    refused = inuit.json("stats .", status=1)["refused"]
    assert [it["source"] for it in refused] == ["bad.jsonl", "notes.jsonl"]
    assert 'There is no "gaem" in the store' in inuit("stats game.jsonl gaem", status=2).stderr


def test_other_dice_are_said_and_not_compared(inuit):
    rolled(inuit, "usual", ORDINARY * 9, ORDINARY * 9)
    rules = inline(f'{FREE}\n[dice]\nwhite = ["fish 1", "fish 2"]')
    inuit.record(
        "house",
        rules,
        "start: a1 i9",
        *["fish 1+1", "fish 2+2", "fish 2+1"] * 20,
        players="Cem, Dara",
    )
    found = inuit.json("stats usual house")
    assert not found["unusual"]
    assert "different rules: dice.white" in found["warnings"][0]["message"]


def test_slips_and_empty_games_give_a_sentence_and_no_chart(inuit):
    open_day(inuit, "cup", "Ada", "Ben")
    inuit("tournament seat cup")
    inuit("tournament result cup --table 1 5 3")
    inuit.record("begun", "start: a1 i9")
    result = inuit("stats cup begun")
    assert "Tables with only a slip, and so with no turns: 1." in result.stderr
    assert "These games have no rolls that were seen." in result.stdout
    inuit("stats cup --html empty.html")


def test_the_page_keeps_names_as_text_and_points_at_no_child(inuit):
    rolled(inuit, "usual.jsonl", ORDINARY, ORDINARY, players="<i>Ada, Ben & Co")
    inuit("stats usual.jsonl --html usual.html")
    page = Path("usual.html").read_text(encoding="utf-8")
    assert ("<i>" in page, page.count("&lt;i&gt;Ada"), "<script" in page) == (False, 1, False)
    rolled(inuit, "g.jsonl", ["fish 6+6"] * 18, ORDINARY * 3)
    inuit("stats g.jsonl --html chance.html")
    page = Path("chance.html").read_text(encoding="utf-8")
    assert "Ada" not in page
    assert "In one player&#39;s turns: 18 of 18 rolls" in page
    assert "exists already" in inuit("stats g.jsonl --html chance.html", status=2).stderr
    assert "the record itself" in inuit("stats . --html g.jsonl --force", status=2).stderr


def test_the_chart_fits_the_terminal_in_german(inuit):
    inuit("record g --from -", stdin=generated_sheet(["Ada", "Ben"], 1))
    lines = inuit("stats g --lang de").stdout.splitlines()
    assert max(map(len, lines)) <= 80
    assert any("█" * 30 in it for it in lines)


@pytest.mark.parametrize(
    ("games", "said"),
    [(1, "These rolls are too few to tell"), (12, "At each table, the rolls are too few to tell")],
)
def test_too_few_rolls_are_not_called_usual(inuit, games, said):
    inuit(f"simulate --games {games} --seed 1 --save games")
    told = " ".join(inuit("stats games").stdout.split())
    assert (said in told, "Nothing is unusual" in told) == (True, False)


def test_enough_rolls_at_one_table_are_called_usual(inuit):
    open_day(inuit, "cup", "Ada", "Ben", "Cem", "Dara")
    for seed in range(4):
        record_round(inuit, "cup", seed)
    assert "Nothing is unusual." in inuit("stats cup").stdout
