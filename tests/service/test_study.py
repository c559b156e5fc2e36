"""The study page's routes, and `inuit open`."""

import base64
import os
import re
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import httpx
from fastapi import FastAPI

from inuit.cli import serve
from inuit.features.study import reviewing
from inuit.features.study.document import write_lesson
from inuit.features.study.lesson import Lesson
from inuit.game import projector
from inuit.rules.events import TurnEnded, TurnSkipped
from inuit.service import server
from tests.serving import Client
from tests.stories import INUIT, REPLAYS, sheet


def test_work_on_a_stored_game_leaves_the_store_alone(organiser):
    head = organiser.post("games", name="g", sheet="players: Ada, Ben\nstart: c3 g7\nhack 1 b2")[
        "head"
    ]
    study = organiser.get("study/games/g")
    study = organiser.post("study/notes", lesson=study["lesson"], line=0, entry=1, text="Good")
    study = organiser.post("study/branches", lesson=study["lesson"], line=0, entry=1, title="Or")
    assert [it["label"] for it in study["shown"]["lines"]] == ["The game", "Or"]
    assert study["due"][1]["options"][0]["verb"] == "hack"
    assert [it["game"] for it in organiser.get("games")["items"]] == ["g"]
    assert organiser.get("games/g")["head"] == head


def test_what_the_lesson_lacks_is_refused(organiser):
    lesson = organiser.get("study/lessons/weather")["lesson"]
    for route, body, code in [
        ("notes", {"line": 1, "entry": 0, "text": "x"}, "not-in-the-lesson"),
        ("notes", {"line": 0, "entry": 99, "text": "x"}, "not-in-the-lesson"),
        ("marks", {"line": 0, "entry": 0, "arrows": [["a1", "z9"]], "rings": []}, "no-such-hole"),
        ("questions", {"line": 0, "entry": 0, "text": "x" * 501}, "text-too-long"),
        ("worksheets", {"tasks": []}, "task-count"),
        ("worksheets", {"tasks": [{"line": 0, "entry": 0}]}, "no-roll-to-ask"),
        ("audits", {"head": "9f2c"}, "bad-head"),
        ("views", {"lesson": lesson.replace("b2", "b3")}, "broken-seal"),
    ]:
        assert organiser.post(f"study/{route}", 422, **{"lesson": lesson} | body)["code"] == code


def test_a_review_in_steps_gives_what_the_command_does_and_outlasts_a_note(
    organiser, inuit, monkeypatch
):
    lines = [
        "start: c3 g7",
        "seen: Ada 14s; Ben 13s; open b2 f6",
        "fish 1+1 b2=0",
        "fish 1+1 f6=2s",
    ]
    inuit.record("g.jsonl", *lines)
    monkeypatch.setattr(reviewing, "SECONDS_AT_A_TIME", 0)
    lesson, shares = write_lesson(Lesson.of(sheet(*lines))), []
    while not (answer := organiser.post("study/reviews", lesson=lesson, line=0))["study"]:
        shares.append(answer["done"])
        if len(shares) == 3:
            lesson = organiser.post("study/notes", lesson=lesson, line=0, entry=2, text="Oh")[
                "lesson"
            ]
    assert len(shares) > 3
    assert shares == sorted(set(shares))
    (line,) = organiser.post("study/views", lesson=answer["study"]["lesson"])["shown"]["lines"]
    inuit("replay g.jsonl --review --html g.html")
    content = base64.b64encode(Path("g.html").read_bytes()).decode()
    (told,) = organiser.post("study/openings", name="g.html", content=content)["study"]["shown"][
        "lines"
    ]
    assert (line["chances"], line["frames"][-1]["remarks"]) == (
        told["chances"],
        told["frames"][-1]["remarks"],
    )
    assert [kind for kind, _ in line["frames"][-1]["remarks"]] == ["key", "end", *["total"] * 3]


def test_a_review_under_way_is_not_taken_up_for_other_play(monkeypatch):
    monkeypatch.setattr(reviewing, "SECONDS_AT_A_TIME", 0)
    begun = sheet("start: c3 g7", "hack 1 b2")
    longer = projector.evolve(begun, [TurnSkipped(seat=1), TurnEnded()])
    lessons = [Lesson.of(it) for it in (begun, longer, sheet("start: c3 g7", "hack 1 b2"))]
    first, second = ([reviewing.review_on(it, 0) for it in lessons] for _ in range(2))
    assert first == [first[0]] * 3
    assert second == [2 * first[0]] * 3


def test_a_watcher_is_sent_a_reworded_note(organiser):
    head = organiser.post("games", name="g", sheet="players: A, B\nstart: c3 g7\nskip # old\nskip")
    lesson = organiser.get("study/games/g")["lesson"]
    lesson = organiser.post("study/notes", lesson=lesson, line=0, entry=1, number=1, text="new")[
        "lesson"
    ]
    organiser.request(
        "POST", "records", content=organiser.post("study/records", lesson=lesson, line=0)["text"]
    )
    frames = organiser.get(f"games/g/frames?after={head['events']}")["frames"]
    assert frames[1]["remarks"] == [["note", "Note: new"]]


def test_what_is_left_as_it_was_shown_keeps_its_names(organiser):
    lesson = write_lesson(Lesson.of(sheet("title: Ada's day", "start: c3 g7", "skip # Ben is out")))
    place = {"line": 0, "entry": 1}
    for route, body in [
        ("questions", place | {"text": "Does Ada lead?", "answers": ["Ben", "BEN", "no"]}),
        ("hidings", {"hides_names": True}),
        ("questions", place | {"text": "Does Red lead?", "answers": ["Green", "yes"]}),
        ("notes", place | {"number": 1, "text": "Green is out"}),
        ("titles", {"line": 0, "title": "Red's day"}),
        ("hidings", {"hides_names": False}),
    ]:
        study = organiser.post(f"study/{route}", lesson=lesson, **body)
        lesson = study["lesson"]
    frame = study["shown"]["lines"][0]["frames"][-1]
    assert (study["shown"]["title"], frame["notes"]) == ("Ada's day", [[1, "Ben is out"]])
    assert [frame["question"][it] for it in ("text", "answers")] == [
        "Does Ada lead?",
        ["Ben", "BEN", "yes"],
    ]


def test_a_record_without_names_is_the_anonymous_export(organiser, inuit):
    organiser.post("games", name="g", sheet="players: Ada, Ben\nstart: c3 g7\nskip # Ada is out")
    lesson = organiser.get("study/games/g")["lesson"]
    lesson = organiser.post("study/hidings", lesson=lesson, hides_names=True)["lesson"]
    saved = organiser.post("study/records", lesson=lesson, line=0)["text"]
    assert "Ada" not in saved
    assert saved == inuit("export g --anonymous").stdout


def test_no_two_schemas_have_one_name(organiser):
    described = organiser.http.get("/openapi.json").json()["components"]["schemas"]
    app = organiser.http.app
    app.openapi_schema = None
    assert len(FastAPI.openapi(app)["components"]["schemas"]) == len(described)


def test_open_serves_its_file_on_loopback_and_calls_a_browser(tmp_path):
    shutil.copy(REPLAYS / "game.txt", "my game.txt")
    (browser := tmp_path / "browser").write_text('#!/bin/sh\necho "opened $1"\n')
    browser.chmod(0o755)
    settings = os.environ | {"BROWSER": str(browser), "PYTHONUNBUFFERED": "1"}
    with subprocess.Popen(
        [*INUIT, "open", "my game.txt"], stdout=subprocess.PIPE, text=True, env=settings
    ) as process:
        try:
            opened = next(line for line in process.stdout if line.startswith("opened"))
            url, key = re.fullmatch(
                r"opened (http://127.0.0.1:\d+)/study#key=(\S+)&file=1\n", opened
            ).groups()
            with httpx.Client(base_url=url, trust_env=False) as http:
                client = Client(http, key)
                study = client.post("study/openings", **client.get("study/file"))["study"]
                assert study["shown"]["names"] == ["Ada", "Ben", "Chloé"]
                Client(http, None).get("study/file", 401)
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0


def test_open_says_that_a_second_port_keeps_its_work_apart(inuit, monkeypatch):
    ports = []
    monkeypatch.setattr(server, "run", lambda _host, port, *_: ports.append(port))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        usual = taken.getsockname()[1]
        monkeypatch.setattr(serve, "STUDY_PORTS", (usual, 0))
        assert f"Port {usual} is taken" in inuit("open").stderr
    assert not inuit("open").stderr
    assert [it == usual for it in ports] == [False, True]


def test_open_refuses_a_missing_file_and_a_file_alone_is_told_its_commands(inuit):
    assert "There is no file" in inuit("open gone.jsonl", status=2).stderr
    assert (
        "\n  inuit replay game.jsonl\n  inuit open game.jsonl"
        in inuit("game.jsonl", status=2).stderr
    )
    assert "No such command" in inuit("replai", status=2).stderr


def test_the_chances_at_a_moment_know_only_what_has_happened_by_then(organiser):
    def chances(catch, entry, status=200, **more):
        game = sheet(
            "start: c3 g7", "seen: Ada 13s; Ben 13s; open b2 c2", f"fish 2 b2=0 c2={catch}"
        )
        body = {"lesson": write_lesson(Lesson.of(game)), "line": 0, "entry": entry} | more
        return organiser.post("study/chances", status, **body)

    for actions in (0, 1):
        assert chances("2s", 2, actions=actions) == chances("0", 2, actions=actions)
    rolled, missed = (chances("0", 2, actions=it)[0] for it in (0, 1))
    assert rolled["value"] > missed["value"] > chances("0", 2)[0]["value"]
    assert chances("2s", 2) == [{"value": 1, "error": 0}, {"value": 0, "error": 0}]
    for wrong in ({"entry": 3}, {"entry": 2, "actions": 3}, {"entry": 0, "actions": 0}):
        assert chances("0", status=422, **wrong)["code"] == "not-in-the-lesson"


def test_there_are_no_chances_before_the_figures_stand_or_after_a_roll_that_nobody_saw(organiser):
    lesson = write_lesson(Lesson.of(sheet()))
    assert organiser.post("study/chances", lesson=lesson, line=0, entry=0) == []
    lesson = write_lesson(Lesson.of(sheet("start: c3 g7", "hack _ b2")))
    assert organiser.post("study/chances", lesson=lesson, line=0, entry=1, actions=0) == []
    assert len(organiser.post("study/chances", lesson=lesson, line=0, entry=1)) == 2
