"""A worksheet from a class's own games."""

import re

import pytest

from inuit.features.finding.teaching import Pick, varied
from tests.stories import inline, sheet

SEEN = "seen: Ada 2b8s; Ben 2b8s; open b2 c2 d2 f6 g6 h6"
NAMES = "Zoltana, Quirin"


def record(inuit, name, *turns):
    seen = SEEN.replace("Ada", "Zoltana").replace("Ben", "Quirin")
    inuit.record(name, "title: Zolli's day", "start: c3 g7", seen, *turns, players=NAMES)


@pytest.fixture
def games(inuit):
    record(inuit, "idle.jsonl", "fish 3 # Zolli dreams")
    record(inuit, "fine.jsonl", "fish 3 b2=0 c2=0 d2=0", "fish 3")


def test_the_turns_with_a_clear_mistake_are_picked_and_answered_without_names(inuit, games):
    made = inuit("print worksheet .")
    assert sorted(re.findall(r"\w+.jsonl, turn \d", made.stderr)) == [
        *("fine.jsonl, turn 2", "idle.jsonl, turn 1")
    ]
    tasks, answers = made.stdout.split("<h1>Answers")
    assert "Better" not in tasks
    assert re.search(
        r"Better: Red fishes at \w2, \w2 and \w2. That way Red can try .* 3 instead of 0", answers
    )
    assert not re.search("Zol|Quirin", made.stdout)
    assert "Zoltana fishes" in inuit("print worksheet idle.jsonl --names").stdout


def test_five_are_picked_that_differ_in_reason_and_game_and_share_their_pictures():
    game = sheet("start: c3 g7")
    bears = sheet(inline('extends = "kayanak-1998"\n[symbols]\nfigure = "bear"'), "start: c3 g7")
    found = [Pick("a", turn, 0.4 - turn / 100, "dips", game) for turn in range(1, 7)]
    found += [Pick("b", 7, 0.2, "own", game), Pick("c", 8, 0.3, "ice", bears)]
    assert [it.turn for it in varied(found)] == [1, 7, 2, 3, 4]


def test_a_mistake_after_a_dip_makes_a_task_too(inuit):
    record(inuit, "g.jsonl", "fish 3 b2=0")
    assert "Better after the dip at b2" in inuit("print worksheet g.jsonl").stdout


def test_a_task_shows_the_tubs_and_the_holes_that_were_fished_empty(inuit, games):
    page = inuit("print worksheet fine.jsonl --turn 2").stdout
    task = page.partition('class="task"')[2].partition('class="key"')[0]
    assert task.count('href="#fish"') == 20
    assert re.findall(r'#hole-empty"/>\s*<text[^>]*>(\w+)', task) == ["b2", "c2", "d2"]
    assert "Zoltana" not in page


def test_a_range_takes_each_roll_and_says_where_there_was_no_mistake(inuit):
    record(inuit, "g.jsonl", "fish 3 b2=0 c2=0 d2=0", "skip", "hack 1 b3")
    tasks, answers = inuit("print worksheet g.jsonl --turn 1-").stdout.split("<h1>Answers")
    assert re.findall(r"(\d)\. Turn (\d)", tasks) == [("1", "1"), ("2", "3")]
    assert "There was no clear mistake." in answers.partition("2. Turn 3")[0]


def test_what_gives_no_worksheet_is_refused(inuit, games):
    inuit.record("calm.jsonl", inline('extends = "beginner"'), "start: c3 g7", "skip")
    assert "no clear mistake" in inuit("print worksheet calm.jsonl", status=1).stderr
    assert "at least one" in inuit("print worksheet calm.jsonl --turn 1-", status=2).stderr
    assert "one game" in inuit("print worksheet idle.jsonl fine.jsonl --turn 1", status=2).stderr
