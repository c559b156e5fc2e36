"""Runs the pages' state in the Node that comes with Playwright, so that none need be installed."""

import itertools
import json
import os
import subprocess
from pathlib import Path

import playwright
import pytest

from inuit.game.sheets.writer import write_sheet
from inuit.rules.events import FigureWalked
from inuit.views.modules import modules, phrases_in
from inuit.web import WEB
from tests.serving import roster_of
from tests.stories import random_game
from tools import generated

HERE = Path(__file__).parent
NODE = Path(playwright.__file__).with_name("driver") / "node"
STORIES = int(os.environ.get("STORIES", "24"))


def node(*arguments):
    ran = subprocess.run([NODE, *arguments], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


@pytest.mark.parametrize("unit", sorted(path.name for path in HERE.glob("*.test.js")))
def test_the_state(unit):
    assert "ok 1 - " in node("--test", "--test-reporter=tap", HERE / unit)


def test_every_module_is_loaded_by_a_page_and_every_phrase_reaches_it():
    pages = [
        (it, "shared/host.js")
        for it in ["scribe", "play", "desk", "wall", "box", "study", "watch", "lesson"]
    ]
    pages.append(("study", "portable/host.js"))
    loaded = {"scribe/worker.js", "portable/worker.js", "portable/loader.js"}
    loaded.update(*itertools.starmap(modules, pages))
    paths = (path for path in WEB.rglob("*.js") if path.name != "types.js")
    assert loaded == {path.relative_to(WEB).as_posix() for path in paths}
    extracted = {
        it.id for it in generated.messages() if any(at.endswith(".js") for at, _ in it.locations)
    }
    assert set().union(*itertools.starmap(phrases_in, pages)) == extracted


def walks_twice_running(game):
    """Without the network, two such walks cannot be told from the steps of one."""
    pairs = (pair for it in game.turns for pair in itertools.pairwise(it.entry.actions))
    return any(isinstance(a, FigureWalked) and isinstance(b, FigureWalked) for a, b in pairs)


def one_scribe(organiser, seed):
    game = next(
        it for n in itertools.count(100 * seed) if not walks_twice_running(it := random_game(n))
    )
    header, _, play = write_sheet(game).partition("start:")
    turns = "\n".join(it for it in play.splitlines()[:31] if not it.startswith("stop"))
    organiser.post("games", name=f"original-{seed}", sheet=f"{header}start:{turns}")
    organiser.post("games", name=f"copy-{seed}", sheet=header)
    return {
        "seed": seed,
        "game": f"copy-{seed}",
        "key": organiser.link("scribe", game=f"copy-{seed}").key,
        "original": {"game": f"original-{seed}", "key": organiser.key},
    }


def two_phones(organiser, seed):
    organiser.post("games", name=f"g{seed}", sheet="players: Ada, Ben, Cem\nstart: a1 c3 g7")
    return {"seed": seed, "game": f"g{seed}", "key": organiser.link("scribe", game=f"g{seed}").key}


def two_desks(organiser, seed):
    roster = roster_of(*"ABCDEFGHIJK")
    opened = organiser.post("tournaments", name=f"cup{seed}", roster=roster, seed=seed)
    organiser.write(f"tournaments/cup{seed}", "rounds")
    keys = [organiser.link("organiser").key for _ in range(3)]
    return {"seed": seed, "tournament": opened["id"], "keys": keys}


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, STORIES, 12))
@pytest.mark.parametrize(("kind", "cases"), [(one_scribe, 10), (two_phones, 12), (two_desks, 7)])
def test_no_story_loses_what_was_typed_or_stores_what_was_not_seen(
    server, inuit, kind, cases, first
):
    stories = [kind(server.organiser, seed) for seed in range(first + 1, first + 13)]
    plan = json.dumps({"address": f"{server.url}/", "stories": stories})
    counts = json.loads(node(HERE / "stories" / f"{kind.__name__.replace('_', '-')}.js", plan))
    print(counts)
    assert len(counts) == cases
    assert all(it["ok"] for it in inuit.json_lines("audit --all"))
