"""What it takes to change the rules, tried on a copy of the code."""

import ast
import json
from pathlib import Path

import pytest

from inuit.cli.rules import SWITCHES
from inuit.rules.actions import ACTIONS
from inuit.views import narration
from inuit.views.messages import wordings
from inuit.web import WEB
from tests.stories import RULESETS, copy_the_package, in_the_copy, process

NEW_ACTION = """
class HoleSalted(Action):
    type = "hole_salted"
"""
ITS_RULE = """
def salt(position, event, foul):
    _check_sign(position, "drop", foul)
    strew_salt(position, position.board.find(event.hole))

def strew_salt(position, hole):
    position.open |= 1 << hole
    position.weather_left = False

def saltable(position):
    return position.closed
"""
DEARER_HOLES = """
def hack(position, event, foul, as_before=hack):
    if position.engine >= 2:
        check_dots(position, "hack", 2, foul)
    as_before(position, event, foul)
"""


def append(path, code):
    with Path("inuit", path).open("a", encoding="utf-8") as file:
        file.write(f"\n{code}\n")


def declare_beside(path, verb, more):
    """Add `more` to the module's table that has a row for that verb."""
    module = ast.parse(Path("inuit", path).read_bytes())
    table = next(
        node.value
        for node in module.body
        if isinstance(node, ast.Assign) and repr(verb) in ast.unparse(node.value)
    )
    added = ast.parse(more, mode="eval").body
    for part in {"elts", "keys", "values"} & set(added._fields):
        getattr(table, part)[:0] = getattr(added, part)
    Path("inuit", path).write_text(ast.unparse(module), encoding="utf-8")


def test_an_action_that_is_declared_once_is_read_stored_judged_and_played():
    copy_the_package()
    append("rules/events.py", NEW_ACTION)
    append("rules/weather.py", ITS_RULE)
    row = 'ActionType("salt", events.HoleSalted, "drop", weather.salt, weather.saltable, weather.strew_salt),'
    declare_beside("rules/actions.py", "hack", row)
    Path("g.txt").write_text("players: Ada, Ben\nstart: c3 g7\nhack 1+drop salt i1 b2")
    assert json.loads(in_the_copy("record g.jsonl --from g.txt --json"))["open"] == ["i1", "b2"]
    assert "Ada: hack 1+drop salt i1 b2" in in_the_copy("export g.jsonl --format sheet")
    declare_beside("views/narration.py", "melt", '{"salt": "salts {hole}"}')
    append("views/messages/play.py", 'MESSAGES["can-salt"] = "{player} can salt {holes}."')
    assert "salts i1" in in_the_copy("replay g.jsonl")
    assert '{"verb":"salt","holes":[0,1,' in in_the_copy("replay g.jsonl --html -")
    assert b"needs a drop" in process("record", "g.jsonl", input=b"hack 1 salt a9").stderr
    in_the_copy("play bots.jsonl --bot random --bot greedy --seed 1")
    assert "hole_salted" in in_the_copy("log bots.jsonl")
    assert "ok" in in_the_copy("audit g.jsonl bots.jsonl")


def test_the_rule_of_any_event_in_the_engines_table_runs():
    copy_the_package()
    append("rules/events.py", 'class BearCame(Event):\n    type = "bear_came"\n')
    append("rules/engine.py", "RULES[events.BearCame] = lambda it, *_: table.stop(it, None, None)")
    Path("inuit/__main__.py").write_text(
        "from inuit.game import projector\n"
        "from inuit.game.sheets.reader import read_sheet\n"
        "from inuit.rules.events import BearCame\n"
        "game = projector.evolve(read_sheet('players: A, B\\nstart: a1 i9'), [BearCame()])\n"
        "print(game.position.end, projector.project(game.events).position.end)"
    )
    assert in_the_copy("") == "stopped stopped\n"


def test_an_old_game_keeps_its_engine_through_corrections_and_forks(inuit):
    inuit.record("old.jsonl", "start: c3 g7", "hack 1 b2")
    copy_the_package()
    append("rules/__init__.py", "ENGINE += 1")
    append("rules/fishing.py", DEARER_HOLES)
    Path("new.txt").write_text("players: Ada, Ben\nstart: c3 g7\nhack 1 b2\nhack 1 f6")
    assert b"takes 2 dots" in process("record", "new.jsonl", "--from", "new.txt").stderr
    in_the_copy("record old.jsonl --from new.txt")
    in_the_copy("correct old.jsonl 'players: Ada, Benno' --reason name")
    in_the_copy("correct old.jsonl --from new.txt --reason name")
    in_the_copy("fork old.jsonl fork.jsonl --turn 2")
    assert b'"engine":2' not in Path("fork.jsonl").read_bytes()
    assert inuit.json("audit fork.jsonl")["ok"]


@pytest.mark.parametrize("verb", ACTIONS)
def test_every_action_has_its_wording(verb):
    assert f"can-{verb}" in wordings()
    for module in ("shared/controls.js", "scribe/prompts.js", "play/prompts.js"):
        assert f"\n  {verb}: " in (WEB / module).read_text(encoding="utf-8")
    event = ACTIONS[verb].event.model_construct(hole="d4", catch=None)
    assert "d4" in narration.tell_actions([event])


def test_every_switch_has_its_wording():
    tables = RULESETS["standard"].tables().items()
    assert {
        f"{name}.{key}" for name, it in tables for key in it if isinstance(it[key], bool)
    } == set(SWITCHES)
