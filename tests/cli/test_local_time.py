"""An evening in California is the next day in UTC. People see their own."""

import contextlib
import csv
import json
import time
from pathlib import Path

import pytest

from inuit.log.sql import schema
from inuit.log.sql.database import Database
from tests.leagues import open_day
from tests.promises.frozen import restore
from tests.stories import ROOT, resealed

EVENING = "2026-03-15T02:30:00Z"


@pytest.fixture
def california(monkeypatch):
    with monkeypatch.context() as changed:
        changed.setenv("TZ", "America/Los_Angeles")
        time.tzset()
        yield
    time.tzset()


@pytest.fixture
def evening(inuit, db):
    """Two games and a tournament of that evening. One game says that it was played on the 15th."""
    inuit.record("late.jsonl", "start: a1 i9", "skip")
    inuit("undo late.jsonl")
    inuit.record("dated.jsonl", "date: 2026-03-15", "start: a1 i9")
    open_day(inuit, "scratch", "Ada", "Ben", more="--db scratch.db")
    inuit("export scratch -o cup.jsonl --db scratch.db")
    for path in Path().glob("*.jsonl"):
        events = [json.loads(it) | {"at": EVENING} for it in path.read_bytes().splitlines()]
        path.write_bytes(resealed(events))
        inuit(["import", path])


def days(rows):
    return {it["game"]: it["date"] for it in rows}


def test_lists_filters_tables_and_logs_have_the_local_day(inuit, evening, california):
    assert days(inuit.json_lines("games")) == {"late": "2026-03-14", "dated": "2026-03-15"}
    assert inuit.json("tournament list")["date"] == "2026-03-14"
    for flags, found in [
        ("--date 2026-03-14", ["late"]),
        ("--until 2026-03-14", ["late"]),
        ("--since 2026-03-15", ["dated"]),
        ("--date 2026-03-15", ["dated"]),
        ("--until 2026-03-13", []),
        ("--since 0001-01-01 --until 9999-12-31", ["dated", "late"]),
    ]:
        assert sorted(days(inuit.json_lines(f"games {flags}"))) == found, flags
    inuit("export late --format tables -o tables")
    (row,) = csv.DictReader(Path("tables/games.csv").read_text(encoding="utf-8-sig").splitlines())
    assert row["date"] == "2026-03-14"
    for command in ("log late", "audit late"):
        assert "2026-03-14 19:30:00 UTC-07:00" in inuit(command).stdout


@pytest.mark.parametrize(("zone", "day"), [("Asia/Tokyo", "15"), ("../no such", "14"), ("", "14")])
def test_a_page_has_the_day_of_its_browser(evening, california, organiser, zone, day):
    def ask(path):
        return organiser.request("GET", path, headers={"time-zone": zone}).json()["items"]

    assert ask("tournaments")[0]["date"] == f"2026-03-{day}"
    assert "late" in days(ask(f"games?since=2026-03-{day}&until=2026-03-{day}"))


@pytest.mark.parametrize("release", ["release-1", "release-2"])
def test_an_upgraded_store_lists_what_its_events_give(inuit, db, release):
    def listings():
        with contextlib.closing(Database(db)) as database, database.connect() as connection:
            assert schema.tables_in(connection)
            return sorted(connection.exec_driver_sql("SELECT stream, day FROM listings"))

    restore(ROOT / "tests/promises" / release, db)
    assert all(it["made"].endswith("Z") for it in inuit.json_lines("links"))
    upgraded = listings()
    inuit("db rebuild")
    assert listings() == upgraded
    assert any("T" in day for _, day in upgraded)
