import itertools
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from inuit.app import links
from inuit.service import gate, live
from inuit.service.application import ROUTERS
from tests.serving import Client, Server, roster_of

# Who may call each route, besides the organiser: s = scribe, p = seat, w = watcher.
ROUTES = {
    "GET /health": "spw and no link",
    "GET /me": "spw",
    "GET /games": "",
    "POST /games": "",
    "POST /plays": "",
    "GET /games/{game}": "spw",
    "GET /games/{game}/legal": "spw",
    "GET /games/{game}/entries": "spw",
    "GET /games/{game}/dice": "spw",
    "GET /games/{game}/frames": "spw",
    "GET /games/{game}/board": "spw",
    "GET /games/{game}/events": "spw",
    "POST /games/{game}/forks": "spw",
    "POST /games/{game}/turns": "s",
    "POST /games/{game}/undo": "s",
    "POST /games/{game}/writes": "s",
    "POST /games/{game}/corrections": "s",
    "POST /games/{game}/notes": "s",
    "POST /games/{game}/actions": "p",
    "POST /games/{game}/rematches": "p",
    "POST /records": "",
    "GET /records/{record}/audit": "",
    "GET /records/{record}/export": "",
    "POST /rosters": "",
    "GET /rulesets": "",
    "POST /rulesets": "",
    "POST /rulesets/removals": "",
    "POST /rulesets/box": "",
    "POST /rulesets/checks": "",
    "POST /rulesets/ice-paper": "",
    "POST /rulesets/score-sheet": "",
    "POST /rulesets/board": "",
    "POST /erasures": "",
    "GET /changes": "",
    "GET /changes/events": "",
    "GET /backup": "",
    "GET /address": "",
    "GET /links": "",
    "POST /links": "",
    "DELETE /links/{number}": "",
    "GET /tournaments": "",
    "POST /tournaments": "",
    "GET /tournaments/{tournament}": "sw",
    "GET /tournaments/{tournament}/events": "sw",
    "GET /tournaments/{tournament}/rounds/{number}": "sw",
    "GET /tournaments/{tournament}/standings": "w",
    "GET /tournaments/{tournament}/scenes": "w",
    "GET /tournaments/{tournament}/printouts/{kind}": "",
    "POST /tournaments/{tournament}/cards": "",
    "GET /tournaments/{tournament}/rounds/{number}/tables/{table}/sheet": "",
    "POST /tournaments/{tournament}/rounds/{number}/tables/{table}/sheet": "",
    "POST /tournaments/{tournament}/rounds/{number}/tables/{table}/sheet/checks": "",
    "POST /tournaments/{tournament}/entrants": "",
    "POST /tournaments/{tournament}/presence": "",
    "POST /tournaments/{tournament}/pins": "",
    "POST /tournaments/{tournament}/rounds": "",
    "POST /tournaments/{tournament}/results": "",
    "POST /tournaments/{tournament}/settings": "",
    "POST /tournaments/{tournament}/removals": "",
    "POST /tournaments/{tournament}/unseatings": "",
    "POST /tournaments/{tournament}/moves": "",
    "POST /tournaments/{tournament}/clock": "",
    "POST /tournaments/{tournament}/end": "",
    "POST /tournaments/{tournament}/verdicts": "",
    "POST /tournaments/{tournament}/clearings": "",
    "GET /tournaments/{tournament}/history": "",
    "GET /tournaments/{tournament}/writes/{write_id}": "",
    "POST /tournaments/{tournament}/tables/{table}/game": "s",
    "POST /tournaments/{tournament}/matches": "",
    "GET /season": "",
    "GET /season/printout": "",
    "POST /season/children": "",
    "GET /statistics": "",
    "GET /worksheet": "",
    "GET /statistics/page": "",
    "GET /tables": "",
    "GET /site": "",
    "GET /site/preview": "",
    "GET /study/lessons": "",
    "GET /study/lessons/{name}": "",
    "GET /study/games/{game}": "",
    "GET /study/file": "",
    "POST /study/openings": "",
    "POST /study/sheets": "",
    "POST /study/views": "",
    "POST /study/audits": "",
    "POST /study/notes": "",
    "POST /study/marks": "",
    "POST /study/questions": "",
    "POST /study/titles": "",
    "POST /study/hidings": "",
    "POST /study/branches": "",
    "POST /study/positions": "",
    "POST /study/moves": "",
    "POST /study/bots": "",
    "POST /study/removals": "",
    "POST /study/reviews": "",
    "POST /study/chances": "",
    "POST /study/pages": "",
    "POST /study/pictures": "",
    "POST /study/records": "",
    "POST /study/worksheets": "",
}
NAMES = ["Zoltana", "Quirin", "Xaver", "Yvette"]


def open_cup(organiser, name):
    roster = roster_of(*NAMES)
    organiser.post("tournaments", name=name, title="Zoltana's cup", roster=roster)
    organiser.write(f"tournaments/{name}", "rounds")
    return organiser.post(f"tournaments/{name}/tables/1/game")["latest"]["tables"][0]["game"]["id"]


def call(client, route, organiser, game, cup):
    """Call a route with a well-formed request. A stream is asked for from beyond its end."""
    method, path = route.split()
    number = 999 if method == "DELETE" else 1
    path = path.format(
        game=game,
        record=game,
        tournament=cup,
        table=1,
        number=number,
        kind="slips",
        name="weather",
        write_id="a" * 16,
    )
    body = {"head": organiser.get(f"games/{game}")["head"]} | {
        "turns": {"line": "start: a1 a1 a1 a1"},
        "writes": {"op": "retract", "write_id": "a" * 16},
        "actions": {"line": "a1"},
        "forks": {"turn": 0},
        "notes": {"text": "fine"},
        "corrections": {"line": "title: x", "reason": "x"},
    }.get(path.rpartition("/")[2], {})
    beyond = {"after": 10**6} if path.endswith("/events") else None
    return client.request(method, path[1:], params=beyond, json=body if method == "POST" else None)


def test_the_table_of_routes_is_complete(organiser):
    described = organiser.http.get("/openapi.json").json()["paths"]
    served = {
        f"{method} {route.path}"
        for router in ROUTERS
        for route in router.routes
        for method in route.methods
    }
    public = {
        f"{method.upper()} {path.removeprefix('/api/v1')}"
        for path, methods in described.items()
        for method in methods
    }
    assert public <= served == set(ROUTES)
    assert {it.split("/")[-1] for it in served - public if "/study/" not in it} == {
        *("legal", "entries", "dice", "frames", "board", "scenes", "rosters", "box", "checks"),
        *("ice-paper", "address", "page", "preview", "cards", "{kind}", "children", "printout"),
        *("writes", "{write_id}", "rematches", "sheet", "score-sheet", "worksheet"),
    }
    assert [it for it in public if "/study/" in it] == []


@pytest.fixture
def any_number_of_strangers(monkeypatch):
    monkeypatch.setattr(gate, "WITHOUT_A_LINK", gate.WITH_A_LINK)


def test_every_route_with_every_role(any_number_of_strangers, organiser):
    game, other = open_cup(organiser, "cup"), open_cup(organiser, "other")
    roles = {
        "s": organiser.link("scribe", tournament="cup", place=1),
        "p": organiser.link("seat", game=game),
        "w": organiser.link("watcher", tournament="cup"),
    }
    for route, allowed in ROUTES.items():
        assert call(organiser, route, organiser, game, "cup").status_code not in (401, 403, 500), (
            route
        )
        for key in (None, "guess"):
            status = call(Client(organiser.http, key), route, organiser, game, "cup").status_code
            assert status == (200 if "no link" in allowed else 401), route
        for letter, client in roles.items():
            status = call(client, route, organiser, game, "cup").status_code
            assert (status == 403) == (letter not in allowed.split(" ")[0]), (route, letter, status)
            if "{" in route:
                assert call(client, route, organiser, other, "other").status_code == 403, (
                    route,
                    letter,
                )


def test_a_scribes_link_covers_one_table_and_an_earlier_game_until_it_counts(organiser):
    game = open_cup(organiser, "cup")
    organiser.link("scribe", tournament="cup", place=2).post("tournaments/cup/tables/1/game", 403)
    organiser.link("scribe", tournament="cup", place=2).get(f"games/{game}", 403)
    scribe = organiser.link("scribe", tournament="cup", place=1)
    scribe.get(f"games/{game}")
    organiser.write("tournaments/cup", "results", table=1, points=[1, 2, 3, 4])
    organiser.write("tournaments/cup", "rounds")
    organiser.link("scribe", tournament="cup", place=2).get(f"games/{game}", 403)
    for line in ("start: a1 i9 a9 i1", "stop: time"):
        head = scribe.write(f"games/{game}", "turns", line=line)["head"]
    result = {"head": head, "line": "result: 0 0 0 0"}
    assert scribe.post(f"games/{game}/turns", **result) == scribe.post(
        f"games/{game}/turns", **result
    )
    for route, body in [("undo", {}), ("corrections", {"line": "stop: x", "reason": "x"})]:
        assert scribe.write(f"games/{game}", route, 403, **body)["code"] == "round-closed"
    assert scribe.post(f"games/{game}/undo", 409, head=head)["code"] == "head-moved"


def test_a_link_that_hides_names_gets_them_by_no_route(organiser):
    game = open_cup(organiser, "cup")
    for line in ("start: a1 i9 a9 i1", "hack 1 e5 ! Quirin said so # by Xaver"):
        organiser.write(f"games/{game}", "turns", line=line)
    clients = [
        organiser.link(role, anonymous=True, **scope)
        for role, scope in (("watcher", {"tournament": "cup"}), ("scribe", {"game": game}))
    ]
    said = [
        call(client, route, organiser, game, "cup").text
        for client, route in itertools.product(clients, ROUTES)
    ]
    said += [
        str(clients[1].write(f"games/{game}", "turns", 422, line=line))
        for line in ("hack 1 e6", "Eve: skip")
    ]
    assert "Green" in said[-1]
    clients[1].write(f"games/{game}", "turns", 422, line="leave: Quirin")
    clients[1].write(f"games/{game}", "turns", line="leave: Red")
    assert {it["name"] for it in organiser.get(f"games/{game}")["players"]} == set(NAMES)
    assert not [name for name in NAMES if name in "".join(said)]


def test_an_unrevealed_secret_leaves_by_no_route(organiser, tmp_path):
    open_cup(organiser, "cup")
    game = organiser.post("plays", name="g", seats=[{"name": "Ada"}, {"bot": "greedy"}])["id"]
    said = "".join(call(organiser, route, organiser, game, "cup").text for route in ROUTES)
    with closing(sqlite3.connect(tmp_path / "store/inuit.db")) as store:
        (secret,) = store.execute("SELECT secret FROM secrets").fetchone()
    assert "dice_rolled" in said
    assert secret not in said


def test_keys_are_stored_only_as_digests_and_can_be_revoked(organiser, inuit, tmp_path):
    organiser.post("games", name="g", sheet="players: Ada, Ben")
    made = [organiser.post("links", role="watcher", game="g") for _ in range(2)]
    assert made[0]["url"].endswith(f"/watch#key={made[0]['key']}")
    assert not any(
        made[0]["key"].encode() in path.read_bytes() for path in (tmp_path / "store").iterdir()
    )
    organiser.request("DELETE", f"links/{made[0]['number']}")
    inuit(f"links --revoke {made[1]['number']}")
    for link in made:
        Client(organiser.http, link["key"]).get("games/g", 401)


@pytest.mark.parametrize(
    "headers", [{"origin": "http://elsewhere.invalid"}, {"sec-fetch-site": "cross-site"}]
)
def test_a_cross_site_write_is_refused(organiser, headers):
    response = organiser.request(
        "POST", "games", json={"name": "g", "sheet": "players: A, B"}, headers=headers
    )
    assert (response.status_code, response.json()["code"]) == (403, "cross-site")
    assert organiser.get("games")["items"] == []


def test_pages_come_under_a_strict_policy(organiser):
    headers = organiser.http.get("/scribe").headers
    assert "default-src 'none'; script-src 'self';" in headers["content-security-policy"]
    assert headers["referrer-policy"] == "no-referrer"


def test_the_service_opens_no_path_that_a_client_names(organiser, sample, tmp_path):
    (tmp_path / "house.toml").write_text('extends = "beginner"')
    assert (
        organiser.post("games", 422, name="g", sheet="players: A, B\nrules: house.toml")["code"]
        == "no-such-rules"
    )
    assert (
        organiser.post("games", 422, name="new.jsonl", sheet="players: A, B")["code"]
        == "bad-store-name"
    )
    organiser.get("games/game.jsonl", 404)
    organiser.post("games", name="g", sheet="players: A, B")
    organiser.write("games/g", "corrections", 422, line="rules: house.toml", reason="x")


def test_a_large_body_is_refused_whatever_length_it_claims(organiser):
    organiser.post("games", name="g", sheet="players: A, B")
    scribe = organiser.link("scribe", game="g")
    for content in (b"x" * (gate.LARGEST_BODY + 1), iter([b"x" * gate.LARGEST_BODY] * 2)):
        assert scribe.request("POST", "games/g/turns", content=content).status_code == 413


def test_guessing_keys_is_slowed_and_does_not_shut_out_those_with_one(organiser):
    guesser = Client(organiser.http, "guess")
    assert any(guesser.request("GET", "me").status_code == 429 for _ in range(2000))
    organiser.get("me")


def test_open_streams_have_a_limit(organiser, monkeypatch):
    organiser.post("games", name="g", sheet="players: A, B")
    monkeypatch.setattr(live, "MOST_STREAMS", 0)
    assert organiser.get("games/g/events", 429)["code"] == "too-many-streams"


def test_a_link_made_by_forking_ends_with_the_one_that_made_it(organiser):
    head = organiser.post("games", name="g", sheet="players: A, B\nstart: a1 i9")["head"]
    link = organiser.post("links", role="watcher", game="g")
    forked = Client(organiser.http, link["key"]).post("games/g/forks", head=head, turn=0)
    own = Client(organiser.http, forked["link"]["key"])
    own.get(f"games/{forked['position']['id']}")
    organiser.request("DELETE", f"links/{link['number']}")
    own.get("me", 401)


@pytest.mark.parametrize("line", ["undo", "undo:", "stop: I am losing"])
def test_one_seat_cannot_undo_or_stop_for_everyone(organiser, line):
    organiser.post("plays", name="g", seats=[{"name": "Ada"}, {"name": "Ben"}])
    organiser.link("seat", game="g", place=0).write("games/g", "actions", 403, line=line)


def test_a_seat_undoes_its_own_turn_until_another_person_has_played(organiser):
    organiser.post("plays", name="g", seats=[{"name": "Ada"}, {"name": "Ben"}], seed=1)
    ada, ben = (organiser.link("seat", game="g", place=seat) for seat in (0, 1))
    ada.write("games/g", "actions", line="a1")
    before = ben.write("games/g", "actions", line="i9")

    def act(seat):
        verb, holes = next(iter(seat.get("games/g")["legal"]["actions"].items()))
        return seat.write("games/g", "actions", line=f"{verb} {holes[0]}")

    assert (before["may_undo"], act(ada)["may_undo"]) == (None, 0)
    ben.write("games/g", "actions", 403, line="undo")
    assert ada.write("games/g", "actions", line="undo")["legal"] == before["legal"]
    while act(ada)["next"] == "Ada":
        pass
    act(ben)
    ada.write("games/g", "actions", 403, line="undo")


def test_a_hidden_ruling_reads_hidden_and_an_erased_one_erased(organiser, inuit):
    sheet = "players: Ada, Ben\nstart: a1 i9\nhack 1 e5 ! long arms\nhack 1 e6 ! Ben was tired"
    organiser.post("games", name="g", sheet=sheet)
    inuit("erase Ben --yes")
    entries = organiser.link("watcher", game="g", anonymous=True).get("games/g/entries")["entries"]
    assert [it["remarks"] for it in entries[1:]] == [["Ruling: hidden"], ["Ruling: (erased)"]]


def test_a_signature_keeps_as_much_of_a_long_name_as_fits():
    link = links.Link("organiser", number=12)
    assert link.signature("x" * 50) == f"{'x' * 50} (organiser, link 12)"
    assert len(link.signature("x" * 80)) == 80


def test_every_start_prints_the_same_link_until_it_is_revoked(inuit, db):
    def printed_key():
        with Server(db) as server:
            assert server.organiser.get("me")["role"] == "organiser"
            return server.organiser.key

    first = printed_key()
    assert (printed_key(), len(inuit.json_lines("links"))) == (first, 1)
    (file,) = Path(os.environ["XDG_DATA_HOME"]).glob("inuit/keys/*")
    assert (file.read_text(), file.stat().st_mode & 0o777) == (first, 0o600)
    inuit("db backup backup.db")
    assert first.encode() not in Path("backup.db").read_bytes()
    inuit("links --revoke 1")
    assert printed_key() != first
    assert [it["number"] for it in inuit.json_lines("links")] == [2]
