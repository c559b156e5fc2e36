"""The search for a slip of the pen, held against the reader that users meet."""

import random
import re
import tomllib

import pytest

from inuit.analysis.simulation import bot_game
from inuit.base.refusal import Illegal
from inuit.game.sheets.reader import add_line, check_sheet
from inuit.game.sheets.repairs import offers, search
from inuit.game.sheets.repairs.lines import play
from inuit.game.sheets.statements import statement
from inuit.game.sheets.writer import entry_lines, header_lines
from inuit.views.refusals import explain
from tests.stories import INPUTS, RULESETS, sheet
from tools.generators.slips import SLIPS, plant

EXAMPLES = tomllib.loads((INPUTS / "slips" / "slips.toml").read_text(encoding="utf-8"))
HEADER = ["players: Ada, Ben", "start: c3 g7"]
GERMAN = {"hack": "Axt", "fish": "Fisch", "melt": "schmelzen", "drop": "Tropfen"}


def example(name):
    return (INPUTS / "slips" / name).read_text(encoding="utf-8")


def first_problem(*lines):
    return check_sheet("\n".join([*HEADER, *lines])).problems[0]


def hints_of(repair):
    return [hint.code for hint in repair.reason.hints]


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_turn_of_each_example_is_among_the_repairs(name):
    (problem,) = check_sheet(example(name)).problems
    assert problem.place.turn == EXAMPLES[name]["refused_at"]
    assert EXAMPLES[name]["turn"] in [repair.turn for repair in problem.repairs]
    assert len(problem.repairs) <= 3


def test_a_dropped_hole_is_found_where_it_was_dropped():
    text = example("dropped-hole.txt")
    (problem,) = check_sheet(text).problems
    assert explain(problem).splitlines()[1:3] == [
        "Perhaps a hole is missing in turn 38:  hack 2+3 b7 c7  ->  hack 2+3 b7 c7 a7",
        "With that, all turns and the result agree.",
    ]
    assert "missed" not in explain(problem)
    assert check_sheet(problem.repairs[0].applied_to(text)).problems == []


def test_a_skipped_line_is_left_to_the_typist():
    repairs = check_sheet(example("skipped-line.txt")).problems[0].repairs
    gaps = [repair for repair in repairs if repair.reason.code == "skipped-line"]
    assert gaps
    assert {(it.text, it.replaces, hints_of(it)[0]) for it in gaps} == {
        ("unseen", (), "type-the-turn")
    }


def as_typed(text, form):
    """A sheet as different typists have it. Rows are numbered as they were typed."""
    header, start, body = re.split(r"(start:.*\n)", text)
    *turns, result = body.splitlines()
    if form == "numbered":
        turns = [f"{number}. {line}" for number, line in enumerate(turns, 1)]
    if form == "German":
        turns = [re.sub(r"\w+", lambda it: GERMAN.get(it[0], it[0]), line) for line in turns]
    if form == "with notes":
        turns = [f"{line}  # row {number}\n" for number, line in enumerate(turns)]
    if form == "cells":
        turns = [f"{n};;{line.replace(' ', ';', 2)}" for n, line in enumerate(turns, 1)]
        turns.insert(0, "Turn;Name;Symbol;Dots;Actions")
    return header + start + "\n".join([*turns, result])


@pytest.mark.parametrize(
    "form",
    [
        "numbered",
        *(
            pytest.param(it, marks=pytest.mark.slow)
            for it in ("plain", "German", "with notes", "cells")
        ),
    ],
)
@pytest.mark.parametrize("kind", SLIPS)
def test_what_a_repair_claims_holds_once_it_is_made(kind, form):
    claims = 0
    for seed, rules in enumerate(["standard", "standard", "beginner", "hex", "standard"]):
        rng = random.Random(f"{kind} {form} {seed}")
        game = bot_game(RULESETS[rules], ["greedy"] * rng.randint(2, 3), rng.randrange(1000))
        text = as_typed(plant(game, rng, kind).text, form)
        for repair in (it for problem in check_sheet(text).problems for it in problem.repairs):
            after, claims = check_sheet(repair.applied_to(text)), claims + 1
            claim = hints_of(repair)[:1]
            if claim == ["all-agree"]:
                assert after.problems == []
            elif claim == ["turns-agree-not-result"]:
                assert after.problems
                assert not after.refusals
            elif claim == ["agrees-up-to"]:
                assert after.problems[0].place.turn == repair.reason.hints[0].values["turn"] + 1
            if form == "with notes" and repair.was and repair.text:
                assert repair.text.count("# row") == repair.was.count("# row")
    assert claims


def test_several_mistakes_are_worked_through_one_after_the_other():
    game = bot_game(RULESETS["standard"], ["greedy"] * 2, 7)
    lines = [*header_lines(game.history.setup), *entry_lines(game)]
    right, at = "\n".join(lines), [at for at, it in enumerate(lines) if " hack " in it][1::4][:3]
    for row in at:
        lines.insert(row, lines[row])
    text, rounds = "\n".join(lines), 0
    while problems := check_sheet(text).problems:
        text, rounds = problems[0].repairs[0].applied_to(text), rounds + 1
        assert rounds <= 3
    assert rounds == 3
    assert entry_lines(check_sheet(text).whole()) == entry_lines(check_sheet(right).whole())


def test_holes_that_fit_equally_are_all_named():
    repair = first_problem("hack 1 e3").repairs[0]
    said = " ".join([repair.text, *repair.reason.hints[1].values["lines"]])
    assert hints_of(repair)[1] == "others-fit"
    assert set(re.findall(r"[a-i]\d", said)) >= {"d2", "d3", "d4"}


def test_a_sighting_decides_between_repairs():
    repair = first_problem("hack 1 e3", "seen: open d4; closed d2 d3").repairs[0]
    assert (repair.text, hints_of(repair)) == ("hack 1 d4", ["turns-agree"])


def test_a_result_that_differs_points_at_a_catch_or_at_itself():
    lines = ["hack 1 b2", "hack 0", "fish 1 b2=1s", "stop: time", "result: 2 0"]
    problem = first_problem(*lines)
    assert (problem.code, problem.place.line) == ("wrong-result", 7)
    offered = {(repair.turn, repair.line, repair.reason.code) for repair in problem.repairs}
    assert offered == {(3, 5, "misread-catch"), (3, 7, "misread-result")}


@pytest.mark.parametrize(("start", "result"), [("c3", "1 6"), ("c4", "1 0")])
def test_a_repair_keeps_what_else_is_in_its_row(start, result):
    turns = "hack 1 b2\nhack 0\nfish 1 b2=1s\nhack 0\nhack 2 d2 d3"
    text = f"players: Ada, Ben  start: {start} g7\n{turns}\nstop: time  result: {result}"
    repair = check_sheet(text).problems[0].repairs[0]
    mended = check_sheet(repair.applied_to(text))
    assert mended.problems == []
    assert entry_lines(mended.whole())[::6] == ["start: c3 g7", "stop: time"]


def test_a_gap_is_no_likely_cause_of_many_points():
    problem = first_problem("hack 1 b2", "hack 0", "fish 1 b2=1s", "stop: time", "result: 1 25")
    assert [repair.reason.code for repair in problem.repairs] == ["misread-result"]


def test_long_lines_count_for_more_of_the_limit(monkeypatch):
    played = []
    monkeypatch.setattr(search, "MOST_PLAYS", 5000)
    monkeypatch.setattr(
        search,
        "play",
        lambda line, at, *more: played.append(len(line.events(at))) or play(line, at, *more),
    )
    dips = ["fish 3+2 " + "b2=0 " * 36 + "! x", "hack 0"] * 20
    first_problem("hack 1 b2", "hack 0", *dips, "stop: time", "result: 1 0")
    assert 5000 < sum(played) < 6000


def test_the_slip_of_the_table_rules_out_repairs():
    text = "\n".join([*HEADER, "hack 1 b2", "hack 0", "fish 1 b2=1s", "stop: time", "result: 2 0"])
    for slip, code in ([2, 0], "misread-catch"), ([1, 0], "misread-result"):
        repairs = check_sheet(text, slip_of=lambda _, slip=slip: slip).problems[0].repairs
        assert {it.reason.code for it in repairs if "all-agree" in hints_of(it)} == {code}


def test_where_nothing_fits_that_is_said_with_the_other_ways_out():
    problem = first_problem("hack 3 i1 i2 h1")
    assert problem.repairs == ()
    assert "No small change" in explain(problem)
    assert '"! reason"' in explain(problem)


def test_a_refused_turn_at_the_table_may_have_its_cause_in_an_earlier_one():
    game = sheet("start: c3 g7", "hack 2 b2", "hack 0")
    with pytest.raises(Illegal) as refused:
        add_line(game, statement("fish 1 c2=0"))
    repair = refused.value.repairs[0]
    assert (repair.turn, repair.line, repair.text) == (1, None, "Ada: hack 2 b2 c2")


def test_the_search_stops_at_its_limits(monkeypatch):
    text = example("dropped-hole.txt")
    monkeypatch.setattr(search, "MOST_PLAYS", 10)
    assert 38 not in [repair.turn for repair in check_sheet(text).problems[0].repairs]
    monkeypatch.undo()
    monkeypatch.setattr(offers, "MOST_LINES", 10)
    assert check_sheet(text).problems[0].repairs == ()


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        (["1. hack drop+3 b2 melt a9"], ["hack 3+drop b2 melt a9"]),
        (["1. seen: Ada c3", "2. hack 1 b2"], ["seen: Ada c3", "hack 1 b2"]),
        (["1. seen: Ada c3", "1. hack 1 b2"], ["seen: Ada c3", "hack 1 b2"]),
        (["1. seen: Ada c3", "hack 1 b2", "3. skip"], ["seen: Ada c3", "hack 1 b2", "skip"]),
    ],
)
def test_rows_of_the_form_are_read_as_they_were_meant(typed, means):
    assert entry_lines(sheet("start: c3 g7", *typed)) == entry_lines(sheet("start: c3 g7", *means))
