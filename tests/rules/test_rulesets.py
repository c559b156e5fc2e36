import re
from pathlib import Path

import pytest

import inuit
from inuit.game.rules_finder import RulesFinder
from inuit.rules.rulesets.reader import parse_rules
from inuit.rules.rulesets.writer import write_rules
from inuit.views.refusals import explain
from tests.stories import RULESETS, refused

BASE = 'extends = "kayanak-1998"\n'


def neighbours(rules, hole):
    return set(rules.board.named(rules.board.near[rules.board.find(hole)]))


def test_the_standard_board_has_18_floes_of_four_or_five_holes():
    sizes = [floe.bit_count() for floe in RULESETS["standard"].board.floes.values()]
    assert (len(sizes), set(sizes), sum(sizes)) == (18, {4, 5}, 81)


@pytest.mark.parametrize(
    ("name", "hole", "expected"),
    [
        ("standard", "a1", "b1 a2 b2"),
        ("standard", "i5", "h4 i4 h5 h6 i6"),
        ("cross", "e5", "e4 d5 f5 e6"),
        ("hex", "c3", "b2 c2 b3 d3 b4 c4"),
        ("hex", "b2", "b1 c1 a2 b3 c3"),
        ("ring", "n", "ne nw mid"),
        ("ring", "e", "ne se"),
    ],
)
def test_neighbours(name, hole, expected):
    assert neighbours(RULESETS[name], hole) == set(expected.split())


@pytest.mark.parametrize("name", RULESETS)
def test_shifting_a_set_of_holes_finds_the_same_neighbours(name):
    board = RULESETS[name].board
    assert [board.around(1 << hole) for hole in range(len(board.names))] == list(board.near)


def test_extends_keeps_each_key_that_the_file_does_not_give():
    rules = parse_rules('extends = "beginner"\n[fish]\nbig = 3\n[dice]\nwhite = ["fish 1"]')
    assert (rules.fish.big, rules.fish.small, rules.fish.big_points) == (3, 75, 1)
    assert (rules.dice.white, rules.dice.blue) == (("fish 1",), ())


def test_unlink_comes_after_link():
    rules = parse_rules(
        BASE + '[board]\nlink = [["a1", "I9"], ["a1", "i1"]]\nunlink = [["i1", "a1"]]'
    )
    assert neighbours(rules, "a1") == {"b1", "a2", "b2", "i9"}


@pytest.mark.parametrize("pair", ['["a1", "b1"]', '["B1", "A1"]'])
def test_a_link_undoes_an_inherited_unlink_in_capitals_too(pair):
    base = parse_rules(BASE + '[board]\nunlink = [["a1", "b1"], ["a1", "a2"]]')
    rules = parse_rules(f'extends = "ours"\n[board]\nlink = [{pair}]', kept={"ours": base}.get)
    assert neighbours(rules, "a1") == {"b1", "b2"}


@pytest.mark.parametrize("name", RULESETS)
def test_a_written_ruleset_reads_back_the_same(name):
    assert parse_rules(write_rules(RULESETS[name])) == RULESETS[name]


def test_a_word_processors_quotes_are_understood():
    assert parse_rules("extends = \u201cbeginner\u201d").end.fish == 10


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        (
            BASE + "[fish]\nbig = -1",
            "fish.big is wrong. Input should be greater than or equal to 0",
        ),
        (BASE + '[fish]\nbig = "many"', "fish.big is wrong. Input should be a valid integer"),
        (BASE + "[fish]\nhuge = 1", "does not know: fish.huge"),
        (
            BASE + '[dice]\nwhite = ["jump 2"]',
            "dice.white[1] is wrong. It should be a list of faces",
        ),
        (BASE + '[board]\nneighbours = "round"', "'square', 'cross' or 'hex'"),
        (BASE + '[board]\nlink = [["a1", "z9"]]', "board.link is wrong"),
        (BASE + '[board]\nmap = "' + "A B " * 14 + '"', "at most 26"),
        (BASE + '[board]\nmap = "A A"', "at least two floes"),
        (BASE + '[board]\nholes = [{name = "1a", floe = 1, x = 0, y = 0}]', "board.holes[1].name"),
        (BASE + '[board]\nholes = [{name = "a", floe = 1, x = 0, y = 0}]', "holes and distance"),
        (BASE + "board = 3", "board is wrong. Input should be a table"),
        ('extends = "chess"', "extends is wrong. It should be kayanak-1998 or beginner"),
        ('[board]\nmap = "A B"', "lacks dice"),
        ("name = ", "not valid TOML"),
        ("a = " + "[" * 5000, "not valid TOML"),
    ],
)
def test_a_broken_ruleset_names_its_key_and_what_it_should_be(toml, words):
    assert words in explain(refused(parse_rules, toml))


BROKEN = [
    BASE + "[fish]\nbig = -1",
    BASE + "[fish]\nbig = 1001",
    BASE + '[fish]\nbig = "many"',
    BASE + "[fish]\nbig = 1.5",
    BASE + "[fish]\nbig = 99999999999999999999999",
    BASE + "fish = 3",
    BASE + "name = 3",
    BASE + 'name = ""',
    BASE + "holes = []",
    BASE + '[move]\nexact = "yes"',
    BASE + "[dice]\nwhite = []",
    BASE + '[dice]\nblue = ["rain"]',
    BASE + "board = 3",
    BASE + "[board]\nmap = 3",
    BASE + '[board]\nmap = "A A"',
    BASE + '[board]\nmap = ""',
    BASE + '[board]\nneighbours = "round"',
    BASE + "[board]\ndistance = 1",
    BASE + '[board]\ndistance = "far"',
    BASE + "[board]\nlink = 3",
    BASE + '[board]\nlink = [["a1", "b1", "c1"]]',
    BASE + '[board]\nlink = [["a1", "z9"]]',
    BASE + '[board]\nholes = [{name = "1a", floe = 1, x = 0, y = 0}]',
    BASE + '[board]\nholes = [{name = "a", floe = "a b", x = 0, y = 0}]',
    BASE + '[board]\ndistance = 1\nholes = [{name = "hack", floe = 1, x = 0, y = 0}]',
    'extends = "chess"',
    "name = puddle",
    'name = "puddle',
    "name",
    "[fish]\n[fish]",
    "[fish",
    "= 3",
    'name = "C:\\Users"',
    "größe = 1",
]


@pytest.mark.parametrize("toml", BROKEN)
def test_no_detail_of_a_broken_ruleset_stays_english_in_german(toml):
    refusal = refused(parse_rules, toml)
    english, german = (set(re.findall(r"\w+", inuit.explain(refusal, it))) for it in ("en", "de"))
    ours = set(re.findall(r"\w+", toml + write_rules(RULESETS["ring"]))) | {"TOML", "Text", "in"}
    quoted = {
        "kayanak",
        "map",
        "square",
        "cross",
        "hex",
        "beginner",
        "drop",
        "crystal",
        "hack",
        "true",
        "false",
    }
    assert {it for it in english & german if it.isalpha()} - ours - quoted == set()


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        (BASE + "[move]\nexact = False", "Zeile 3: Ein Wert ist nicht lesbar"),
        (BASE + "[end]\nfish = 8,5\n", "Zeile 3: Ein Wert ist nicht lesbar"),
        (BASE + '[board]\nmap = """\nA B', "Zeile 4: Ein Anführungszeichen"),
        (BASE + 'name = "C:\\Users"', "Zeile 2: Ein Backslash"),
        ('extend = "beginner"', "extend"),
    ],
)
def test_an_error_in_the_toml_says_what_and_where(toml, words):
    assert words in inuit.explain(refused(parse_rules, toml), "de")


def test_what_the_system_says_of_a_rules_file_is_german_too(tmp_path):
    assert "Das ist ein Ordner" in inuit.explain(
        refused(RulesFinder(Path()).find, f"{tmp_path}/"), "de"
    )
