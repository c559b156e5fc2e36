"""A tournament on paper, from the printed sheets to the standings."""

import json
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import inuit as library
from tests.cli.test_typing import printed_lines
from tests.leagues import open_day, paper_sheets
from tests.stories import INPUTS, INUIT
from tools.generators.slips import plant, sheet_of, typed_turns
from tools.generators.workbooks import Tab, xlsx

CHILDREN = ["Ada Berg", "Ben Kurz", "Cleo Lang", "Dara Roth", "Emil Senn", "Fee Thal"]
SHORT_GAME = ["start: c3 g7 c7", "hack 2 b2 c2", "hack 0", "hack 0", "fish 1 c2=1s", "stop: time"]


@pytest.fixture
def names(inuit):
    """Those at the first of two tables of three."""
    open_day(inuit, "cup", *CHILDREN)
    Path("typed").mkdir()
    return [it["name"] for it in inuit.json("tournament seat cup")["tables"][0]["players"]]


@pytest.fixture
def slipped():
    return shutil.copy(INPUTS / "slips" / "dropped-hole.txt", "slipped.txt")


def write(names, *changes, path="typed/1.txt", place="round: 1\ntable: 1", more=()):
    text = "\n".join([place, f"players: {', '.join(names)}", *SHORT_GAME, *more])
    for old, new in changes:
        text = text.replace(old, new)
    Path(path).write_text(text, encoding="utf-8")


def hand_in(inuit, status=0):
    views = inuit.json_lines("tournament sheets cup typed", status=status)
    return [(it["outcome"], it["changed"], *(p["code"] for p in it["problems"])) for it in views]


def table(inuit):
    return inuit.json("tournament tables cup")["tables"][0]


def test_a_folder_is_handed_in_mended_and_handed_in_again(inuit, names):
    (one, heading), (other, other_heading) = paper_sheets(inuit, "cup")
    Path("typed/a.txt").write_text(sheet_of(one, typed_turns(one), heading))
    planted = plant(other, random.Random(1), "doubled line", other_heading)
    Path("typed/b.txt").write_text(planted.text)
    Path("typed/.old").mkdir()
    shutil.copy("typed/a.txt", "typed/.old")
    Path("typed/photo.jpg").write_bytes(b"\xff\xd8")
    counted, refused = inuit.json_lines("tournament sheets cup typed", status=1)
    assert (counted["outcome"], counted["table"], refused["outcome"]) == ("counted", 1, "refused")
    assert refused["repairs"][0]["turn"] == planted.turn
    rows = planted.text.split("\n")
    rows[refused["repairs"][0]["line"] - 1] = refused["repairs"][0]["text"]
    Path("typed/b.txt").write_text("\n".join(rows))
    assert hand_in(inuit) == [("counted", False), ("counted", True)]
    head = inuit.json("audit cup")["head"]
    assert (
        "Counted: 2. Against the slip: 0. Refused: 0."
        in inuit("tournament sheets cup typed").stdout
    )
    assert inuit.json("audit cup")["head"] == head
    tables = inuit.json("tournament tables cup")["tables"]
    assert [it["fish"] for it in tables] == [list(one.points), list(other.points)]


def test_a_mended_sheet_becomes_a_correction(inuit, names):
    write(names)
    hand_in(inuit)
    write(names, ("c2=1s", "c2=2s"))
    assert "corrected (round 1, table 1: 2 0 0)" in inuit("tournament sheets cup typed").stdout
    assert table(inuit)["fish"] == [2, 0, 0]
    assert inuit.json("replay cup-1-1 --before-correction 1")["players"][0]["points"] == 1
    assert hand_in(inuit) == [("counted", False)]
    inuit("audit cup")


def test_a_sheet_that_disagrees_with_its_slip_gets_repairs(inuit, names):
    inuit("tournament result cup --table 1 2 0 0")
    write(names)
    (view,) = inuit.json_lines("tournament sheets cup typed", status=1)
    assert (view["outcome"], view["repairs"][0]["turn"]) == ("disagrees", 4)
    assert table(inuit)["disputed"]
    write(names, ("c2=1s", "c2=2s"))
    assert hand_in(inuit) == [("counted", True)]
    assert not table(inuit)["disputed"]
    assert 'corrected from "1 0 0" to "2 0 0"' in inuit("audit cup").stdout


def test_a_sheet_whose_result_differs_from_its_catches_is_refused(inuit, names):
    write(names, more=["result: 2 0 0"])
    assert hand_in(inuit, 1) == [("refused", False, "wrong-result")]
    assert table(inuit)["game"] is None


def test_a_result_beside_the_stop_is_checked_as_on_the_form(inuit, names):
    write(names, ("stop: time", "stop: time result: 2 0 0"), place="")
    said = inuit("tournament result cup --table 1 --game typed/1.txt", status=1).stderr
    assert "declared 2, but the record gives 1" in said


def test_a_tables_sheet_that_is_recorded_by_itself_says_so(inuit, names):
    write(names)
    assert "counts for no table" in inuit("record mine --from typed/1.txt").stderr


def test_an_old_file_does_not_undo_what_was_done_since(inuit, names):
    write(names)
    hand_in(inuit)
    inuit("correct cup-1-1 --turn 4 'fish 1 c2=3s' --reason recount")
    assert hand_in(inuit, 1) == [("refused", False, "sheet-would-overwrite")]
    assert table(inuit)["fish"] == [3, 0, 0]
    inuit("tournament correct cup --table 1 --game typed/1.txt --reason paper")
    assert table(inuit)["fish"] == [1, 0, 0]
    inuit("tournament correct cup --table 1 --clear --reason replayed")
    assert hand_in(inuit, 1) == [("refused", False, "sheet-was-set-aside")]


def test_an_older_file_does_not_undo_a_mended_one(inuit, names):
    write(names)
    hand_in(inuit)
    write(names, ("c2=1s", "c2=2s"), path="mended.txt")
    inuit("tournament result cup --table 1 --game mended.txt")
    assert hand_in(inuit, 1) == [("refused", False, "sheet-would-overwrite")]
    assert table(inuit)["fish"] == [2, 0, 0]


def test_a_sheet_that_the_slip_overrules_is_not_called_counted(inuit, names):
    inuit("tournament result cup --table 1 5 0 0")
    write(names)
    hand_in(inuit, 1)
    inuit("tournament correct cup --table 1 --counts slip --reason signed")
    assert hand_in(inuit) == [("disagrees", False)]
    write(names, ("hack 2 b2 c2", "hack 3 b2 c2"))
    assert hand_in(inuit)[0][1]
    assert table(inuit)["fish"] == [5, 0, 0]


def test_no_sheet_brings_back_an_erased_name(inuit, names, server):
    write(names)
    hand_in(inuit)
    path = "tournaments/cup/rounds/1/tables/1/sheet"
    before = server.organiser.get(path)
    inuit(f"erase '{names[0]}' --yes")
    sent = {"sheet": before["text"], "seen": before["head"]}
    assert (
        server.organiser.request("POST", path, json=sent).json()["code"] == "sheet-of-erased-game"
    )
    assert hand_in(inuit, 1) == [("refused", False, "sheet-of-erased-game")]
    inuit("tournament correct cup --table 1 --game typed/1.txt --reason paper", status=1)
    now = server.organiser.get(path)
    server.organiser.post(path, sheet=now["text"].replace("c2=1s", "c2=2s"), seen=now["head"])
    assert table(inuit)["fish"] == [2, 0, 0]
    assert names[0] not in inuit("export cup-1-1").stdout


def test_a_desk_replaces_only_the_game_that_it_has_seen(inuit, names, server):
    write(names)
    hand_in(inuit)
    path, text = "tournaments/cup/rounds/1/tables/1/sheet", Path("typed/1.txt").read_text()
    assert not server.organiser.post(path, sheet=text, seen=None)["changed"]
    other = {"sheet": text.replace("c2=1s", "c2=2s"), "seen": None}
    assert server.organiser.request("POST", path, json=other).status_code == 409
    assert table(inuit)["fish"] == [1, 0, 0]


@pytest.mark.parametrize(
    ("place", "code"),
    [
        ("", "sheet-without-place"),
        ("round: 1\ntable: one", "not-a-place"),
        ("round: 1\ntable: 9", "no-such-table"),
        ("round: 2\ntable: 1", "no-such-round"),
        ("tournament: other\nround: 1\ntable: 1", "sheet-of-another-day"),
        ("round: 1\ntable: 2", "other-players"),
        ("round: 1\ntable: 1\nrules: beginner", "other-rules"),
    ],
)
def test_a_sheet_that_is_not_the_tables_changes_nothing(inuit, names, place, code):
    write(names, place=place)
    head = inuit.json("audit cup")["head"]
    assert hand_in(inuit, 1) == [("refused", False, code)]
    assert inuit.json("audit cup")["head"] == head


def test_of_two_sheets_for_a_table_neither_counts(inuit, names):
    write(names)
    write(names, ("c2=1s", "c2=2s"), path="typed/1 copy.txt")
    assert hand_in(inuit, 1) == [("refused", False, "two-sheets")] * 2


def test_result_takes_a_sheet_with_first_names(inuit, names):
    write([name.split()[0] for name in names], place="")
    inuit("tournament result cup --table 1 --game typed/1.txt")
    assert table(inuit)["fish"] == [1, 0, 0]
    write(names, place="round: 1\ntable: 1")
    said = inuit("tournament result cup --table 2 --game typed/1.txt", status=1).stderr
    assert "another place" in said


@pytest.mark.parametrize(
    "command", ["record cup-1-1 --from typed/1.txt", "tournament sheets cup typed"]
)
def test_a_started_game_takes_first_names_and_the_heading(inuit, names, command):
    inuit("tournament start cup --table 1")
    heading = "round: 1\ntable: 1\ntitle: By the window\ndate: 2027-01-09\nscribe: Mo"
    write([name.split()[0] for name in names], place=heading, more=["result: 1 0 0"])
    inuit(command)
    assert inuit("export cup-1-1 --format sheet").stdout.startswith(
        f"title: By the window\ndate: 2027-01-09\nscribe: Mo\nplayers: {', '.join(names)}\n"
    )
    assert table(inuit)["fish"] == [1, 0, 0]


@pytest.mark.parametrize("cells", ["\t", " "])
@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_printed_sheet_of_a_table_is_typed_up_as_it_is(inuit, names, lang, cells):
    page = inuit(f"tournament print cup score-sheets --lang {lang}").stdout
    text = "\n".join(printed_lines("</section>".join([*page.split("</section>")[:2], "</main>"])))
    assert f": {', '.join(names)}" in text
    assert ("Turnier: cup Runde: 1 Tisch: 1" in text) == (lang == "de")
    sighting = re.search(r"\w+: Ada c6 .*d4", text)[0].replace("Ada", names[0])
    text = re.sub(r"\t{5}(?=\d|\t)", "\t\t\t\t\t\n", text)
    text = re.sub("(?i)start:", r"\g<0> c3 g7 c7", text, count=1)
    text = re.sub("(?i)stopp?:", r"\g<0> time", text)
    for row, filled in enumerate(["\taxe\t2\tb2 c2", f"\t\t\t{sighting}", "\taxe\t1\tg6"], 1):
        text = re.sub(rf"(?m)^\s*{row}\.\t+", f"{row}.\t{filled}", text, count=1)
    Path("typed/1.txt").write_text(text.replace("\t", cells), encoding="utf-8")
    assert hand_in(inuit) == [("counted", True)]
    assert inuit.json("replay cup-1-1")["turn"] == 2
    assert table(inuit)["fish"] == [9, 0, 0]


@pytest.mark.parametrize("rules", ["kayanak-1998", "beginner"])
def test_the_german_examples_on_the_form_mean_what_the_english_do(inuit, rules):
    games = []
    for lang in ("en", "de"):
        page = inuit(f"print score-sheet --rules {rules} --lang {lang}").stdout
        *turns, gaps, seen = re.findall(r"<code>(?:e\.g\.|z\. B\.) (.*?)</code>", page)
        lines = [*(f"{it} ! as shown" for it in turns), *gaps.split(", ")[:2]]
        lines[1:2] = ["seen: open e4", lines[1], "seen: open e4"]
        inuit.record(f"{lang}.jsonl", f"rules: {rules}", "start: c5 g7", *lines, seen)
        games.append(inuit(f"export {lang}.jsonl --format sheet").stdout)
    assert games[0] == games[1]


@pytest.mark.parametrize("command", ["record g.jsonl --from", "replay", "review", "audit"])
def test_every_command_that_reads_a_sheet_gives_its_repairs(inuit, slipped, command):
    assert "missing in turn 38" in inuit(f"{command} {slipped}", status=1).output
    view = json.loads(inuit(f"{command} {slipped} --json", status=1).output)
    repair = (view["findings"][0] if command == "audit" else view)["repairs"][0]
    assert (repair["turn"], repair["text"]) == (38, "hack 2+3 b7 c7 a7")
    assert Path(slipped).read_text().splitlines()[repair["line"] - 1] == "hack 2+3 b7 c7"
    assert not Path("g.jsonl").exists()


def test_the_library_and_the_service_give_the_same_repairs(inuit, slipped, server):
    text = Path(slipped).read_text()
    repairs = json.loads(inuit(f"replay {slipped} --json", status=1).stderr)["repairs"]
    answer = server.organiser.request("POST", "games", json={"name": "g", "sheet": text})
    assert answer.json()["repairs"] == repairs
    with pytest.raises(library.Refusal) as refused:
        library.record("g.jsonl", text)
    assert [(it.turn, it.line, it.text) for it in refused.value.repairs] == [
        (it["turn"], it["line"], it["text"]) for it in repairs
    ]


def test_a_sheet_is_replayed_reviewed_and_audited_without_being_recorded(inuit):
    write(["Ada", "Ben", "Cleo"], path="game.txt", more=["result: 1 0 0"])
    assert inuit.json("replay game.txt --turn 1")["open"] == ["b2", "c2"]
    assert "Ada" in inuit("review game.txt --playouts 20").stdout
    assert inuit.json("audit game.txt")["ok"]
    assert "Head" not in inuit("replay game.txt").stdout
    assert library.replay("game.txt") == inuit.json("replay game.txt")
    assert [it.name for it in Path().iterdir() if it.is_file()] == ["game.txt"]


def test_replaying_a_record_loads_no_reader_of_sheets(sample):
    command = [sys.executable, "-X", "importtime", *INUIT[1:], "replay", sample]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "inuit.game.projector" in loaded
    assert "inuit.game.sheets.reader" not in loaded


def test_the_final_is_handed_in_from_a_workbook(inuit, names):
    for number in (1, 2):
        inuit(f"tournament result cup --table {number} 9 {number} 0")
    inuit("tournament seat cup --final")
    ((game, heading),) = paper_sheets(inuit, "cup")
    rows = [line.split(": ", 1) for line in sheet_of(game, typed_turns(game), heading).splitlines()]
    Path("typed/final.xlsx").write_bytes(xlsx(Tab(rows)))
    assert hand_in(inuit) == [("counted", True)]
    assert table(inuit)["fish"] == list(game.points)
