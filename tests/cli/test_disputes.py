"""What counts already stays until the organiser settles a dispute, and nothing is final till then."""

import json
import zipfile
from pathlib import Path

import pytest

from tests.leagues import open_day, play_round
from tests.stories import resealed

SETTLE = "tournament correct cup --round 1 --table 1 --reason checked --counts"
FINAL_STEPS = [
    "tournament end cup",
    "tournament seat cup --final",
    "tournament print cup certificates",
    "publish cup -o site",
]


def players(inuit, day="cup", table=1):
    seating = inuit.json(f"tournament tables {day}")
    return [it["name"] for it in seating["tables"][table - 1]["players"]]


def type_up(inuit, catch, day="cup"):
    """A game in which the first child catches that, and the second 4 small fish."""
    names = players(inuit, day)
    holes = " ".join(["a1", "i9", "a9", "i1"][: len(names)])
    lines = [f"start: {holes}", f"seen: {names[0]} {catch}; {names[1]} 4s", "stop: time"]
    inuit.record(f"{day}.jsonl", *lines, players=", ".join(names))
    return inuit(f"tournament result {day} --table 1 --game {day}.jsonl")


def fish(inuit):
    table = inuit.json("tournament tables cup --round 1")["tables"][0]
    return table["fish"], table["kind"], table["disputed"]


@pytest.fixture
def cup(inuit):
    open_day(inuit, "cup", "Ada", "Ben")
    inuit("tournament seat cup")


@pytest.fixture
def disputed(inuit, cup):
    inuit("tournament result cup --table 1 3 4")
    return type_up(inuit, "3b").stderr


def test_a_signed_slip_stays_until_the_organiser_says_otherwise(inuit, disputed):
    assert "the slip counts" in disputed
    assert fish(inuit) == ([3, 4], "slip", True)
    assert inuit.json("tournament standings cup")["standings"][0]["name"] == players(inuit)[1]
    assert "moves from rank 2 to 1" in inuit(f"{SETTLE} record").stdout
    assert fish(inuit) == ([6, 4], "record", False)


def test_mending_the_record_ends_the_dispute_and_spoiling_it_moves_nothing(inuit, disputed):
    first, second = players(inuit)
    for catch, expected in [("3s", ("record", False)), ("9s", ("slip", True))]:
        line = f"seen: {first} {catch}; {second} 4s"
        said = inuit(["correct", "cup.jsonl", line, "--reason", catch]).stderr
        assert fish(inuit) == ([3, 4], *expected)
    assert "the slip says 3 4, but the record gives 9 4" in said


def test_a_record_that_counts_stays_too_whatever_slips_came_and_went(inuit, disputed):
    inuit("tournament correct cup --table 1 --clear --counts record --reason 'wrong table'")
    assert "the record counts" in inuit("tournament result cup --table 1 1 2").stderr
    assert fish(inuit) == ([6, 4], "record", True)


def test_a_record_that_replaced_a_slip_in_release_2_still_counts(inuit, disputed):
    inuit("export cup -o cup.zip")
    with zipfile.ZipFile("cup.zip") as packed:
        events = [json.loads(it) for it in packed.read("tournament.jsonl").splitlines()]
    events[-1]["v"] = 2
    del events[-1]["data"]["waits"]
    Path("old.jsonl").write_bytes(resealed(events))
    assert inuit.json("tournament tables old.jsonl")["tables"][0]["fish"] == [6, 4]


@pytest.mark.parametrize("command", FINAL_STEPS)
def test_nothing_is_made_final_while_it_is_open(inuit, disputed, command):
    said = inuit(command, status=1).stderr
    assert "Round 1, table 1" in said
    assert "--round 1 --table 1 --counts slip" in said
    assert not Path("site").exists()
    inuit(f"{SETTLE} slip")
    inuit(command)


def test_a_dispute_after_the_end_takes_the_winners_off_the_wall(inuit, cup, organiser):
    inuit("tournament result cup --table 1 3 4")
    inuit("tournament end cup")
    assert organiser.get("tournaments/cup")["moment"] == "finished"
    type_up(inuit, "3b")
    assert organiser.get("tournaments/cup")["moment"] == "between"
    for route in ("tournaments/cup/printouts/certificates", "site?day=cup"):
        assert organiser.get(route, 422)["code"] == "dispute-open"
    inuit(f"{SETTLE} slip")
    assert organiser.get("tournaments/cup")["moment"] == "finished"


def test_a_season_names_it_beside_the_ranks_that_it_could_move(inuit):
    open_day(inuit, "early", "Ada", "Ben", "Cem", "Dara")
    play_round(inuit, "early", {"Ada": 9, "Ben": 7, "Cem": 5})
    inuit("tournament new cup --from early")
    inuit("tournament sit-out cup Ada Dara")
    inuit("tournament seat cup")
    inuit("tournament result cup --table 1 3 4")
    type_up(inuit, "3b")
    # Ben and Cem have 8 and 3, or 4 and 7. Ada's 5 stay second, and Dara's 1 last.
    rows = inuit.json("season early cup")["standings"]
    here = [{"day": "cup", "round": 1, "table": 1}]
    assert {it["name"]: it["disputes"] for it in rows} == {
        "Ada": [],
        "Ben": here,
        "Cem": here,
        "Dara": [],
    }
    shown = inuit("season early cup")
    assert "Ben [! cup, Round 1, Table 1]" in shown.stdout
    assert "the slip says 3 4" in shown.stderr


def test_other_ways_to_look_and_to_settle_tell_of_it(inuit, disputed):
    assert "the slip says 3 4" in inuit("tournament standings cup --csv s.csv").stderr
    said = inuit("tournament correct cup --table 1 3 5 --reason misread").stderr
    assert "the slip counts (3 5), and not the record (6 4)" in said


@pytest.mark.parametrize("command", FINAL_STEPS)
@pytest.mark.parametrize(
    "correction",
    [["seen: Ada 3b; Ben 4s"], ["--remove", "result"], ["--remove", "stop"]],
    ids=["made wrong", "withdrawn", "reopened"],
)
def test_nothing_is_made_final_while_a_counted_game_says_otherwise(inuit, cup, command, correction):
    names = players(inuit)
    lines = ["start: a1 i9", "seen: Ada 3s; Ben 4s", "stop: time", "result: Ada=3, Ben=4"]
    inuit.record("cup.jsonl", *lines, players=", ".join(names))
    inuit("tournament result cup --table 1 --game cup.jsonl")
    inuit(["correct", "cup.jsonl", *correction, "--reason", "misread"])
    assert "Round 1, table 1 must be put right" in inuit(command, status=1).stderr
    assert not Path("site").exists()
    if "publish" not in command:  # A site needs the game itself mended, as it holds the game.
        inuit("tournament correct cup --table 1 3 4 --reason counted")
        inuit(command)
