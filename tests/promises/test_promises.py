"""What was released keeps working. Nothing in release-1/ may ever be written again."""

import contextlib
import json
from pathlib import Path

import pytest

from inuit.game import events as game_events
from inuit.log import links
from inuit.log.chain import Draft
from inuit.log.codec import Codec
from inuit.log.store import Store
from inuit.rules.events import HoleHacked
from inuit.tournament import projector as tournament_projector
from tests.promises.frozen import holds, restore
from tests.stories import REPLAYS
from tools import interface

RELEASE = Path(__file__).with_name("release-1")
EXPECTED = json.loads((RELEASE / "expected.json").read_bytes())


def check_game(inuit, game, name):
    assert inuit.json(f"audit '{game}'")["ok"]
    for turn, position in EXPECTED["positions"][name].items():
        assert holds(inuit.json(f"replay '{game}' --turn {turn}"), position), (name, turn)


def test_no_public_name_flag_key_or_route_has_gone():
    kept, now = (
        interface.facts(interface.KEPT.read_text().splitlines()),
        interface.facts(interface.current()),
    )
    assert kept - now == set()
    assert now - kept == set(), "run: make generated"


@pytest.mark.parametrize("name", EXPECTED["positions"])
def test_a_released_record_gives_the_same_positions(inuit, name):
    check_game(
        inuit,
        next(it for it in (RELEASE / f"{name}.jsonl", REPLAYS / f"{name}.jsonl") if it.exists()),
        name,
    )


def test_the_frozen_records_have_every_event_of_version_1(inuit):
    inuit(["import", RELEASE / "every-event.jsonl", RELEASE / "cup.zip"])
    types = {
        event["type"]
        for name in ("every-event", "cup")
        for event in inuit.json_lines(f"log {name}")
    }
    assert types == set(EXPECTED["types"])
    assert len(types) == 32


def test_a_released_archive_gives_the_same_standings(inuit):
    assert inuit.json(f"audit '{RELEASE / 'cup.zip'}'")["ok"]
    assert holds(inuit.json(f"tournament standings '{RELEASE / 'cup.zip'}'"), EXPECTED["standings"])


def test_archives_with_the_present_version_of_every_tournament_event_open(inuit):
    """They were generated once, and like those of release 1 are never written again."""
    inuit(["import", *sorted(RELEASE.parent.glob("event-versions-*/*.zip"))])
    logs = (
        inuit.json_lines(f"log {name}") for name in ("mishaps", "next-day", "disputes", "namesakes")
    )
    stored = {(it["type"], it["v"]) for log in logs for it in log}
    present = {(name, it.v) for name, it in tournament_projector.CODEC.models.items()}
    assert stored == present | {("game_tied", 2), ("entrant_listed", 1), ("entrants_matched", 1)}
    assert inuit.json("audit namesakes")["ok"]
    entrants = inuit.json("tournament entrants namesakes")["entrants"]
    assert [(it["name"], it["short_name"]) for it in entrants] == [
        ("Entrant 1", None),
        ("Mia Schulz", None),
        ("Gus Lang", "Gus"),
    ]
    assert inuit.json("audit disputes")["ok"]
    tables = inuit.json("tournament tables disputes")["tables"]
    assert [(it["kind"], it["disputed"]) for it in tables] == [("slip", True), ("record", True)]
    assert inuit.json("audit mishaps")["ok"]
    rows = inuit.json("tournament standings mishaps")["standings"]
    assert [(it["name"], it["points"]) for it in rows] == [
        *[("Ben", 5), ("Cleo", 5), ("Ivo", 3), ("Ada", 1), ("Gus", 1)],
        *[("Dara", 0), ("Emil", 0), ("Fee", 0)],
    ]
    season = inuit.json("season mishaps next-day")["standings"]
    assert sorted(it["name"] for it in season if None in it["days"]) == ["Ada", "Ada"]


def test_a_released_store_opens_whole(inuit, db):
    restore(RELEASE, db)
    assert [it["ok"] for it in inuit.json_lines("audit --all")] == [True] * 5
    assert holds(inuit.json_lines("games --forks"), EXPECTED["games"])
    assert holds(inuit.json("tournament standings cup"), EXPECTED["standings"])
    assert inuit("export every-event").stdout_bytes == (RELEASE / "every-event.jsonl").read_bytes()
    check_game(inuit, "every-event", "every-event")
    assert inuit.json("play unfinished", stdin="stop: done")["end"] == "stopped"
    inuit.record("new", "start: a1 i9")
    with contextlib.closing(Store(db)) as store:
        assert links.find(store, EXPECTED["key"]).role == "organiser"
        assert store.origins() == {}
    inuit("rules beginner --default")
    inuit("erase Ben new --yes")
    assert inuit.json("rules")["name"] == "beginner"
    assert [it["name"] for it in inuit.json("replay new")["players"]] == ["Ada", "Player 2"]


def test_every_older_version_of_an_event_has_its_upcaster():
    for codec in (game_events.CODEC, tournament_projector.CODEC):
        assert set(codec.upcasters) == {
            (name, v) for name, model in codec.models.items() for v in range(1, model.v)
        }


def test_an_upcaster_brings_an_old_event_up_to_date():
    class Later(HoleHacked):
        v = 2
        tool: str

    codec = Codec([Later], {("hole_hacked", 1): lambda data: data | {"tool": "axe"}})
    assert codec.read_draft(Draft("hole_hacked", 1, {"hole": "d4"}, {})) == Later(
        hole="d4", tool="axe"
    )
