"""The routes that only the desk needs, and how the service is reached."""

import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from inuit.service import network
from inuit.service import server as serving
from tests.serving import Server, roster_of

CUP = "tournaments/cup"


@pytest.fixture
def cup(organiser):
    """Eight children at two tables."""
    names = "Zoltana Quirin Xaver Yvette Ada Ben Cleo Dara".replace(" ", "\n")
    organiser.post("tournaments", name="cup", roster=roster_of(names), seed=1)
    return organiser.write(CUP, "rounds")


def test_a_roster_that_cannot_be_read_yet_still_shows_its_columns(organiser):
    roster = roster_of("Name,Name2\nEva Berger,Lina Berger\nAli Yilmaz,Emre Yilmaz")
    doubt = organiser.post("rosters", roster=roster)
    assert (doubt["children"], "--" in doubt["problem"]) == ([], False)
    assert [it["heading"] for it in doubt["files"][0]["columns"]] == ["Name", "Name2"]
    opened = organiser.post(
        "tournaments", title="Cup 3/4", roster=roster, columns=["-,name"], leave_out=[1]
    )
    assert [it["name"] for it in opened["entrants"]] == ["Emre Yilmaz"]


def test_a_tie_break_that_is_named_twice_counts_once(organiser):
    opened = organiser.post(
        "tournaments",
        name="cup",
        roster=roster_of("Ada\nBen"),
        tie_breaks=["wins", "wins", "share"],
    )
    assert opened["settings"]["tie_breaks"] == ["wins", "share"]


def test_a_swap_that_is_sent_twice_swaps_once(organiser, cup):
    one, other = (it["players"][0]["entrant"] for it in cup["latest"]["tables"])
    answers = [
        organiser.post(f"{CUP}/rounds", head=cup["head"], swap=[one, other]) for _ in range(2)
    ]
    assert answers[0] == answers[1]
    assert answers[1]["latest"]["tables"][0]["players"][0]["entrant"] == other


def test_the_history_says_who_and_why_and_the_link_signs_too(organiser, cup):
    organiser.write(CUP, "presence", entrants=[1], presence="withdrawn", by="Kim", reason="ill")
    last = organiser.get(f"{CUP}/history")["changes"][-1]
    assert (last["by"], last["reason"]) == ("Kim (organiser, link 1)", "ill")
    assert "Zoltana" in last["what"]


def test_the_moments_of_a_day(organiser, cup):
    def after(route, **body):
        return organiser.write(CUP, route, **body)["moment"]

    assert after("unseatings") == "arriving"
    assert after("rounds") == "seating"
    game = organiser.post(f"{CUP}/tables/1/game")["latest"]["tables"][0]["game"]["id"]
    organiser.write(f"games/{game}", "turns", line="start: a1 i9 a9 i1")
    assert organiser.get(CUP)["moment"] == "seating"
    assert after("clock", minutes=20) == "playing"
    assert 1100 < organiser.get(CUP)["seconds_left"] <= 1200
    assert after("clock", minutes=None) == "seating"
    assert after("results", table=1, points=[1, 2, 3, 4]) == "playing"
    organiser.write(CUP, "end", 422)
    assert after("results", table=2, points=[1, 2, 3, 4]) == "between"
    assert after("end") == "finished"
    assert after("rounds", final=True) == "seating"
    assert after("results", table=1, points=[1, 2, 3, 4]) == "finished"


def test_no_minutes_take_the_clock_away(organiser, cup):
    assert organiser.write(CUP, "clock", minutes=20)["seconds_left"]
    assert organiser.write(CUP, "clock", minutes=0)["seconds_left"] is None
    organiser.write(CUP, "clock", 422, minutes=-1)


def test_an_erasure_takes_only_what_was_shown(organiser, cup):
    request = {"name": "Zoltana", "tournament": "cup"}
    shown = [it["mark"] for it in organiser.post("erasures", **request)["going"]]
    organiser.write(CUP, "presence", entrants=[2], presence="absent", reason="ran after Zoltana")
    assert organiser.request("POST", "erasures", json=request | {"shown": shown}).is_client_error
    assert organiser.get(CUP)["entrants"][0]["name"] == "Zoltana"
    shown = [it["mark"] for it in organiser.post("erasures", **request)["going"]]
    assert organiser.post("erasures", **request, shown=shown)["erased"]
    assert "Zoltana" not in str([organiser.get(CUP), organiser.get(f"{CUP}/history")])


@pytest.mark.parametrize(
    ("name", "going"),
    [
        ("Zoltana Kis", {"name: Zoltana Kis": ["cup", "free"]}),
        ("1", {"name: Zoltana Kis": ["cup"]}),
        ("Mia Kern (3)", {"name: Mia Kern": ["cup"]}),
        ("Quirin", {"name: Quirin": ["free"]}),
    ],
)
def test_in_the_whole_store_a_tournament_says_whose_a_number_is(organiser, name, going):
    roster = roster_of("Zoltana Kis", "Mia Kern", "Mia Kern")
    organiser.post("tournaments", name="cup", roster=roster)
    organiser.post("plays", name="free", seats=[{"name": "Zoltana Kis"}, {"name": "Quirin"}])
    plan = organiser.post("erasures", name=name, tournament="cup", everywhere=True)
    places = {}
    for item in plan["going"]:
        places.setdefault(item["text"], []).extend(item["places"])
    assert places == going
    offered = [it["places"] for it in plan["choices"]]
    assert offered == ([["free"]] if name == "1" else [])


@pytest.fixture
def two_days(organiser):
    for name, children in {
        "autumn": ["Ben", "Lea Roth", "Mia Kern", "Mia Kern"],
        "cup": ["Ben Roth", "Lea Roth", "Mia Kern", "Mia Kern"],
    }.items():
        organiser.post("tournaments", name=name, roster=roster_of(*children))
    return {"tournament": "cup", "everywhere": True}


def test_in_the_whole_store_a_name_as_typed_goes_before_a_part_of_one(organiser, two_days):
    plan = organiser.post("erasures", name="Ben", **two_days)
    assert [(it["text"], it["places"]) for it in plan["going"]] == [("name: Ben", ["autumn"])]


def test_in_the_whole_store_a_tournament_does_not_choose_among_namesakes(
    inuit, organiser, two_days
):
    inuit("tournament match cup 2 autumn -")
    assert organiser.post("erasures", 422, name="Lea Roth", **two_days)["code"] == "which-child"


@pytest.mark.parametrize("name", ["4", "Mia Kern (4)"])
def test_in_the_whole_store_a_repeated_number_takes_no_other_days_child(organiser, two_days, name):
    shown = [it["mark"] for it in organiser.post("erasures", name=name, **two_days)["going"]]
    assert organiser.post("erasures", name=name, **two_days, shown=shown)["erased"]
    assert organiser.post("erasures", name=name, **two_days)["going"] == []


def test_a_dry_run_erases_nothing_even_of_what_was_shown(organiser, cup):
    plan = organiser.post("erasures", name="Zoltana", dry_run=True)
    shown = [it["mark"] for it in plan["going"]]
    assert organiser.post("erasures", name="Zoltana", shown=shown, dry_run=True) == plan
    assert organiser.get(CUP)["entrants"][0]["name"] == "Zoltana"


def test_the_desks_backup_restores_and_holds_no_secret_of_dice(organiser, cup, inuit):
    organiser.post("plays", name="g", seats=[{"name": "Ada"}, {"bot": "random"}])
    with closing(sqlite3.connect(os.environ["INUIT_DB"])) as store:
        (secret,) = store.execute("SELECT secret FROM secrets").fetchone()
    Path("saved.db").write_bytes(content := organiser.request("GET", "backup").content)
    assert secret.encode() not in content
    inuit("db restore saved.db --yes --db other.db")
    assert inuit.json("audit cup --db other.db")["head"] == cup["head"]
    assert "fork it" in inuit("play g --db other.db", stdin="a1", status=2).output


def test_a_tables_link_reads_what_the_manual_says(organiser, cup):
    games = [organiser.post(f"{CUP}/tables/{it}/game")["latest"]["tables"][it - 1] for it in (1, 2)]
    scribe = organiser.link("scribe", tournament="cup", place=1)
    seen = scribe.get(CUP)
    assert seen["entrants"] == []
    assert [it["game"]["id"] for it in seen["latest"]["tables"]] == [games[0]["game"]["id"]]
    scribe.get(f"games/{games[1]['game']['id']}", 403)


def adapters(*addresses):
    ips = [SimpleNamespace(ip=it, is_IPv4=":" not in it) for it in addresses]
    return lambda: [SimpleNamespace(ips=ips)]


@pytest.mark.parametrize(("usual", "first"), [("10.8.0.2", "10.8.0.2"), (None, "192.168.0.7")])
def test_the_likeliest_address_comes_first(monkeypatch, usual, first):
    found = adapters("127.0.0.1", "169.254.1.1", "fe80::1", "10.8.0.2", "192.168.0.7")
    monkeypatch.setattr("ifaddr.get_adapters", found)
    monkeypatch.setattr(network, "default_route_address", lambda: usual)
    assert (network.own_addresses()[0], len(network.own_addresses())) == (first, 2)


def test_one_flag_serves_the_network_and_puts_its_address_in_links(inuit, monkeypatch):
    listened, opened = [], []
    monkeypatch.setenv("INUIT_URL", "")
    monkeypatch.setattr(network, "own_addresses", lambda: ["192.168.0.7", "10.8.0.2"])
    monkeypatch.setattr("inuit.cli.serve.free_port", lambda _host, port: port)
    monkeypatch.setattr(serving, "run", lambda host, *rest: (listened.append(host), rest[-1]()))
    monkeypatch.setattr("webbrowser.open", lambda url: not opened.append(url))
    said = inuit("serve --network --open").stdout
    assert (listened, os.environ["INUIT_URL"]) == (["0.0.0.0"], "http://192.168.0.7:8000")
    assert "http://192.168.0.7:8000/organiser#key=" in said
    assert "http://10.8.0.2:8000" in said
    assert opened[0].startswith("http://127.0.0.1:8000/organiser#key=")
    monkeypatch.setenv("INUIT_URL", "")
    monkeypatch.setattr(network, "own_addresses", list)
    assert "network" in inuit("serve --network", status=2).output


def test_open_hands_a_working_link_to_the_browser_and_the_desk_learns_that_it_is_local(tmp_path):
    browser, noted = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {noted}.new; mv {noted}.new {noted}')
    browser.chmod(0o755)
    env = os.environ | {"BROWSER": str(browser)}
    with Server(os.environ["INUIT_DB"], "--open", env=env) as running:
        assert running.organiser.get("address")["is_local"]
        deadline = time.monotonic() + 30
        while not noted.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert noted.read_text().strip() == running.link


def test_a_command_takes_an_entrant_by_name_and_only_its_own_keys(organiser):
    organiser.post("tournaments", name="cup", roster=roster_of("Ada", "Ben"))
    pinned = organiser.write("tournaments/cup", "pins", entrant="ben", table=2)
    assert [it["pin"] for it in pinned["entrants"]] == [None, 2]
    said = organiser.write("tournaments/cup", "pins", 422, entrant=None, table=2)["message"]
    assert "body.entrant is wrong" in said
    refused = organiser.write("tournaments/cup", "entrants", 422, name="Cem", school_class="3a")
    assert refused["code"] == "bad-request"


def test_printed_standings_say_when_they_include_the_final(organiser, cup):
    for table in (1, 2):
        organiser.write(CUP, "results", table=table, points=[4, 3, 2, 1])
    organiser.write(CUP, "rounds", final=True)
    organiser.write(CUP, "results", table=1, points=[4, 3, 2, 1])
    assert "Standings after the final" in organiser.get(f"{CUP}/printouts/standings")
    assert "Standings after round 1" in organiser.get(f"{CUP}/printouts/standings?round=1")


def test_german_has_its_own_words_for_an_erased_child_and_a_link(organiser, cup):
    shown = [it["mark"] for it in organiser.post("erasures", name="Zoltana")["going"]]
    organiser.post("erasures", name="Zoltana", shown=shown)
    organiser.write(CUP, "entrants", entrant=2, name="Quirina", reason="typo", by="Kim")
    labels = [organiser.get(f"{CUP}?lang={it}")["entrants"][0]["label"] for it in ("en", "de")]
    assert labels == ["Entrant 1", "Nummer 1"]
    *earlier, last = organiser.get(f"{CUP}/history?lang=de")["changes"]
    assert "Entrant" not in str(earlier)
    assert last["by"] == "Kim (Turnierleitung, Link 1)"
    assert "organiser" not in str(organiser.get("records/cup/audit?lang=de")["findings"])
