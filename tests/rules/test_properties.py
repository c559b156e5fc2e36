import random

from hypothesis import given
from hypothesis import strategies as st

from inuit.base.refusal import Illegal
from inuit.game.dice.playing import event_for
from inuit.rules import engine
from inuit.rules.actions import ACTIONS
from inuit.rules.board import each, nth
from inuit.rules.events import HoleFished, TurnEnded
from tests.stories import random_game

seeds = st.integers(0, 10**6)


def steps_of(game):
    return [step for stage in game.stages for step in stage.steps()]


def accepts(position, event):
    try:
        engine.apply(position, event)
    except Illegal:
        return False
    return True


@given(seeds)
def test_random_games_keep_their_invariants(seed):
    game, caught = random_game(seed), 0
    rules = game.rules
    for _, event, _, position in steps_of(game):
        if isinstance(event, HoleFished):
            caught += event.catch.big + event.catch.small
        standing = [hole for hole in position.figures if hole >= 0]
        assert sum(position.sea) + caught == rules.fish.big + rules.fish.small
        assert min(position.sea) >= 0
        assert sorted(standing) == each(position.taken)
        assert not position.open & position.frozen
        assert not position.melting & position.taken
        assert position.frozen.bit_count() <= rules.weather.crystals
        assert len(position.board.labels(position.melting)) <= rules.weather.drops


@given(seeds)
def test_what_is_listed_as_legal_is_just_what_is_accepted(seed):
    steps = steps_of(random_game(seed))
    for step in [steps[1], *random.Random(seed).sample(steps, 8)]:
        position = step.before
        listed = engine.options(position)
        for verb in ["place", *ACTIONS]:
            holes = range(len(position.board.names))
            accepted = [
                hole for hole in holes if accepts(position, event_for(position, (verb, hole)))
            ]
            assert accepted == each(listed.get(verb, 0))
        assert engine.may_end_turn(position) == accepts(position, TurnEnded())


@given(seeds)
def test_applying_an_event_never_changes_the_position_that_it_meets(seed):
    for _, event, before, _ in steps_of(random_game(seed)):
        kept = before.copy()
        engine.apply(before, event)
        assert before == kept


@given(seeds)
def test_an_actions_effect_is_what_its_rule_does(seed):
    for step in random.Random(seed).sample(steps_of(random_game(seed)), 8):
        legal = engine.options(step.before)
        for verb in legal.keys() - {"place"}:
            for hole in each(legal[verb]):
                played = step.before.copy()
                ACTIONS[verb].effect(played, hole)
                judged = engine.apply(step.before, event_for(step.before, (verb, hole)))
                judged.unsure = step.before.unsure  # That event has no catch.
                assert played == judged


@given(st.integers(1, 2**200))
def test_the_nth_hole_is_that_of_the_list(holes):
    listed = [hole for hole in range(201) if holes >> hole & 1]
    assert each(holes) == [nth(holes, it) for it in range(len(listed))] == listed
