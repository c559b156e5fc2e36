"""The use cases run where there is no SQL, HTTP or terminal, as in a browser."""

import ast
import subprocess
import sys

from tests.stories import ROOT

DAY = """
import importlib, pkgutil, sys

for name in "sqlalchemy sqlite3 alembic psycopg fastapi starlette uvicorn click rich prompt_toolkit filelock".split():
    sys.modules[name] = None

import inuit.app, inuit.features

for package in (inuit.app, inuit.features):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)

from inuit.features.auditing import auditing
from inuit.features.importing import archive, importing
from inuit.features.listing import listing
from inuit.features.playing import playing
from inuit.features.recording import games
from inuit.features.tournaments import days, opening, running
from inuit.app.loading import find_game
from inuit.app.locator import RecordLocator
from inuit.features.wiring import open_repository
from inuit.rules.rulesets.reader import built_in
from inuit.log.memory import MemoryStore
from inuit.tournament.state import USUAL_SETTINGS
from inuit.tournament.commands import Author
from inuit.tournament.commands.days import NewTournament
from inuit.tournament.commands.results import StartGame
from inuit.tournament.commands.rounds import Seat
from inuit.tournament.entries import Child

here, there = (open_repository(RecordLocator(store=MemoryStore())) for _ in range(2))
rules = built_in("beginner")
opening.create(here, "cup", NewTournament([Child("Ada"), Child("Ben")], rules, USUAL_SETTINGS))
running.execute(here, running.find(here, "cup"), Seat(), Author())
_, name = running.start_game(here, running.find(here, "cup"), StartGame(table=1))
games.record_sheet(here, find_game(here, name), games.Sheet("start: a1 i9\\nseen: Ada 10s\\nresult: Ada=10, Ben=0"))
games.fork(here, find_game(here, name), find_game(here, "what-if"), 0, redo=False)
bots = [playing.Participant(bot="greedy")] * 2
print(bool(playing.start_game(here, find_game(here, "bots"), bots, rules, 1).play().position.end))
packed = archive.pack(days.look_up(here, "cup").tournament, days.stored_games(here), anonymous=False)
importing.import_bytes(there, packed, "cup")
print(sorted(days.look_up(there, "cup").tournament.table(1, 1).result.points), auditing.audit(there, "cup").ok())
print([it.name for it in listing.games(here, listing.GameFilter(player="ada", forks=True))])
"""


def test_a_whole_day_runs_in_memory(tmp_path):
    result = subprocess.run(
        [sys.executable, "-c", DAY], capture_output=True, text=True, check=False
    )
    assert result.stdout.splitlines() == ["True", "[0, 10] True", "['what-if', 'cup-1-1']"], (
        result.stderr
    )
    assert list(tmp_path.iterdir()) == []


def test_only_the_repository_appends_to_a_stream():
    def appends(path):
        calls = (it for it in ast.walk(ast.parse(path.read_bytes())) if isinstance(it, ast.Call))
        return any(getattr(it.func, "attr", "") == "extend" and len(it.args) == 3 for it in calls)

    assert [path.name for path in (ROOT / "inuit").rglob("*.py") if appends(path)] == [
        "repository.py"
    ]
