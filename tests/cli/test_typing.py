"""Typed games, through the commands."""

import html
import re
import subprocess
import time
from pathlib import Path

import pytest

from tests.stories import INUIT
from tools.generators.workbooks import Tab, xlsx

HOUSE = {
    "beginner": None,
    "our box.toml": 'name = "Class 3a"\nextends = "kayanak-1998"\n[end]\nfish = 9',
    "same-name.toml": 'name = "beginner"\nextends = "beginner"\n[end]\nfish = 9',
}


def printed_lines(page):
    """A page's text as it is laid out: a line for each row, with what stands side by side in it."""
    text = re.search("<main>(.*)</main>", page, re.S)[1]
    text = re.sub("</t[dh]>", "\t", text).replace("</p><p", " <p").replace("</code><span>", " ")
    return html.unescape(re.sub("<[^>]+>", "", text)).splitlines()


def filled_in(lines, cells):
    blanks = {"title:": "Round 2", "date:": "14.3.2026", "players:": "Ada, Ben", "start:": "c3 g7"}
    blanks |= {
        "Titel:": "Round 2",
        "Datum:": "14.3.2026",
        "Spieler:": "Ada, Ben",
        "Start:": "c3 g7",
    }
    text = "\n".join(lines)
    for key, value in blanks.items():
        text = text.replace(key, f"{key} {value}")
    text = re.sub(r"\t{5}(?=\d|\t)", "\t\t\t\t\t\n", text)
    text = re.sub(r"^\s*1\.\t+", "1.\tAda\taxe\t2\tb2 c2 # good", text, flags=re.M)
    return text.replace("\t", cells)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("cells", ["\t", " "])
@pytest.mark.parametrize("rules", HOUSE)
def test_the_printed_score_sheet_is_typed_up_as_it_is(inuit, language, cells, rules):
    if HOUSE[rules]:
        Path(rules).write_text(HOUSE[rules])
    lines = printed_lines(inuit(f'print score-sheet --rules "{rules}" --lang {language}').stdout)
    last = {"en": "stop: result:", "de": "Stopp: Ergebnis:"}[language]
    assert sum("d5=1b2s" in line or line.strip() == last for line in lines) == 2
    Path("typed.txt").write_text(filled_in(lines, cells), encoding="utf-8")
    assert inuit.json("record g.jsonl --from typed.txt")["end"] is None
    written = inuit("export g.jsonl --format sheet").stdout
    assert written.startswith("title: Round 2\ndate: 2026-03-14\nplayers: Ada, Ben\n")
    assert written.endswith("start: c3 g7\n1. Ada: hack 2 b2 c2 # good\n")
    assert ("fish = 9" in written) == bool(HOUSE[rules])


def test_house_rules_are_found_by_their_name_unless_two_have_it(inuit):
    Path("a.toml").write_text(HOUSE["our box.toml"])
    inuit.record("g.jsonl", "start: c3 g7", "rules: class 3a")
    assert "fish = 9" in inuit("export g.jsonl --format sheet").stdout
    Path("b.toml").write_text(HOUSE["our box.toml"])
    said = inuit("record h.jsonl", stdin="players: A, B\nrules: Class 3a", status=1).stderr
    assert "no ruleset" in said


def test_a_blank_stop_after_the_end_is_passed_over_each_time(inuit):
    lines = ["rules: beginner", "start: c3 g7", "seen: Ada 10s", "stop:", "result: 10 0"]
    heads = [inuit.record("g.jsonl", *lines).stdout for _ in range(2)]
    assert heads[0] == heads[1]
    assert "stop" not in inuit("export g.jsonl --format sheet").stdout


def test_piped_lines_may_have_their_header_in_any_order(inuit):
    inuit(
        "record g.jsonl",
        stdin="start: Ben g7, Ada c3\nSpieler: Ada und Ben\nrules: beginner\nAxt 2 b2",
    )
    assert inuit("export g.jsonl --format sheet").stdout == (
        "players: Ada, Ben\nrules: beginner\nstart: c3 g7\n1. Ada: hack 2 b2\n"
    )


def test_a_piped_start_is_stored_before_inuit_waits_for_more(inuit):
    with subprocess.Popen([*INUIT, "record", "g.jsonl"], stdin=subprocess.PIPE) as child:
        child.stdin.write(b"players: Ada, Ben\nstart: c3 g7\nhack 2+1 ")
        child.stdin.flush()
        deadline = time.monotonic() + 60
        while not Path("g.jsonl").exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert inuit.json("replay g.jsonl")["players"][0]["at"] == "c3"
        child.communicate(b"b2")
    assert inuit.json("replay g.jsonl")["open"] == ["b2"]


def test_a_workbook_is_recorded_and_corrects_a_game(inuit):
    for hole, command in [("b2", "record"), ("c2", "correct --reason misread")]:
        rows = [["players", "Ada", "Ben"], ["start", "c3", "g7"], [1, "Ada", "axe", "2+1", hole]]
        Path("g.xlsx").write_bytes(xlsx(Tab(rows)))
        assert inuit.json(f"{command} g.jsonl --from g.xlsx")["open"] == [hole]


def test_how_a_line_was_read_is_said_once_whichever_way_it_came(inuit):
    assert "name of one player" in inuit.record("g", "start: c3 g7", players="A, B and C").stderr
    assert "3 dots in all" in inuit("record g", stdin="hack 3").stderr
    assert inuit("record g", stdin="hack 2+1").stderr == ""
    assert "turn 2" in inuit('correct g --turn 2 "hack 2" --reason x').stderr


def test_a_correction_understands_the_same_words_and_slips(inuit):
    inuit.record("g", "start: c3 g7 a9", "hack 2+1 b2", players="Spieler, Ben, Cleo")
    assert inuit.json('correct g --turn 1 "Spieler: Axt 2 1 c2" --reason x')["open"] == ["c2"]
    assert (
        'mean "hack 2+1 d2"'
        in inuit('correct g --turn 1 "hakc 2+1 d2" --reason x', status=1).stderr
    )
    shown = inuit.json('correct g "players: Ada, Ben and Clea" --reason x')
    assert [it["name"] for it in shown["players"]] == ["Ada", "Ben", "Clea"]


@pytest.mark.parametrize(
    ("flag", "told"), [("", "2. Ben"), ("--turn 1", "1. Ada"), ("--turn 0", "The start")]
)
def test_a_note_is_shown_under_its_turn(inuit, flag, told):
    inuit.record("g", "start: c3 g7", "hack 2+1 b2", "skip", "stop: time")
    lines = [it.strip() for it in inuit(f'note g {flag} "Why not d5?"').stdout.splitlines()]
    assert lines[0].startswith(told)
    assert lines[1] == "Note: Why not d5?"


@pytest.mark.parametrize("code_page", ["cp1252", "mac-roman", "cp850"])
@pytest.mark.parametrize("command", ["record g --from old.txt", "record g"])
def test_a_sheet_that_is_not_unicode_shows_its_accents_and_how_it_was_read(
    inuit, command, code_page
):
    Path("old.txt").write_bytes(
        content := "players: Jürgen, Chloé\nstart: a1 i9\n".encode(code_page)
    )
    said = inuit(command, stdin=content).stderr
    assert "is not Unicode, and was read as" in said
    assert "Check the accents: Jürgen, Chloé. If they are wrong, save the sheet as UTF-8" in said


def test_misread_accents_are_mended_with_the_sheet_in_unicode(inuit):
    inuit.record("g", "start: a1 i9", "Jšrg: hack 1 a2", players="Jšrg, Ben")
    Path("new.txt").write_text(
        "players: Jörg, Ben\nstart: a1 i9\nJörg: hack 1 a2", encoding="utf-8"
    )
    mended = inuit.json("correct g --from new.txt --reason accents")
    assert mended["players"][0]["name"] == "Jörg"
