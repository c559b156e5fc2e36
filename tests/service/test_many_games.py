"""The routes behind the desk's season, dice and publishing."""

import io
import zipfile
from pathlib import Path

import pytest

from tests.leagues import open_day, play_round, record_round


@pytest.fixture
def days(inuit):
    open_day(
        inuit, "day1", "Ada Meyer,3a", "Ben Roth,3a", more="--rules kayanak-1998 --classes-apart"
    )
    record_round(inuit, "day1")
    open_day(inuit, "day 2", "Ada Meyer,4a", "Ben Roth,3a")
    play_round(inuit, "day 2", {1: 5})
    return "day=day1&day=day+2"


def members(organiser, path):
    response = organiser.request("GET", path)
    assert response.status_code == 200, response.text
    with zipfile.ZipFile(io.BytesIO(response.content)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def test_a_route_gives_what_its_command_gives(inuit, organiser, days):
    assert organiser.get(f"season?{days}&best=1&explain=2") == inuit.json(
        "season day1 'day 2' --best 1 --explain Ben"
    )
    assert organiser.get("statistics?record=day1") == inuit.json("stats day1")
    assert organiser.get("statistics") == inuit.json("stats --all")
    inuit("export day1 --format tables -o t")
    assert members(organiser, "tables?record=day1") == {
        it.name: it.read_bytes() for it in Path("t").iterdir()
    }
    inuit("publish day1 'day 2' -o site --names none")
    for name, content in members(organiser, f"site?{days}&names=none").items():
        assert name.endswith(".zip") or content == Path("site", name).read_bytes()


def test_a_match_is_signed_and_a_retry_adds_nothing(organiser, days):
    preview = organiser.get(f"site/preview?{days}")
    assert preview["names"] == ["Ada M. (3a)", "Ben R.", "Ada M. (4a)"]
    assert "children-unsettled" in [it["code"] for it in preview["warnings"]]
    for _ in range(2):
        organiser.post(
            "tournaments/day 2/matches", entrant=1, other_day="day1", other_entrant=1, by="Kim"
        )
    *_, before, last = organiser.get("tournaments/day 2/history")["changes"]
    assert last["what"] == "Ada Meyer is entrant 1 of another day." != before["what"]
    assert "Kim" in last["by"]
    assert organiser.get(f"site/preview?{days}")["names"] == ["Ada M.", "Ben R."]


def test_a_match_is_refused_at_a_stale_head_whichever_day_keeps_it(organiser, days):
    for day, other_day, number in (("day 2", "day1", 1), ("day1", "day 2", 2)):
        path = f"tournaments/{day}"
        match = {"entrant": number, "other_day": other_day, "other_entrant": number}
        stale = organiser.get(path)["head"]
        head = organiser.write(path, "pins", entrant=1, table=1)["head"]
        assert organiser.post(f"{path}/matches", 409, head=stale, **match)["code"] == "head-moved"
        for _ in range(2):
            organiser.post(f"{path}/matches", head=head, **match)
    for day in ("day 2", "day1"):
        changes = organiser.get(f"tournaments/{day}/history")["changes"]
        assert sum("of another day" in it["what"] for it in changes) == 1


def test_a_day_is_opened_from_another_once_with_what_was_left_out(organiser, days):
    first, retry = (
        organiser.post("tournaments", name="day3", groups_separate=True, **{"from": "day1"})
        for _ in range(2)
    )
    assert (first["id"], len(first["entrants"])) == (retry["id"], 2)
    assert (first["settings"]["classes_apart"], first["settings"]["groups_separate"]) == (
        True,
        True,
    )


def test_a_query_with_a_key_that_is_gone_mistyped_or_given_twice_is_refused(organiser, days):
    for path in (
        f"site?{days}&anonymous=true",
        "records/day1/export?anonymus=true",
        f"site?{days}&names=none&names=full",
    ):
        assert organiser.get(path, 422)["code"] == "bad-request"
    organiser.get("games?_=1&lang=de")


def test_a_site_that_is_asked_for_without_names_has_none(organiser, days):
    asked = f"{days}&names=none"
    assert organiser.get(f"site/preview?{asked}")["names"] == [
        "Entrant 1",
        "Entrant 2",
        "Entrant 3",
    ]
    files = members(organiser, f"site?{asked}")
    assert b"Entrant 1" in files["index.html"]
    assert [name for name, it in files.items() if b"Meyer" in it or b"Ada M" in it] == []


def test_a_day_has_the_rules_of_the_earlier_one_unless_it_names_others(inuit, organiser, days):
    inuit("rules beginner --default")
    for name, rules, expected in (("a", None, "kayanak-1998"), ("b", "beginner", "beginner")):
        opened = organiser.post("tournaments", name=name, rules=rules, **{"from": "day1"})
        assert opened["settings"]["rules"] == expected


def test_no_request_names_a_file(organiser, days, sample):
    for path in (
        "statistics?record=game.jsonl",
        "tables?record=.",
        "season?day=game.jsonl",
        "site?day=.",
    ):
        assert organiser.get(path, 404)["code"] == "not-served"
    assert organiser.get("season", 422)["code"] == "bad-request"
    assert organiser.get("season?day=day1-1-1", 422)["code"] == "not-a-tournament"
