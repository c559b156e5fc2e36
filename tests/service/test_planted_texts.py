"""Marked texts are planted wherever one can stand. A link or a page gets only those that it shows."""

import os
import re
from pathlib import Path

import pytest

from tests.leagues import open_day
from tests.service.test_roles import ROUTES
from tests.serving import Server

MARK = re.compile(r"Qq[a-z]+")
IN_THE_GAME = {"Qqnote", "Qqruling"}


def plant_in_game(inuit, game, first_lines=""):
    lines = ["hack 1 a2 # Qqreplaced", "hack 1 e5 ! Qqruling", "hack 0 # Qqundone"]
    inuit(f"record {game}", stdin="\n".join([first_lines, *lines]))
    inuit(f"undo {game} --by Qqundoer")
    inuit(f"correct {game} --turn 1 'hack 1 a2 # Qqnote' --reason Qqwhy --by Qqmender")
    inuit(f"correct {game} 'scribe: Qqscribe' --reason Qqwhy")


@pytest.fixture
def tables(inuit):
    """The names at each table. The second has its slip, and the first a game under way."""
    children = [f"Qq{it * 3},Qqclass,Qqgroup" for it in "abcdef"]
    open_day(inuit, "cup", *children, "Qqremoved", "Qqabsent", more="--title Qqtitle")
    for step in (
        "remove cup Qqremoved --reason Qqreason --by Qqorganiser",
        "withdraw cup Qqabsent --reason Qqill",
        "amend cup 1 --name Qqformer --reason Qqtypo",
        "amend cup 1 --name Qqaaa --reason Qqtypo",
        "seat cup",
        "start cup --table 1",
        "result cup --table 2 3 2 1 --reason Qqremark",
    ):
        inuit(f"tournament {step}")
    plant_in_game(inuit, "cup-1-1", "start: a1 i9 a9")
    seated = inuit.json("tournament tables cup")["tables"]
    seated[0]["players"][0]["name"] = "Qqnew"
    inuit(f"tournament amend cup {seated[0]['players'][0]['entrant']} --name Qqnew --reason Qqtypo")
    return [{it["name"] for it in table["players"]} for table in seated]


def marks_given(client, game="cup-1-1"):
    """Every mark that any route gives a link, its live streams too."""
    said = ""
    for route in ROUTES:
        method, path = route.split()
        path = path[1:].format(
            game=game,
            record=game,
            tournament="cup",
            table=1,
            number=1,
            kind="slips",
            name="weather",
            write_id="a" * 16,
        )
        if path.endswith("/events"):
            if client.request("GET", f"{path}?after=1000000").status_code != 403:
                with client.watching(path) as messages:
                    for message in messages:
                        said += str(message)
                        if "event" in message:
                            break
        else:
            for query in ("", "?explain=1", "?group=x", "?turn=0", "?stepper=true"):
                said += client.request(
                    method, path + query, json={} if method == "POST" else None
                ).text
    return set(MARK.findall(said))


def test_each_role_gets_only_what_its_page_shows(tables):
    at_the_table = {*tables[0], *IN_THE_GAME, "Qqtitle"}
    with Server(os.environ["INUIT_DB"]) as server:
        link = server.organiser.link
        wall, watcher = link("watcher", tournament="cup"), link("watcher", game="cup-1-1")
        assert marks_given(wall) == at_the_table | tables[1]
        assert marks_given(link("watcher", tournament="cup", anonymous=True)) == set()
        assert marks_given(link("scribe", tournament="cup", place=1)) == at_the_table | {"Qqscribe"}
        assert marks_given(link("scribe", tournament="cup", place=2)) == {*tables[1], "Qqtitle"}
        assert marks_given(link("seat", game="cup-1-1")) == marks_given(watcher) == at_the_table
        scribe, said = link("scribe", tournament="cup", place=1), ""
        for route, body in [
            ("turns", {"line": "skip"}),
            ("corrections", {"line": "hack 0", "turn": 3, "reason": "x"}),
            ("notes", {"text": "x"}),
            ("undo", {}),
        ]:
            said += str(scribe.write("games/cup-1-1", route, **body))
        assert set(MARK.findall(said)) <= at_the_table
        fork = watcher.write("games/cup-1-1", "forks", turn=2)
        forker = type(watcher)(server.http, fork["link"]["key"])
        assert marks_given(forker, fork["position"]["id"]) == at_the_table
        with server.organiser.watching("tournaments/cup/events") as messages:
            assert any("Qqreason" in str(it) for it in messages)


def test_a_saved_lesson_holds_only_what_it_shows_and_keeps_its_head(inuit):
    plant_in_game(inuit, "g.jsonl", "players: Qqformer, Qqben\nstart: a1 i9")
    inuit("fork g.jsonl early.jsonl --turn 1")
    inuit("correct g.jsonl 'players: Qqada, Qqben' --reason Qqwhy")
    inuit("fork g.jsonl branch.jsonl --turn 1")
    inuit("record branch.jsonl", stdin="hack 0 # Qqtried\nundo\nhack 0 # Qqbranch")
    inuit("replay g.jsonl --html lesson.html --branch branch.jsonl --branch early.jsonl")
    held = set(MARK.findall(Path("lesson.html").read_text(encoding="utf-8")))
    assert held == {"Qqada", "Qqben", "Qqbranch", *IN_THE_GAME}
    assert inuit.json("audit lesson.html")["head"] == inuit.json("audit g.jsonl")["head"]
