"""What the places of holes suggest, what is wrong with a board, and the editor's form of a box."""

import math
import random
import re

import pytest

from inuit.features.rulesets.box import Box, box_of, check_box, flaws_of
from inuit.rules.position import Position
from inuit.rules.rulesets.layout import propose_links, propose_names
from inuit.rules.rulesets.reader import parse_rules
from inuit.rules.rulesets.writer import write_rules
from inuit.views.refusals import explain
from inuit.views.terminal.ice import draw_board
from tests.stories import RULESETS, refused
from tools.generators import boards


def as_measured(places, seed):
    """A little askew and a millimetre off, in any order. Each place comes with its old number."""
    rng = random.Random(seed)
    cos, sin = (of(math.radians((-2.5, 1, 2.5)[seed % 3])) for of in (math.cos, math.sin))
    moved = [
        (x * cos - y * sin + rng.uniform(-1, 1), x * sin + y * cos + rng.uniform(-1, 1))
        for x, y in places
    ]
    order = rng.sample(range(len(places)), len(places))
    return order, [moved[it] for it in order]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("kind", "down", "diagonals"),
    [
        ("square", 22, True),
        ("square", 25, True),
        ("cross", 22, False),
        ("hex", None, True),
        ("hex", None, False),
    ],
)
def test_a_measured_grid_gets_the_names_and_neighbours_of_the_same_map(kind, down, diagonals, seed):
    rows = ["A " * 9, "A A . A A A A A A", *["B " * 9] * 4, ". . B B B B B B ."]
    typed = parse_rules(
        f'extends = "beginner"\n[board]\nneighbours = "{kind}"\nmap = """\n'
        + "\n".join(rows)
        + '"""'
    )
    lattice = boards.lattice(9, 7, 22, down, staggered=kind == "hex")
    order, places = as_measured([lattice[9 * y + x] for x, y in typed.board.grid().cells], seed)
    names = propose_names(places)
    assert names == [typed.holes[it].name for it in order]
    assert {
        frozenset((names[a], names[b])) for a, b in propose_links(places, diagonals=diagonals)
    } == {frozenset((it.name, other)) for it in typed.holes for other in it.neighbours}


@pytest.mark.parametrize("seed", range(6))
def test_an_irregular_board_is_named_in_reading_order_and_holds_together(seed):
    rules = boards.rules_with(boards.board(seed, [boards.irregular, boards.rings]))
    rows = {}
    for spot in rules.holes:
        rows.setdefault(int(spot.name[1:]), []).append(spot)
    assert list(rows) == list(range(1, len(rows) + 1))
    for number, row in rows.items():
        assert [it.name[0] for it in row] == sorted(it.name[0] for it in row)
        assert [it.x for it in row] == sorted(it.x for it in row)
        assert all(above.y <= below.y + 1000 for above in rows.get(number - 1, ()) for below in row)
    assert not {it.code for it in flaws_of(rules.board)} & {"no-neighbour", "ice-falls-apart"}
    assert 3.5 < sum(len(it.neighbours) for it in rules.holes) / len(rules.holes) < 7


def test_a_row_of_more_than_26_holes_goes_on_with_two_letters():
    assert propose_names([(10.0 * it, 0.0) for it in range(28)])[24:] == ["y1", "z1", "aa1", "bb1"]


@pytest.mark.parametrize(
    ("rows", "warnings"),
    [
        ("A A B B", []),
        ("A A B A", ["Floe A is in pieces. Cut off from the rest of it: d1."]),
        ("A A B . B", ["Holes with no neighbour: e1."]),
        ("A A A . B B", ["The ice falls apart. No walk leads from the rest of it to e1, f1."]),
    ],
)
def test_inuit_rules_warns_of_a_board_that_looks_wrong(inuit, tmp_path, rows, warnings):
    (tmp_path / "b.toml").write_text(f'extends = "beginner"\n[board]\nmap = "{rows}"')
    for flag in ("", "--json"):
        assert inuit(f"rules b.toml {flag}").stderr.splitlines() == [
            f"warning: {it}" for it in warnings
        ]


@pytest.mark.parametrize("name", [*RULESETS, "measured"])
def test_a_ruleset_comes_through_the_editor_and_its_file_unchanged(name):
    rules = RULESETS.get(name) or boards.rules_with(
        boards.board(2), dice=boards.SEEN_DICE, symbols={"choice": "star"}
    )
    sent = Box.model_validate_json(box_of(rules).model_dump_json())
    assert parse_rules(write_rules(check_box(sent).rules)) == rules


def test_a_box_says_all_that_it_lacks():
    assert [it.code for it in check_box(Box()).problems] == ["no-holes", "no-rules-name"]
    holes = [{"id": it, "x": 10 * min(it, 1), "y": 0, "floe": "1", "name": "x"} for it in range(3)]
    box = Box(name="x", holes=holes, dice={"white": [None, "hack 1"], "blue": [None], "seen": True})
    assert [explain(it) for it in check_box(box).problems] == [
        "The board needs at least two floes, since each figure starts on its own.",
        "Two holes are called x.",
        "Two holes lie in one place: x, x.",
        "Faces of the dice that are not entered yet: 2.",
    ]


def test_the_game_for_beginners_on_ones_own_board_has_no_blue_die():
    rules = boards.rules_with(boards.lattice(4, 2, 40), dice=boards.SEEN_DICE, play="beginner")
    assert (rules.dice.white[0], rules.dice.blue, rules.end.fish) == ("move 1", (), 10)
    whole = check_box(box_of(rules).model_copy(update={"play": "kayanak-1998"}))
    assert [explain(it) for it in whole.problems] == [
        "Faces of the dice that are not entered yet: 6."
    ]
    guessed = box_of(RULESETS["beginner"]).model_copy(update={"play": "kayanak-1998"})
    assert check_box(guessed).rules.dice == RULESETS["standard"].dice


def test_a_file_that_says_nothing_of_a_box_has_only_the_keys_of_release_1():
    assert not re.search("seen|symbols|paper", write_rules(RULESETS["ring"]))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (
            "x = 88.5",
            "x = 300",
            "board is wrong. a1 lies outside the sheet, which is 297 by 210 mm",
        ),
        ("landscape", "A3", "board.paper is wrong"),
        ("[move]", '[symbols]\nfigure = "seal"\n[move]', "symbols.figure is wrong"),
    ],
)
def test_what_no_box_can_have_is_refused(old, new, said):
    toml = write_rules(boards.rules_with(boards.lattice(4, 2, 40)))
    assert said in explain(refused(parse_rules, toml.replace(old, new)))


@pytest.mark.parametrize(
    "places", [*map(boards.board, range(10, 20)), boards.lattice(19, 12, 14)], ids=len
)
def test_the_terminal_draws_any_board_in_80_columns_with_its_holes_in_their_order(places):
    rules = boards.rules_with(places)
    lines = [it.plain for it in draw_board(Position.before_start(rules, 2), "AB", width=80)]
    drawn = {
        it[0]: (it.start(), y)
        for y, line in enumerate(lines)
        for it in re.finditer(r"[a-z]\d+", line)
    }
    assert (max(map(len, lines)) <= 80, len(lines) < 40, "".join(lines).count("·")) == (
        True,
        True,
        len(places),
    )
    assert list(drawn) == list(rules.board.names)
    for one in rules.holes:
        for other in rules.holes:
            assert other.x - one.x < 4500 or drawn[one.name][0] < drawn[other.name][0]
            assert other.y - one.y < 2700 or drawn[one.name][1] < drawn[other.name][1]
