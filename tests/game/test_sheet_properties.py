"""Generated games, typed in a mix of the forms that are understood, are read back."""

import csv
import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inuit.base.language import LANGUAGES, speaking
from inuit.game.sheets.files import sheet_in
from inuit.game.sheets.reader import read_sheet
from inuit.game.sheets.writer import header_lines, write_sheet
from inuit.rules.actions import VERBS
from inuit.views import narration
from tests.stories import RULESETS, random_game
from tools.generators.workbooks import WORKBOOKS, Tab

NAMES = ["Ada", "Stern", "Mei Ling", "Jürgen", "O'Neil", "An", "B", "Titel"]
WORDS = {
    "move": "move face walk Gesicht gehen walks",
    "hack": "hack axe Axt hacken HACKS",
    "fish": "fish Fisch angeln catches",
    "choose": "choose ? star Stern Fragezeichen",
    "melt": "melt melts schmelzen",
    "refreeze": "refreeze festfrieren",
    "freeze": "freeze zufrieren",
    "drop": "drop Tropfen",
    "crystal": "crystal Kristall",
}
SIZES = [("{}b", "{}s"), ("{}g", "{}k"), (" {} big ", " {} small "), (" {} große ", " {} kleine ")]


def said(rng, word):
    return rng.choice(WORDS[word].split())


def typed_action(rng, action):
    verb = VERBS[type(action)]
    if verb == "move":
        where = rng.choice(["", "to "]) + rng.choice(["-", "->", " ", " – "]).join(
            [*action.via, action.hole]
        )
    elif verb == "fish":
        sizes = [
            form.format(n) for form, n in zip(rng.choice(SIZES), action.catch.tub, strict=True) if n
        ]
        catch = rng.choice(["", "+", " ", " and "]).join(sizes) or rng.choice(
            ["0", "nothing", "nichts"]
        )
        where = action.hole + rng.choice(["=", " = ", ":", " "]) + catch
    else:
        where = action.hole
    return f"{said(rng, verb)} {where}"


def typed_turn(rng, stage, names):
    """A turn's number, name, symbol, dots and actions."""
    roll = stage.entry.roll
    dots = [
        str(roll.white),
        *[str(roll.blue)] * bool(roll.blue),
        *([said(rng, roll.sign)] if roll.sign else []),
    ]
    actions = (typed_action(rng, it) for it in stage.entry.actions)
    return [
        rng.choice(["", "{}", "{}.", "{})"]).format(stage.turn),
        rng.choice(["", "{}", "{}:"]).format(names[stage.seat]),
        said(rng, roll.symbol),
        rng.choice(["+", " + ", " "]).join(dots),
        rng.choice([" ", ", ", " and ", " und dann "]).join(actions) + rng.choice(["", "."]),
    ]


def typed_header(rng, game, names):
    starts = [game.rules.board.names[it] for it in game.stages[0].after.figures]
    named = rng.sample(
        [f"{name} {hole}" for name, hole in zip(names, starts, strict=True)], len(names)
    )
    rows = [
        [rng.choice(["players:", "Spieler:"]), *names],
        ["Start:", *rng.choice([starts, named])],
        [rng.choice(["rules:", "Regeln:"]), game.rules.name],
    ]
    return rng.sample(rows, len(rows))


def as_lines(rng, header, turns, result):
    keyed = [f"{key} {rng.choice([', ', '; ']).join(rest)}" for key, *rest in [*header, result]]
    return "\n".join(
        [*keyed[:-1], *(rng.choice(" \t").join(it) for it in turns), keyed[-1]]
    ).encode()


def as_table(rng, header, turns, result):
    headings = rng.choice(
        [
            [],
            ["Turn", "Name", "Symbol", "Dots", "Actions"],
            ["Nr.", "Spieler", "Symbol", "Augen", "Aktionen"],
        ]
    )
    order = rng.sample(range(5), 5) if headings else range(5)
    rows = [*header, *([row[it] for it in order] for row in [headings, *turns] if row), result]
    if saved := rng.choice([*WORKBOOKS, None, None, None]):
        return saved(Tab(rows))
    csv.writer(text := io.StringIO(), delimiter=rng.choice(",;")).writerows(rows)
    return text.getvalue().encode(rng.choice(["utf-8-sig", "cp1252"]))


@pytest.mark.slow
@settings(max_examples=60)
@given(st.integers(0, 10**9))
def test_a_generated_game_is_read_back(seed):
    rng = random.Random(seed)
    game = random_game(seed, RULESETS[rng.choice(["standard", "beginner"])])
    names = rng.sample(NAMES, len(game.names))
    turns = [typed_turn(rng, stage, names) for stage in game.turns]
    scores = [f"{name} {points}" for name, points in zip(names, game.points, strict=True)]
    result = [rng.choice(["result:", "Ergebnis:"]), *rng.choice([scores, map(str, game.points)])]
    content = rng.choice([as_lines, as_table])(rng, typed_header(rng, game, names), turns, result)
    again = read_sheet(sheet_in(content, "typed").text)
    assert [it.entry.events for it in again.turns] == [it.entry.events for it in game.turns]
    assert (again.names, again.position) == (tuple(names), game.position)
    assert [it.points for it in again.stages[-1].entry.events[0].scores] == list(game.points)
    assert write_sheet(read_sheet(write_sheet(again))) == write_sheet(again)


@given(st.integers(0, 10**9), st.sampled_from(LANGUAGES))
def test_the_story_that_inuit_tells_is_a_sheet(seed, language):
    game = random_game(seed)
    with speaking(language):
        story = [narration.tell(stage, game.names) for stage in game.stages]
    again = read_sheet("\n".join([*header_lines(game.history.setup), *story]))
    assert [it.entry.actions for it in again.turns] == [it.entry.actions for it in game.turns]
    assert again.position == game.position
