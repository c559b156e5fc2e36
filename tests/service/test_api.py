import base64
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import schemathesis
from fastapi import APIRouter, FastAPI
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error

from inuit.app.routes import routes_of
from inuit.service.routing import add_route
from tests.serving import roster_of
from tests.stories import REPLAYS
from tools.generators.workbooks import Tab, xlsx

SHEET = "players: Ada, Ben\nstart: e5 f4"


@pytest.fixture
def head(organiser):
    return organiser.post("games", name="g", sheet=SHEET)["head"]


def test_the_service_and_the_command_line_share_a_game(organiser, head, inuit):
    organiser.post("games/g/turns", head=head, line="hack 1 d4")
    inuit("record g", stdin="hack 1 g3")
    shown = inuit.json("replay g")
    assert {key: organiser.get("games/g")[key] for key in shown} == shown
    assert organiser.get("games/g?turn=1")["open"] == ["d4"]


def test_a_stale_head_gets_409_and_a_retry_adds_nothing(organiser, head):
    first = organiser.post("games/g/turns", head=head, line="hack 1 d4 # once")
    assert organiser.post("games/g/turns", head=head, line="hack 1 d4 # once") == first
    for stale, line in [(head, "hack 1 d5"), (head, "hack 1 a1"), ("0" * 64, "skip")]:
        assert organiser.post("games/g/turns", 409, head=stale, line=line)["code"] == "head-moved"
    assert organiser.get("games/g") == first


def test_a_refusal_has_the_code_and_words_of_the_command_line(organiser, head, inuit):
    refused = organiser.post("games/g/turns", 422, head=head, line="hack 1 a1")
    assert (refused["code"], refused["turn"], refused["player"]) == ("not-adjacent", 1, "Ada")
    assert refused["message"] in inuit("record g", stdin="hack 1 a1", status=1).stderr
    assert (
        "nicht neben Ada"
        in organiser.post("games/g/turns?lang=de", 422, head=head, line="hack 1 a1")["message"]
    )


def test_what_is_legal_partway_through_a_line(organiser, head):
    legal = organiser.get("games/g/legal?line=choose%202%20hack%20d4")
    assert (legal["actions"]["fish"], legal["dots_left"], legal["may_end"]) == (["d4"], 1, True)
    assert organiser.get("games/g")["head"] == head


def test_corrections_notes_and_undo(organiser, head):
    for line in ("hack 1 d4", "skip"):
        organiser.write("games/g", "turns", line=line)
    organiser.write("games/g", "corrections", turn=1, line="hack 1 d5", reason="typo")
    organiser.write("games/g", "notes", turn=1, text="fine")
    organiser.write("games/g", "undo")
    assert organiser.get("records/g/export?format=sheet").endswith("1. Ada: hack 1 d5 # fine\n")
    assert [it["code"] for it in organiser.get("records/g/audit")["findings"]] == ["correction"] * 2


def test_import_export_and_paged_lists(organiser):
    for path in sorted(REPLAYS.glob("*.jsonl"))[:3]:
        organiser.request("POST", f"records?name={path.stem}", content=path.read_bytes())
        assert organiser.request("GET", f"records/{path.stem}/export").content == path.read_bytes()
    first = organiser.get("games?limit=2")
    rest = organiser.get(f"games?limit=2&offset={first['next']}")
    assert (len(first["items"]), len(rest["items"]), rest["next"]) == (2, 1, None)


def test_a_watcher_forks_and_plays_on_and_a_retry_finds_the_same_fork(organiser, head):
    head = organiser.write("games/g", "turns", line="hack 2 d4")["head"]
    watcher = organiser.link("watcher", game="g")
    one, again = (
        watcher.post("games/g/forks", head=head, turn=1, redo=True, play=True) for _ in range(2)
    )
    assert one["position"] == again["position"]
    seat, path = (
        type(organiser)(organiser.http, one["link"]["key"]),
        f"games/{one['position']['id']}",
    )
    seat.write(path, "actions", line="e6 d6")
    # The bot has answered by now, and may have frozen one of them.
    assert seat.get(f"{path}?turn=1")["open"] == ["d6", "e6"]
    assert organiser.get("games/g")["head"] == head


def test_a_seat_plays_only_its_own_turns_and_a_retry_adds_nothing(organiser):
    head = organiser.post(
        "plays", name="g", seats=[{"name": "Ada"}, {"name": "Ben"}, {"bot": "greedy"}]
    )["head"]
    ada, ben = (organiser.link("seat", game="g", place=seat) for seat in (0, 1))
    assert ben.post("games/g/actions", 403, head=head, line="a1")["code"] == "not-your-turn"
    head = ada.post("games/g/actions", head=head, line="a1")["head"]
    assert ben.post("games/g/actions", head=head, line="i9") == ben.post(
        "games/g/actions", head=head, line="i9"
    )
    assert organiser.get("records/g/audit")["ok"]


def test_rosters_are_combined_and_what_was_understood_comes_back(organiser):
    tabs = xlsx(
        *(Tab([["Name"], [child]], name) for name, child in [("3a", "Lina"), ("3b", "Emre")])
    )
    files = {"a.xlsx": tabs, "b.txt": "Jörg\nTotal: 1".encode("mac-roman")}
    roster = [
        {"name": name, "content": base64.b64encode(it).decode()} for name, it in files.items()
    ]
    shown = organiser.post(
        "tournaments", name="cup", roster=roster, sheet=["3b", "3a"], encoding="mac-roman"
    )
    assert [(it["name"], it["class"]) for it in shown["entrants"]] == [
        ("Emre", "3b"),
        ("Lina", "3a"),
        ("Jörg", None),
    ]
    assert [it["code"] for it in shown["rosters"][2]["left_out"]] == ["row-is-total"]
    assert organiser.post("tournaments", 422, name="x", roster=roster)["message"].endswith(
        "See a.xlsx."
    )
    one = organiser.post(
        "tournaments", name="one", roster=roster[:1], sheet=["3a"], columns=["name"]
    )
    assert [it["name"] for it in one["entrants"]] == ["Lina"]
    for gone in ({"roster": roster[0]["content"]}, {"sheet": "3a"}, {"columns": "name"}):
        assert organiser.post("tournaments", 422, name="x", **gone)["code"] == "bad-request"


def test_a_line_in_other_words_is_read_with_the_games_names(organiser):
    organiser.post("games", name="g", sheet="players: Ergebnis, Ben\nstart: c3 g7")
    assert organiser.write("games/g", "turns", line="Ergebnis: Axt 2 1 b2")["open"] == ["b2"]
    refused = organiser.write("games/g", "turns", 422, line="hakc 2+1 f6")
    assert refused["message"].endswith('Did you mean "hack 2+1 f6"?')


def test_a_tournaments_writes_name_their_head_too(organiser):
    head = organiser.post("tournaments", name="cup", roster=roster_of("A\nB\nC"))["head"]
    seated = organiser.post("tournaments/cup/rounds", head=head)
    assert organiser.post("tournaments/cup/rounds", head=head) == seated
    organiser.post("tournaments/cup/entrants", 409, head=head, name="Late")
    assert (
        organiser.write("tournaments/cup", "results", 422, table=1, points=[1])["code"]
        == "points-count"
    )
    organiser.write("tournaments/cup", "results", table=1, points=[3, 2, 1])
    moved = organiser.write(
        "tournaments/cup", "results", table=1, points=[2, 3, 1], reason="swapped", corrects=True
    )["moved"]
    assert [(it["from"], it["to"]) for it in moved] == [(2, 1), (1, 2)]


def test_an_erased_name_is_gone_from_a_running_service(organiser, head, inuit):
    organiser.get("games/g")
    inuit("erase Ada --yes")
    assert organiser.get("games/g")["next"] == "Player 1"


@pytest.fixture
def description(db, server):
    """Every route of the table, the private ones too."""
    organiser = server.organiser
    organiser.post("games", name="g", sheet=SHEET)
    organiser.post("tournaments", name="cup", roster=roster_of("A\nB\nC"))
    organiser.write("tournaments/cup", "rounds")
    app, router = FastAPI(), APIRouter()
    for route in routes_of():
        add_route(router, replace(route, is_private=False))
    app.include_router(router, prefix="/api/v1")
    described = schemathesis.openapi.from_dict(app.openapi())
    described.config.update(base_url=server.url)
    return described


@pytest.mark.slow
def test_no_generated_request_causes_a_server_error(description, server):
    """Half of the requests are pointed at records that exist, with their true heads."""
    organiser, called = server.organiser, set()
    for result in description.get_all_operations():
        operation = result.ok()
        if operation.method.upper() == "DELETE":
            continue
        kinds = [
            operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
        ]

        @settings(max_examples=12)
        @given(st.one_of(kinds), st.booleans())
        def check(case, aimed):
            for key, name, path in [
                ("game", "g", "games"),
                ("record", "g", "games"),
                ("tournament", "cup", "tournaments"),
            ]:
                if aimed and key in (case.path_parameters or {}):
                    case.path_parameters[key] = name
                    if isinstance(case.body, dict) and "head" in case.body:
                        case.body["head"] = organiser.get(f"{path}/{name}")["head"]
            response = case.call(headers=organiser.headers)
            called.add(response.status_code)
            case.validate_response(response, checks=[not_a_server_error])

        check()
    assert {200, 404, 422} <= called


def test_a_refused_line_of_actions_stores_none_of_them(organiser):
    rules = 'extends = "beginner"\n[dice]\nwhite = ["hack 3"]'
    made = [
        organiser.post("plays", name="g", seats=[{"name": "Ada"}, {}], rules_toml=rules)
        for _ in range(2)
    ]
    assert made[0] == made[1]
    head = organiser.write("games/g", "actions", line="a1")["head"]
    organiser.write("games/g", "actions", 422, line="b1 i9")
    assert organiser.get("games/g")["head"] == head


def test_tables_that_start_at_once_get_one_game_each(db, organiser):
    roster = roster_of(*(f"Child {n}" for n in range(32)))
    assert organiser.post("tournaments", name="cup", roster=roster) == organiser.post(
        "tournaments", name="cup", roster=roster
    )
    organiser.write("tournaments/cup", "rounds")
    with ThreadPoolExecutor(8) as pool:
        list(
            pool.map(
                lambda n: organiser.post(f"tournaments/cup/tables/{n // 2 + 1}/game"), range(16)
            )
        )
    assert len(organiser.get("games")["items"]) == 8


def test_a_name_that_another_kind_of_record_has_is_refused_as_that(organiser, head):
    organiser.post("tournaments", name="cup")
    assert organiser.post("tournaments", 422, name="g")["code"] == "not-a-tournament"
    assert organiser.post("plays", 422, name="cup", seats=[{}, {}])["code"] == "is-a-tournament"
