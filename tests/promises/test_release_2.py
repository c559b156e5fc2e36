"""What release 2 stored keeps opening. Nothing in release-2/ may ever be written again."""

import contextlib
import json
from pathlib import Path

import pytest

from inuit.features.study.opening import GivenFile, open_file
from inuit.features.study.views import study_view
from inuit.game.rules_finder import BUILT_IN_ONLY
from inuit.log import links
from inuit.log.store import Store
from tests.promises.frozen import holds, restore

RELEASE = Path(__file__).with_name("release-2")
NEW_EVENTS = {"note_changed", "board_marked", "question_set", "title_given", "dice_inherited"}


@pytest.fixture(scope="module")
def expected():
    return json.loads((RELEASE / "expected.json").read_bytes())


def outline(path):
    """All that a teacher put into a saved lesson, and none of our own wording."""
    lesson = open_file(GivenFile(path.name, path.read_bytes()), BUILT_IN_ONLY, None, None).lesson
    view, own = (
        study_view(lesson),
        {"entry", "figures", "tubs", "notes", "question", "arrows", "rings"},
    )
    frames = {"frames": {"__all__": own}, "label": True, "parent": True, "chances": True}
    return {
        "names": view.shown.names,
        "hides_names": view.hides_names,
        "lines": [
            it.model_dump(mode="json", include=frames, exclude_defaults=True)
            for it in view.shown.lines
        ],
        "reviews": [it.appraisal and it.appraisal.model_dump(mode="json") for it in lesson.lines],
    }


@pytest.mark.parametrize("name", ["branch", "own-box"])
def test_a_record_gives_the_same_positions(inuit, expected, name):
    record = f"'{RELEASE / name}.jsonl'"
    assert inuit.json(f"audit {record}")["ok"]
    for turn, position in expected["positions"][name].items():
        assert holds(inuit.json(f"replay {record} --turn {turn}"), position), turn


def test_the_branch_has_the_teachers_events_and_inherited_dice(inuit):
    assert {
        it["type"] for it in inuit.json_lines(f"log '{RELEASE / 'branch.jsonl'}'")
    } >= NEW_EVENTS


def test_an_archive_gives_the_same_standings(inuit, expected):
    archive = f"'{RELEASE / 'cup.zip'}'"
    assert inuit.json(f"audit {archive}")["ok"]
    assert holds(inuit.json(f"tournament standings {archive}"), expected["standings"])


@pytest.mark.parametrize(
    "name", ["lesson.html", "lesson-without-names.html", "lesson-with-advice.html"]
)
def test_a_lesson_opens_whole(inuit, expected, name):
    assert inuit.json(f"audit '{RELEASE / name}'")["ok"]
    assert holds(outline(RELEASE / name), expected["lessons"][name])


def test_a_store_opens_whole(inuit, expected, db):
    restore(RELEASE, db)
    then = expected["stores"]["postgresql" if "://" in db else "sqlite"]
    audits = inuit.json_lines("audit --all")
    assert {it["game"]: it["head"] for it in audits if it["ok"]} == then["heads"]
    assert holds(inuit.json_lines("games --forks"), then["games"])
    assert [it["game"] for it in inuit.json_lines("games --forks") if it["fork"]] == ["branch"]
    assert holds(inuit.json("tournament standings cup"), then["standings"])
    assert holds(inuit.json("tournament entrants day2"), then["entrants"])
    assert holds(inuit.json("rules"), then["rules"])
    assert inuit("export branch").stdout_bytes == (RELEASE / "branch.jsonl").read_bytes()
    assert inuit.json("play unfinished", stdin="stop: done")["end"] == "stopped"
    with contextlib.closing(Store(db)) as store:
        assert links.find(store, then["key"]).role == "organiser"
        assert [it.name for it in store.origins().values()] == ["t1.jsonl"]
