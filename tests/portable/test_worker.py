"""The worker answers as the service does. tests/browser/test_portable.py runs it in Pyodide."""

import json
import re

import pytest

from inuit.portable.building.pages import site
from inuit.portable.worker import Worker

SHEET = "players: Ada, Ben\nstart: c3 g7\nhack 1+1 b2"


def call(worker, path, body=None, language="en"):
    kind, text = worker.answer(
        "GET" if body is None else "POST",
        path,
        json.dumps(body) if body is not None else "",
        language,
    )
    return text if kind == "html" else json.loads(text)


def restored(texts):
    worker = Worker()
    worker.restore(json.dumps(texts))
    return worker


def test_every_read_and_refusal_is_the_services(organiser):
    organiser.post("games", name="g", sheet=SHEET)
    worker = restored({"game:g": organiser.request("GET", "records/g/export").text})
    reads = ["games?limit=1", "rulesets", "study/lessons", "study/games/g", "games/g?turn=0"]
    reads += [
        f"games/g/{it}"
        for it in ("entries", "board", "frames?after=3", "legal?line=hack%202%2B1%20f6")
    ]
    for path in reads:
        assert call(worker, path) == organiser.get(path), path
    for path, status in [("games/g?turn=9", 422), ("games/none", 404), ("nowhere", 404)]:
        assert call(worker, path) == organiser.get(path, status)
    body = {"head": "short", "line": "skip"}
    assert call(worker, "games/g/turns", body) == organiser.post("games/g/turns", 422, **body)
    assert json.loads(worker.changes()) == {}


def test_what_it_hands_over_is_enough_to_go_on_after_a_reload():
    worker = Worker()
    call(worker, "rulesets", {"rules": "beginner", "default": True})
    position = call(worker, "plays", {"name": "p", "seats": [{"name": "Ada"}, {"bot": "greedy"}]})
    texts = json.loads(worker.changes())
    assert [it.partition(":")[0] for it in texts] == ["secret", "ruleset", "game"]
    worker = restored(texts | {"game:torn": '{"seq":'})
    assert call(worker, "games/p/actions", {"head": position["head"], "line": "e5"})["started"]
    assert list(json.loads(worker.changes())) == ["game:p"]
    assert [it["name"] for it in call(worker, "rulesets") if it["default"]] == ["beginner"]
    call(worker, f"games/{position['id']}/removals", {})
    assert json.loads(worker.changes()) == {"game:p": None}


@pytest.mark.parametrize(("language", "title"), [("en", "Lesson 1"), ("de", "Lektion 1")])
def test_it_speaks_the_pages_language(language, title):
    assert call(Worker(), "study/lessons", language=language)[0]["title"].startswith(title)


def test_each_module_comes_after_its_imports_and_none_uses_the_network():
    seen = set()
    for name, source in site()["modules"].items():
        assert set(re.findall(r'from "([^"]+)";', source)) <= {f"web:{it}" for it in seen}, name
        seen.add(name)
    assert "portable/host.js" in seen
    assert seen.isdisjoint({"shared/host.js", "shared/http.js"})
