"""The prompts, through a real pseudo-terminal."""

import contextlib
import os
import signal
from pathlib import Path

import pytest

from inuit.rules.rulesets.writer import write_rules
from tests.stories import INUIT
from tools.generators import boards

pexpect = pytest.importorskip("pexpect")


@pytest.fixture
def terminal():
    with contextlib.ExitStack() as stack:

        def start(line):
            settings = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
            child = pexpect.spawn(
                INUIT[0],
                [*INUIT[1:], *line.split()],
                env=settings,
                encoding="utf-8",
                timeout=30,
                dimensions=(50, 80),
            )
            child.delaybeforesend = None
            stack.callback(child.close, force=True)
            return child

        yield start


def answer(child, question, keys):
    child.expect_exact(question)
    child.send(keys + "\r")


def ends_well(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus == 0


def test_a_whole_game_at_the_table(terminal, inuit):
    child = terminal("record g.jsonl")
    answer(child, "Players", "Ada, Ben")
    answer(child, "Start holes", "help")
    child.expect_exact("Tab completes")
    answer(child, "Start holes", "a1 i9")
    child.expect_exact("1. Ada>")
    child.send("hack 3 b1 b2 a")
    child.expect_exact("b2 a")
    child.send("\t")
    child.expect(r"(?<![\[?;0-9])2")  # A 2 that is no part of an escape sequence.
    child.send("\r")
    child.expect_exact("hacks b1, b2 and a2")
    answer(child, "2. Ben>", "hack 1 e5")
    child.expect_exact("e5 is not next to Ben")
    answer(child, "hack 1 e5", " ! long arms")
    answer(child, "3. Ada>", "skip")
    answer(child, "4. Ben>", "undo")
    answer(child, "3. Ada>", "fish 1 b1=15s")
    answer(child, "Declared result", "15 0")
    child.expect(r"Head: ([0-9a-f ]{19})")
    assert inuit.json(f"audit g.jsonl --head '{child.match[1]}'")["ok"]
    assert ends_well(child)
    assert inuit("export g.jsonl --format sheet").stdout.splitlines()[3:] == [
        "1. Ada: hack 3 b1 b2 a2",
        "2. Ben: hack 1 e5 ! long arms",
        "3. Ada: fish 1 b1=15s",
        "result: Ada=15, Ben=0",
    ]


@pytest.mark.parametrize("way_out", ["ctrl-c", "ctrl-d", "hang-up", "crash"])
def test_the_same_command_goes_on_where_it_stopped(terminal, inuit, way_out):
    inuit.record("g", "start: a1 i9")
    child = terminal("record g")
    answer(child, "1. Ada>", "hack 1 b1")
    child.expect_exact("2. Ben>")
    if way_out.startswith("ctrl"):
        child.sendcontrol(way_out[-1])
        assert ends_well(child)
    else:
        child.kill(signal.SIGHUP if way_out == "hang-up" else signal.SIGKILL)
    child = terminal("record g")
    answer(child, "2. Ben>", "hack 1 h9")
    child.expect_exact("3. Ada>")
    assert inuit.json("replay g")["open"] == ["b1", "h9"]


def test_a_scribe_is_told_when_someone_else_wrote_first(terminal, inuit):
    inuit.record("g.jsonl", "start: a1 i9")
    child = terminal("record g.jsonl")
    child.expect_exact("1. Ada>")
    inuit("record g.jsonl", stdin="hack 1 b1")
    child.send("hack 1 b2\r")
    child.expect_exact("Someone else wrote")
    child.expect_exact("2. Ben>")
    assert inuit.json("replay g.jsonl")["open"] == ["b1"]


def test_a_person_plays_against_a_bot(terminal, inuit):
    child = terminal("play g.jsonl --player Ada --bot greedy --seed 1")
    answer(child, "your first hole", "a1")
    child.expect_exact("1. Ada rolls")
    answer(child, "dots)>", "stop: bedtime")
    assert ends_well(child)
    assert inuit.json("replay g.jsonl")["end"] == "stopped"


def test_stepping_through_a_game_with_single_keys(terminal, inuit, sample):
    child = terminal("replay game.jsonl --step")
    child.expect_exact("The start")
    child.send("\x1b[C")
    child.expect_exact("Ada rolls")
    child.send("g12\r")
    child.expect_exact("Chloé rolls")
    child.send("wWhy there?\r")
    child.expect_exact("Why there?")
    child.send("fbranch.jsonl\r")
    child.expect_exact("Forked")
    child.send("q")
    assert ends_well(child)
    assert (
        "# Why there?"
        in inuit("export game.jsonl --format sheet").stdout.split("\n12. ")[1].splitlines()[0]
    )
    assert inuit.json("replay branch.jsonl")["turn"] == 12


def test_the_prompt_names_its_rules_and_queries_a_roll_that_their_dice_cannot_show(terminal, inuit):
    rules = boards.rules_with(boards.lattice(6, 4, 40), dice=boards.SEEN_DICE)
    Path("box.toml").write_text(write_rules(rules))
    inuit("rules box.toml --default")
    child = terminal("record g.jsonl")
    child.expect_exact("Rules: our-box.")
    answer(child, "Players", "Ada, Ben")
    answer(child, "Start holes", "a1 f4")
    answer(child, "1. Ada>", "hack 4+1 b1")
    child.expect_exact('no face "hack 4"')
    answer(child, "1. Ada>", "\x15hack 2+1 b1")
    answer(child, "2. Ben>", "hack 2+5 e4")
    child.expect_exact('no face "5"')
    answer(child, "2. Ben>", "")
    answer(child, "3. Ada>", "quit")
    ends_well(child)
    assert [(it["code"], it["turn"]) for it in inuit.json("audit g.jsonl")["findings"]] == [
        ("odd-blue-die", 2)
    ]


TWO_SLIPS = "players: Ada, Ben\r\nstart: c3 g7\r\nhack 2 b2\r\nhack 1 g6\r\nhack 1 g6\r\nfish 2 b2=0 c2=1s\r\n"


def test_the_mistakes_of_a_sheet_are_worked_through_and_its_file_follows(terminal, inuit):
    Path("s.txt").write_bytes(TWO_SLIPS.encode())
    child = terminal("record g.jsonl --from s.txt")
    child.expect_exact("1) Perhaps turn 3 only")
    answer(child, "edited the file", "1")
    child.expect_exact("1) Perhaps a hole is missing")
    answer(child, "edited the file", "1")
    assert ends_well(child)
    assert Path("s.txt").read_bytes().split(b"\r\n")[2:5] == [b"hack 2 b2 c2", b"hack 1 g6", b""]
    assert inuit.json("replay g.jsonl")["turn"] == 3


def test_no_repair_is_made_unless_it_is_chosen(terminal):
    Path("s.txt").write_bytes(TWO_SLIPS.encode())
    child = terminal("record g.jsonl --from s.txt")
    answer(child, "edited the file", "")
    assert not ends_well(child)
    assert Path("s.txt").read_bytes() == TWO_SLIPS.encode()
    assert not Path("g.jsonl").exists()


def test_an_earlier_turn_is_repaired_at_the_prompt(terminal, inuit):
    inuit.record("g.jsonl", "start: c3 g7", "hack 2 b2 # first", "hack 0")
    child = terminal("record g.jsonl")
    answer(child, "3. Ada>", "fish 2 b2=0 c2=1s")
    child.expect_exact("1) Perhaps a hole is missing")
    answer(child, "3. Ada>", "\x151")
    child.expect_exact("+ 1. Ada: hack 2 b2 c2")
    answer(child, "3. Ada>", "")
    answer(child, "4. Ben>", "quit")
    assert ends_well(child)
    written = inuit("export g.jsonl --format sheet").stdout
    assert "1. Ada: hack 2 b2 c2 # first\n2. Ben: hack 0\n3. Ada: fish 2 b2=0 c2=1s" in written


ONE_SLIP = "players: Zoë, Ben\nstart: c3 g7\nhack 2 b2\nhack 0\nfish 2 b2=0 c2=1s\n"


@pytest.mark.parametrize(("name", "encoding"), [("s.csv", "utf-8"), ("s.txt", "cp1252")])
def test_a_repair_that_cannot_be_saved_is_made_in_the_file_first(terminal, inuit, name, encoding):
    Path(name).write_text(ONE_SLIP, encoding=encoding)
    child = terminal(f"record g.jsonl --from {name}")
    answer(child, "edited the file", "1")
    assert "1) Perhaps a hole is missing" in child.before
    assert "if the paper says so" not in child.before
    Path(name).write_text(ONE_SLIP.replace("hack 2 b2", "hack 3 b2 c2 d2"), encoding=encoding)
    child.send("r\r")
    assert ends_well(child)
    assert inuit.json("replay g.jsonl")["open"] == ["b2", "c2", "d2"]


def test_a_file_that_is_edited_while_a_repair_is_chosen_counts_as_edited(terminal, inuit):
    Path("s.txt").write_text(ONE_SLIP, encoding="utf-8")
    child = terminal("record g.jsonl --from s.txt")
    child.expect_exact("edited the file")
    edited = ONE_SLIP.replace("c2=1s", "").replace("b2=0", "b2=1b")
    Path("s.txt").write_text(edited, encoding="utf-8")
    child.send("1\r")
    child.expect_exact("changed meanwhile")
    assert ends_well(child)
    assert Path("s.txt").read_text(encoding="utf-8") == edited
    assert inuit.json("replay g.jsonl")["players"][0]["points"] == 2
