"""Every member of an archive is accounted for, and zipping it again changes nothing."""

import getpass
import json
import re
import warnings
import zipfile
from pathlib import Path

import pytest

from tests.stories import resealed

WON = ["start: a1 i9", "hack 1 b2", "seen: Ada 15s", "result: Ada=15, Ben=0"]


def zipped(members, name="changed.zip"):
    with warnings.catch_warnings(action="ignore"), zipfile.ZipFile(name, "w") as packed:
        for path, content in members.items() if isinstance(members, dict) else members:
            packed.writestr(path, content)
    return name


def members_of(name):
    with zipfile.ZipFile(name) as packed:
        return {path: packed.read(path) for path in packed.namelist()}


def findings(inuit, name, status=0):
    found = inuit.json(f"audit {name}", status=status)["findings"]
    return [f"{it['severity']} {it['code']}" for it in found if it["code"] != "sighting"]


@pytest.fixture
def cup(inuit):
    Path("roster.txt").write_text("Ada\nBen\n")
    inuit("tournament new cup --roster roster.txt")
    inuit("tournament seat cup")
    inuit.record("one.jsonl", *WON)
    inuit("tournament result cup --table 1 --game one.jsonl --by Kim")


@pytest.fixture
def real(inuit, cup):
    inuit("export cup -o cup.zip")
    return members_of("cup.zip")


@pytest.fixture
def strangers(inuit):
    inuit.record("strangers.jsonl", "start: a1 i9", players="Xia, Yan")
    return Path("strangers.jsonl").read_bytes()


def test_true_files_in_another_folder_do_not_vouch_for_false_ones(inuit, real, strangers):
    false = real | {"standings.json": b"[]", "games/1-1.jsonl": strangers}
    name = zipped(false | {f"zz/{path}": content for path, content in real.items()})
    head = inuit.json("audit cup.zip")["head"]
    assert findings(inuit, f"{name} --head {head}", 1) == [
        "fault other-game",
        *["fault stray-record"] * 3,
        "fault standings-differ",
    ]
    inuit(f"import {name} --db elsewhere.db", status=1)
    assert not Path("elsewhere.db").exists()
    assert "zz/tournament.jsonl" in inuit(f"audit {name}", status=1).stdout
    assert "not ranked" in inuit(f"tournament standings {name}", status=1).stderr


@pytest.mark.parametrize(
    "path",
    [
        "games/2-1.jsonl",
        "games/1-1.jsonl",
        "./games/1-1.jsonl",
        "Games/1-1.JSONL",
        "games/.hidden.jsonl",
        "__MACOSX/standings.json",
        "standings (1).json",
        "../standings.json",
        "games/._1-2.jsonl",
    ],
)
def test_a_record_that_is_no_part_of_the_archive_is_a_fault(inuit, real, strangers, path):
    name = zipped([(path, strangers), *real.items()])
    assert findings(inuit, name, 1) == ["fault stray-record"]
    inuit(f"import {name} --db elsewhere.db", status=1)


def test_any_other_file_is_a_warning(inuit, real):
    assert findings(inuit, zipped(real | {"Results.pdf": b"%PDF"})) == ["warning stray-file"]


def test_standings_that_programs_could_read_differently_are_a_fault(inuit, real):
    twice = real["standings.json"].replace(b'"rank": 1', b'"rank": 2, "rank": 1')
    assert findings(inuit, zipped(real | {"standings.json": twice}), 1) == [
        "fault standings-differ"
    ]


def on_a_mac(members):
    yield from ((folder, b"") for folder in ("Turnier März/", "Turnier März/games/", "__MACOSX/"))
    yield "Turnier März/.DS_Store", b"\0\0\0\1Bud1"
    for path, content in members.items():
        folder, _, name = f"Turnier März/{path}".rpartition("/")
        yield f"{folder}/{name}", content
        yield f"__MACOSX/{folder}/._{name}", b"\0\5\26\7"


def on_windows(members):
    yield from {
        "cup\\games\\": b"",
        "cup\\Thumbs.db": b"x",
        "cup\\games\\desktop.ini": b"x",
    }.items()
    yield from ((f"cup/{path}".replace("/", "\\"), it) for path, it in reversed(members.items()))


@pytest.mark.parametrize("again", [on_a_mac, on_windows])
def test_an_archive_that_was_unpacked_and_zipped_again_passes(inuit, real, again):
    name = zipped(again(real))
    assert findings(inuit, name) == []
    inuit(f"import {name} --db elsewhere.db")
    assert [it["game"] for it in inuit.json_lines("games --db elsewhere.db")] == ["changed-1-1"]


def test_an_archive_that_was_unpacked_is_audited_as_one(inuit, real, strangers):
    with zipfile.ZipFile("cup.zip") as packed:
        packed.extractall("out")
    inuit("audit out")
    Path("out/games/1-1.jsonl").write_bytes(strangers)
    Path("out/standings.json").write_text("[]")
    assert findings(inuit, "out/tournament.jsonl", 1) == [
        "fault other-game",
        "fault standings-differ",
    ]
    inuit("audit out", status=1)


def test_a_counted_game_that_was_given_other_rules_since_is_a_fault(inuit, cup):
    inuit("correct cup-1-1 'rules: beginner' --reason box")
    assert {"warning game-moved-on", "fault rules-changed"} <= set(findings(inuit, "cup", 1))


def test_a_game_that_was_typed_in_again_for_another_round_is_pointed_out(inuit, sample):
    Path("roster.txt").write_text("Ada\nBen\nChloé\n", encoding="utf-8")
    inuit("tournament new cup --roster roster.txt")
    inuit("record again.jsonl --from -", stdin=inuit("export game.jsonl --format sheet").stdout)
    for name in ("game.jsonl", "again.jsonl"):
        inuit("tournament seat cup")
        inuit(f"tournament result cup --table 1 --game {name}")
    assert findings(inuit, "cup") == ["warning same-play"]


def test_a_fork_at_the_last_turn_is_not_counted_again(inuit, db, cup):
    inuit("tournament seat cup")
    inuit("fork one.jsonl again.jsonl --turn 1")
    said = inuit("tournament result cup --table 1 --game again.jsonl", status=1).stderr
    assert "shares its turns with that of table 1 in round 1" in said
    assert len(inuit.json_lines("games")) == 1


def test_a_fork_that_bots_played_on_is_no_result(inuit, cup):
    inuit("tournament seat cup")
    inuit.record("two.jsonl", *WON[:2])
    inuit("fork two.jsonl bots.jsonl --turn 1")
    inuit("play bots.jsonl --bot greedy --bot greedy")
    said = inuit("tournament result cup --table 1 --game bots.jsonl", status=1).stderr
    assert "bots played in the game" in said


def test_an_archive_with_a_fault_that_commands_once_allowed_is_imported(inuit, cup, monkeypatch):
    inuit("tournament seat cup")
    inuit("fork one.jsonl again.jsonl --turn 1")
    with monkeypatch.context() as as_it_was:
        as_it_was.setattr("inuit.tournament.table_games.play_at", lambda *_: {})
        inuit("tournament result cup --table 1 --game again.jsonl")
    inuit("export cup -o old.zip")
    assert "fault counted-twice" in findings(inuit, "old.zip", 1)
    assert findings(inuit, "old.zip", 1) == findings(inuit, "cup", 1)
    assert "cannot count twice" in inuit("import old.zip --db elsewhere.db").stderr
    assert inuit.json("tournament standings old --db elsewhere.db")["standings"][0]["points"] == 10


def test_an_archive_with_a_forged_result_is_not_imported(inuit, real):
    events = [json.loads(line) for line in real["tournament.jsonl"].splitlines()]
    for key in ("seats", "points"):
        events[-1]["data"][key].reverse()
    name = zipped(real | {"tournament.jsonl": resealed(events)})
    assert "fault seats-differ" in findings(inuit, name, 1)
    assert "each other's seats" in inuit(f"import {name} --db elsewhere.db", status=1).stderr


def test_the_log_shows_tables_who_entered_a_result_and_what_was_corrected(inuit, cup):
    first, second = (
        it["name"] for it in inuit.json("tournament tables cup")["tables"][0]["players"]
    )
    inuit("tournament correct cup --table 1 3 4 --reason dispute --by Lou")
    lines = [
        re.sub(r"^ *\d+ \S+ \S+ \S+ \w{8} ", "", it).strip()
        for it in inuit("log cup").stdout.splitlines()
    ]
    number = {"Ada": 1, "Ben": 2}
    assert lines[3:5] == [
        f"round_seated round=1 by={getpass.getuser()!r}",
        f"Table 1: {number[first]} {first}, {number[second]} {second}",
    ]
    assert lines[5].endswith("by='Kim'")
    assert lines[7:] == ["- 15 0" if first == "Ada" else "- 0 15", "+ 3 4"]


def test_a_correction_of_the_rules_shows_the_keys_that_changed(inuit):
    Path("house.toml").write_text('extends = "kayanak-1998"\n[fish]\nbig = 7\n[end]\nfish = 12')
    inuit.record("g.jsonl", "rules: house.toml", "start: a1 i9")
    Path("house.toml").write_text('extends = "kayanak-1998"\n[fish]\nbig = 9\n[end]\nfish = 10')
    said = inuit("correct g.jsonl 'rules: house.toml' --reason box --by Kim").stdout
    was, now = "rules: fish.big = 7, end.fish = 12", "rules: fish.big = 9, end.fish = 10"
    for text in (said, inuit("log g.jsonl").stdout):
        assert [it.strip() for it in text.splitlines() if "rules:" in it] == [
            f"- {was}",
            f"+ {now}",
        ]
    told = rf'Corrected by Kim at \S+ \S+ UTC: box. Before: "{was}"; after: "{now}"'
    assert re.search(told, inuit("audit g.jsonl").stdout)
