"""Games that a separate program generated from the written rules, and sheets that break one each."""

import json

import pytest

from inuit.game.rules_finder import RulesFinder
from inuit.game.sheets.reader import read_sheet
from tests.stories import ROOT, position_json, refused

GAMES = ROOT / "tests" / "reference"

BROKEN_RULES = {
    "after-the-end": "game-over",
    "choose-too-many": "too-few-dots",
    "fish-closed": "not-open",
    "fish-frozen": "frozen",
    "fish-more-than-the-sea": "not-in-the-sea",
    "fish-too-far": "not-adjacent",
    "fish-twice": "fished-twice",
    "fish-under-figure": "under-figure",
    "freeze-closed": "not-open",
    "hack-diagonal-on-cross": "not-adjacent",
    "hack-frozen": "frozen",
    "hack-open": "already-open",
    "hack-too-far": "not-adjacent",
    "hack-too-many": "too-few-dots",
    "hack-under-figure": "under-figure",
    "hack-unlinked": "not-adjacent",
    "melt-no-drop-left": "no-drop-left",
    "melt-twice": "already-melting",
    "melt-under-figure": "floe-taken",
    "no-such-hole": "no-such-hole",
    "refreeze-solid": "not-melting",
    "start-on-one-floe": "floe-taken",
    "thaw-not-allowed": "no-thaw",
    "walk-long": "too-few-dots",
    "walk-missing": "walk-missing",
    "walk-onto-figure": "hole-taken",
    "walk-over-melting": "step-on-melting",
    "walk-short": "walk-too-short",
    "walk-through-figure": "no-walk",
    "walk-too-far": "no-exact-walk",
    "walk-with-gap": "step-too-far",
    "walk-wrong-parity": "no-exact-walk",
    "weather-missing": "weather-missing",
    "weather-twice": "weather-twice",
    "weather-without-sign": "no-sign",
    "wrong-action": "wrong-action",
}


def read(path):
    return read_sheet(path.read_text(encoding="utf-8"), finder=RulesFinder(path.parent))


def unordered(state):
    return {
        key: sorted(it) if key in ("open", "frozen", "melting") else it for key, it in state.items()
    }


@pytest.mark.parametrize(
    "name", ["beginner", "four-players", "grid", "pond", "three-players", "two-players"]
)
def test_every_position_agrees(name):
    game = read(GAMES / f"{name}.txt")
    states = (GAMES / f"{name}.states.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(states) == len(game.turns) + 1
    for turn, state in enumerate(map(json.loads, states)):
        ours = position_json(game, turn)
        assert unordered({key: ours[key] for key in state}) == unordered(state)


def test_every_illegal_sheet_has_its_rule():
    assert {path.stem for path in GAMES.glob("illegal/*")} == set(BROKEN_RULES)


@pytest.mark.parametrize("name", BROKEN_RULES)
def test_an_illegal_sheet_is_refused_at_its_last_line_for_its_rule(name):
    path = GAMES / "illegal" / f"{name}.txt"
    (only,) = refused(read, path).refusals
    last_line = len(path.read_text(encoding="utf-8").splitlines())
    assert (only.code, only.place.line) == (BROKEN_RULES[name], last_line)
