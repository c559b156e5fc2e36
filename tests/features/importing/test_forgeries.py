"""What cannot be true fails the audit even if its hashes were worked out anew, and is not ranked."""

import json
import re
import zipfile
from pathlib import Path

import pytest

import inuit as library
from tests.leagues import open_day, play_round
from tests.stories import refused, resealed

EIGHT = ["Ada", "Ben", "Cem", "Dara", "Emil", "Fee", "Gus", "Hugo"]


def faults(inuit, targets):
    reports = inuit.json_lines(f"audit {targets}", status=1)
    return {
        it["code"] for report in reports for it in report["findings"] if it["severity"] == "fault"
    }


def forge(archive, change):
    """Let `change` alter the members of an archive, with its tournament as a list of events."""
    with zipfile.ZipFile(archive) as packed:
        members = {name: packed.read(name) for name in packed.namelist()}
    events = [json.loads(it) for it in members["tournament.jsonl"].splitlines()]
    change(events, members)
    with zipfile.ZipFile(archive, "w") as packed:
        for name, content in (members | {"tournament.jsonl": resealed(events)}).items():
            packed.writestr(name, content)


@pytest.mark.parametrize(
    ("result", "is_possible"),
    [("9 4", True), ("900 0", False), ("60 60", False), ("Ada=40b, Ben=0", False)],
)
def test_unseen_turns_caught_no_more_than_the_sea_held(inuit, result, is_possible):
    inuit.record("g.jsonl", "start: a1 i9", "unseen", "unseen", "stop: time", f"result: {result}")
    if is_possible:
        inuit("audit g.jsonl")
    else:
        assert faults(inuit, "g.jsonl") == {"impossible-result"}
        inuit("import g.jsonl")  # It is kept, so that it can be corrected.


@pytest.mark.parametrize(
    "command",
    [
        "tournament standings cup.zip",
        "tournament print cup.zip certificates",
        "season cup.zip",
        "publish cup.zip -o site",
        "tournament standings out/tournament.jsonl",
    ],
)
def test_an_archive_that_fails_its_audit_is_not_ranked(inuit, command):
    open_day(inuit, "cup", "Ada", "Ben")
    play_round(inuit, "cup", {"Ada": 9})
    inuit("export cup -o cup.zip")
    forge("cup.zip", lambda events, _: events[-1]["data"]["points"].reverse())
    with zipfile.ZipFile("cup.zip") as packed:
        packed.extractall("out")
    assert "not ranked" in inuit(command, status=1).stderr
    assert refused(library.Tournament.load, "cup.zip").code == "standings-differ"


def test_a_match_with_an_entrant_whom_the_other_day_lacks(inuit, monkeypatch):
    def match_with_99(events, _):
        next(it for it in events if it["type"] == "entrants_matched")["data"]["pairs"][0][1] = 99

    open_day(inuit, "one", *EIGHT)
    inuit("tournament new two --from one")
    for day in ("one", "two"):
        inuit(f"export {day} -o {day}.zip")
    forge("two.zip", match_with_99)
    assert faults(inuit, "two.zip") == {"no-such-match"}
    monkeypatch.setenv("INUIT_DB", "elsewhere.db")
    inuit("audit two.zip")
    assert faults(inuit, "two.zip one.zip") == {"no-such-match"}
    assert "entrant 99 of one.zip" in inuit("season one.zip two.zip", status=1).stderr
    inuit("import one.zip two.zip")
    assert faults(inuit, "two") == {"no-such-match"}
    inuit("tournament match two 1 one 1")
    inuit("audit two")


@pytest.mark.parametrize("how", ["started", "cleared"])
def test_two_games_exchanged_between_tables_without_names(inuit, how):
    def exchange(events, members):
        ties = [it for it in events if it["type"] == "game_tied"]
        starts = [it for it in events if it["type"] == "table_game_started"]
        for one, other in [ties, starts] if how == "started" else [ties]:
            for key in one["data"].keys() & {"game", "head"}:
                one["data"][key], other["data"][key] = other["data"][key], one["data"][key]
        if how == "cleared":
            events[-2:-2] = [
                {
                    "type": "table_cleared",
                    "v": 1,
                    "at": ties[0]["at"],
                    "data": {"round": 1, "table": table, "with_game": True},
                }
                for table in (1, 2)
            ]
        paths = "games/1-1.jsonl", "games/1-2.jsonl"
        members[paths[0]], members[paths[1]] = members[paths[1]], members[paths[0]]

    open_day(inuit, "cup", *EIGHT)
    for step in ("seat cup", "start cup --table 1", "start cup --table 2"):
        inuit(f"tournament {step}")
    for table in (1, 2):
        inuit(f"record cup-1-{table}", stdin="start: a1 i9 a9 i1\nstop: time\nresult: 0 0 0 0")
    inuit("export cup -o cup.zip --anonymous")
    inuit("audit cup.zip")
    forge("cup.zip", exchange)
    assert faults(inuit, "cup.zip") == {"started-for-others"}


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("board_marked", {"rings": ["z99"]}),
        ("board_marked", {"arrows": [["a1", "z99"]]}),
        ("question_set", {"holes": ["z99"]}),
    ],
)
def test_a_drawing_on_a_hole_that_the_board_lacks(inuit, kind, data):
    inuit.record("g.jsonl", "start: a1 i9")
    events = [json.loads(it) for it in Path("g.jsonl").read_bytes().splitlines()]
    events.append({"type": kind, "v": 1, "at": events[0]["at"], "data": {"about": [1, 0], **data}})
    Path("g.jsonl").write_bytes(resealed(events))
    assert faults(inuit, "g.jsonl") == {"drawn-off-the-board"}
    inuit("replay g.jsonl")


@pytest.mark.parametrize("code", ["not-a-branch", "several-documents", "names-not-hidden"])
def test_a_lesson_that_is_not_what_it_says(inuit, code):
    inuit.record("g.jsonl", "start: a1 i9", "skip")
    inuit.record("other.jsonl", "start: c3 g7", "hack 1 b2", players="Xia, Yan")
    inuit("replay g.jsonl --html lesson.html")
    page, other = Path("lesson.html").read_text("utf-8"), Path("other.jsonl").read_text("utf-8")
    records = re.search(r'<script id="records"[^<]*', page)[0]
    forged = {
        "not-a-branch": records + '{"record":1}\n' + other,
        "several-documents": f"<!-- {records}</script> -->{records}",
        "names-not-hidden": records.replace('{"lesson":1}', '{"lesson":1,"hides_names":true}'),
    }[code]
    Path("lesson.html").write_text(page.replace(records, forged), "utf-8")
    assert faults(inuit, "lesson.html") == {code}


def test_a_stored_day_that_fails_its_audit_is_not_published_nor_its_archive_ranked(inuit):
    open_day(inuit, "cup", "Ada", "Ben")
    for step in ("seat cup", "start cup --table 1", "result cup --table 1 3 4"):
        inuit(f"tournament {step}")
    inuit("record cup-1-1", stdin="start: a1 i9\nstop: time\nresult: 3 4")
    assert "The table declared 3" in inuit("publish cup -o site", status=1).stderr
    inuit("export cup -o cup.zip")
    assert len(library.Tournament.load("cup.zip").entrants) == 2  # It opens, as it is no forgery.
    assert refused(library.Tournament.load("cup.zip").standings).code == "wrong-result"
    inuit("tournament tables cup.zip")
    inuit("tournament standings cup.zip", status=1)
    inuit("correct cup-1-1 --remove result --reason wrong")
    inuit("publish cup -o site")
