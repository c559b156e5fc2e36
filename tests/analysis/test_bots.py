import random

import pytest

from inuit.analysis.bots import BOTS
from inuit.analysis.simulation import bot_game, simulate, summarise
from inuit.game.dice import playing
from inuit.game.dice.chance import Sea, drawing_from
from inuit.game.dice.playing import DealtGame, View
from inuit.game.sheets.header import Header
from inuit.rules.events import HoleFished
from inuit.rules.rulesets.reader import parse_rules
from tests.stories import RULESETS, findings, sheet


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize(
    "bots", [["random"] * 4, ["greedy"] * 3, ["search", "random"]], ids=lambda it: it[0]
)
def test_every_bots_game_passes_the_audit_on_every_kind_of_board(rules, bots):
    game = bot_game(RULESETS[rules], bots, 11)
    assert game.position.end
    assert findings(game) == [("warning", "seeded-dice", None)]


@pytest.mark.parametrize("bot", BOTS)
def test_no_choice_changes_when_only_hidden_fish_do(bot, monkeypatch):
    deal = Sea.deal

    def play_until_the_first_catch(sea_secret):
        game = playing.new_game(Header(names=["A", "B"]), [bot, bot], "ab" * 32, seeded=False)
        monkeypatch.setattr(Sea, "deal", lambda _, *rest: deal(drawing_from(sea_secret), *rest))
        table = DealtGame(game, "ab" * 32, [BOTS[bot]] * 2)
        seen = []
        while not any(isinstance(event, HoleFished) for event in seen):
            table.advance(turns=1)
            seen = [event for stage in table.game.turns for event in stage.entry.events]
        first = next(index for index, event in enumerate(seen) if isinstance(event, HoleFished))
        return [*seen[:first], seen[first].hole]

    assert play_until_the_first_catch("one") == play_until_the_first_catch("other")


def test_greedy_dips_where_fish_may_be_and_not_where_none_are():
    position = sheet("start: a1 i9", "seen: open b1 b2", "fish 3 ...").position
    b1, b2 = map(position.board.find, ("b1", "b2"))
    assert BOTS["greedy"](View(position, 1 << b1), random.Random()) == ("fish", b2)
    assert BOTS["greedy"](View(position, 1 << b1 | 1 << b2), random.Random()) is None


def test_search_does_not_end_a_game_that_it_would_lose():
    position = sheet(
        "start: a1 i9", "seen: Ada 14s; Ben 11b; open b1", "seen: Ben 11b2s", "fish 1 ..."
    ).position
    assert BOTS["greedy"](View(position, 0), random.Random(0)) is not None
    assert BOTS["search"](View(position, 0), random.Random(0)) is None


def test_greedy_beats_random():
    summary = summarise(
        simulate(RULESETS["standard"], ["greedy", "random"], 100, seed=0, workers=1)
    )
    assert summary.wins[0].value > 0.85


def test_a_game_that_cannot_end_is_stopped():
    rules = parse_rules('extends = "beginner"\n[dice]\nwhite = ["fish 1"]')
    position = bot_game(rules, ["greedy", "greedy"], 1).position
    assert (position.end, position.turn) == ("stopped", playing.MOST_TURNS)
