"""No request goes on for ever, and none for a watcher or a seat keeps a scribe waiting."""

import asyncio
import contextlib
import os
import select
import signal
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial

import pytest

from inuit.app import links
from inuit.base import budget
from inuit.features.links import routes
from inuit.service import gate, lanes, live
from tests.serving import Client, Server
from tests.stories import inline

NO_CHOICE = inline('extends = "kayanak-1998"\n[dice]\nwhite = ["fish 1"]\nblue = []')
SHEET = "players: Ada, Ben\nstart: a1 i9"


def forked(client, game, **options):
    made = client.write(f"games/{game}", "forks", turn=0, **options)
    return Client(client.http, made["link"]["key"]), made["position"]


def watcher_with_an_endless_game(organiser):
    organiser.post("games", name="g", sheet=SHEET)
    own, position = forked(organiser.link("watcher", game="g"), "g")
    own.write(f"games/{position['id']}", "corrections", line=NO_CHOICE, reason="x")
    return own, position["id"]


def test_a_game_in_which_nobody_ever_has_a_choice_is_stopped(organiser, monkeypatch):
    monkeypatch.setitem(lanes.SECONDS, "guest", 600)
    _, position = forked(*watcher_with_an_endless_game(organiser), play=True)
    assert (position["end"], position["turn"]) == ("stopped", 200)


def test_the_command_line_does_not_play_it_for_ever_either(inuit):
    inuit.record("g.jsonl", NO_CHOICE, "start: a1 i9")
    inuit("fork g.jsonl f.jsonl --turn 0")
    assert inuit.json("play f.jsonl --player Ada", stdin="")["end"] == "stopped"
    assert inuit.json("audit f.jsonl")["ok"]


def test_play_that_uses_up_its_time_stops_between_two_turns_and_goes_on(organiser, monkeypatch):
    monkeypatch.setattr(budget.Budget, "is_running_low", True)
    seat, position = forked(*watcher_with_an_endless_game(organiser), play=True)
    assert (position["turn"], position["roll"]) == (1, None)
    assert seat.write(f"games/{position['id']}", "actions", line="")["turn"] == 2


def endless(*_, **__):
    while True:
        budget.checkpoint()


@pytest.mark.parametrize("role", ["watcher", "scribe", "organiser"])
def test_each_role_has_a_budget(organiser, monkeypatch, role):
    organiser.post("games", name="g", sheet=SHEET)
    client = organiser if role == "organiser" else organiser.link(role, game="g")
    monkeypatch.setitem(lanes.SECONDS, "guest" if role == "watcher" else role, 0.05)
    monkeypatch.setattr("inuit.features.recording.routes.frames_view", endless)
    assert client.get("games/g/frames", 422)["code"] == "too-much-work"


@pytest.mark.parametrize(
    ("function", "path", "body"),
    [
        ("stages_of", "records/g/audit", None),
        ("frames_of", "games/g/frames", None),
        ("render", "games/g/board", None),
        ("advance", "games/g/actions", {"line": "a1"}),
        ("play_out", "games/g/actions", {"line": "a1"}),
        ("_fork", "games/g/forks", {"turn": 0}),
        ("_edit", "games/g/corrections", {"line": "title: x", "reason": "x"}),
        ("_neighbours", "games/g/corrections", {"line": NO_CHOICE, "reason": "x"}),
    ],
)
def test_a_spent_budget_ends_the_request_in_each_of_these(
    organiser, monkeypatch, function, path, body
):
    seats = [{"bot": "search"}, {"name": "Ada"}]
    head = organiser.post("plays", name="g", seats=seats, seed=3)["head"]

    def spent(_):
        if sys._getframe(2).f_code.co_name == function:
            raise budget.OverBudget

    monkeypatch.setattr(budget.Budget, "check", spent)
    said = organiser.post(path, 422, head=head, **body) if body else organiser.get(path, 422)
    assert said["code"] == "too-much-work"


def test_a_fork_cannot_be_given_a_board_on_which_every_hole_touches_every_other(organiser):
    own, game = watcher_with_an_endless_game(organiser)
    names = ["a1", "i9", *(f"h{n}" for n in range(98))]
    holes = ",".join(f'{{name="{it}",floe={n},x={n},y=0}}' for n, it in enumerate(names))
    rules = inline(f'extends = "beginner"\n[board]\ndistance = 1000\nholes = [{holes}]')
    said = own.write(f"games/{game}", "corrections", 422, line=rules, reason="x")
    assert said["code"] == "too-many-links"


@pytest.fixture
def stuck(monkeypatch):
    """Every fork waits until the test is over. This counts those that have begun."""
    over, begun, fork = threading.Event(), threading.Semaphore(0), routes.fork_with_link

    def slowly(*arguments):
        begun.release()
        over.wait(60)
        return fork(*arguments)

    monkeypatch.setattr(routes, "fork_with_link", slowly)
    with ThreadPoolExecutor(64) as pool:
        try:
            yield pool, begun, over
        finally:
            over.set()


def test_a_scribe_is_served_while_sixty_forks_are_stuck(organiser, stuck):
    (pool, begun, over), head = stuck, organiser.post("games", name="g", sheet=SHEET)["head"]
    scribe = organiser.link("scribe", game="g")
    callers = [scribe, *(organiser.link("watcher", game="g") for _ in range(5))] * 10
    forks = [pool.submit(it.post, "games/g/forks", head=head, turn=0) for it in callers]
    assert all(begun.acquire(timeout=30) for _ in range(2))
    assert scribe.write("games/g", "turns", line="skip")["turn"] == 1
    assert callers[1].get("games/g")["turn"] == 1
    assert not begun.acquire(timeout=0.2), "a third fork took a thread"
    over.set()
    assert len({it.result()["position"]["id"] for it in forks}) == 6


def test_a_request_that_waits_does_not_outlive_its_link_or_wait_for_ever(
    organiser, stuck, monkeypatch
):
    (pool, begun, over), head = stuck, organiser.post("games", name="g", sheet=SHEET)["head"]
    link = organiser.post("links", role="watcher", game="g")
    fork = Client(organiser.http, link["key"]).request, "POST", "games/g/forks"
    first = pool.submit(*fork, json={"head": head, "turn": 0})
    assert begun.acquire(timeout=30)
    with monkeypatch.context() as impatient:
        impatient.setattr(lanes, "LONGEST_WAIT", 0.05)
        assert pool.submit(*fork, json={"head": head, "turn": 0}).result().status_code == 503
    second = pool.submit(*fork, json={"head": head, "turn": 0})
    assert not wait([second], timeout=0.3).done
    organiser.request("DELETE", f"links/{link['number']}")
    over.set()
    assert (first.result().status_code, second.result().status_code) == (200, 401)


def test_the_service_stops_cleanly_amid_41_such_requests(server):
    own, game = watcher_with_an_endless_game(server.organiser)
    body = {"head": own.get(f"games/{game}")["head"], "turn": 0, "play": True}

    def fork(mark):
        with contextlib.suppress(Exception):
            return own.request(
                "POST", f"games/{game}/forks", json=body | {"mark": str(mark)}
            ).status_code

    with ThreadPoolExecutor(41) as pool:
        forks = [pool.submit(fork, mark) for mark in range(41)]
        wait(forks, return_when="FIRST_COMPLETED")
        assert (
            server.organiser.link("scribe", game="g").write("games/g", "turns", line="skip")["turn"]
            == 1
        )
        printed = server.stop(signal.SIGINT)
    assert "timeout graceful shutdown exceeded" not in printed
    assert "Traceback" not in printed
    assert 503 in {it.result() for it in forks}


def test_a_fork_that_a_link_made_has_a_limit(organiser, monkeypatch):
    organiser.post("games", name="g", sheet=SHEET)
    watcher = organiser.link("watcher", game="g")
    own, position = forked(watcher, "g")
    monkeypatch.setattr(links, "LARGEST_FORK", 100)
    assert own.write(f"games/{position['id']}", "notes", 422, text="x")["code"] == "fork-too-large"
    assert watcher.write("games/g", "forks", 422, turn=0, mark="b")["code"] == "fork-too-large"
    forked(organiser, "g")


def test_a_stream_whose_message_is_over_budget_ends_and_holds_up_nobody(organiser, monkeypatch):
    organiser.post("games", name="g", sheet=SHEET)
    monkeypatch.setitem(lanes.SECONDS, "guest", 0.2)
    on_the_loop = []
    monkeypatch.setattr(
        live, "frames_view", lambda *_: endless(on_the_loop.append(lanes.is_event_loop()))
    )
    assert organiser.link("watcher", game="g").get("games/g/events") == "retry: 1000\n\n"
    assert on_the_loop == [False]


def streaming(server, key):
    """A connection with a live stream, and the status with which it was answered."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    connection.sendall(
        f"GET /api/v1/games/g/events HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {key}\r\n\r\n".encode()
    )
    return connection, int(connection.recv(4096).split()[1])


@pytest.mark.parametrize(("hard", "served"), [(256, 96), (4096, 260)])
def test_260_streams_do_not_stop_a_service_that_starts_with_256_open_files(hard, served):
    resource = pytest.importorskip("resource")

    def as_on_macos():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))

    with (
        Server(os.environ["INUIT_DB"], preexec_fn=as_on_macos) as server,
        contextlib.ExitStack() as stack,
    ):
        server.organiser.post("games", name="g", sheet=SHEET)
        keys = [server.organiser.link("watcher", game="g").key for _ in range(4)]
        scribe = server.organiser.link("scribe", game="g")
        statuses = []
        for key in keys * 65:
            connection, status = streaming(server, key)
            stack.enter_context(connection)
            statuses.append(status)
        for _ in range(150):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert (statuses.count(200), statuses.count(429)) == (served, 260 - served)
        connection, status = streaming(server, scribe.key)
        stack.enter_context(connection)
        server.http.close()
        scribe.http = server.http = type(server.http)(
            base_url=server.url, timeout=30, trust_env=False
        )
        assert (status, scribe.write("games/g", "turns", line="skip")["turn"]) == (200, 1)


def test_half_sent_requests_of_one_link_leave_room_for_a_scribe():
    resource = pytest.importorskip("resource")
    limited = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (256, 256))
    with (
        Server(os.environ["INUIT_DB"], preexec_fn=limited) as server,
        contextlib.ExitStack() as stack,
    ):
        server.organiser.post("games", name="g", sheet=SHEET)
        watcher, scribe = (server.organiser.link(it, game="g").key for it in ("watcher", "scribe"))
        for _ in range(200):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            headers = f"Host: x\r\nAuthorization: Bearer {watcher}\r\nContent-Length: 99"
            connection.sendall(
                f"POST /api/v1/games/g/forks HTTP/1.1\r\n{headers}\r\n\r\n{{".encode()
            )
            select.select([connection], [], [], 0.05)
        connection, status = streaming(server, scribe)
        stack.enter_context(connection)
        assert status == 200
        assert "Traceback" not in server.stop(signal.SIGINT)


def test_a_body_that_never_ends_is_given_up(organiser, monkeypatch):
    organiser.post("games", name="g", sheet=SHEET)
    key, sent = organiser.link("scribe", game="g").key, []
    monkeypatch.setattr(gate, "SECONDS_FOR_A_BODY", 0.1)

    async def drip():
        await asyncio.sleep(0.01)
        return {"type": "http.request", "body": b" ", "more_body": True}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/api/v1/games/g/turns", "query_string": b""}
    scope["headers"] = [(b"authorization", f"Bearer {key}".encode())]
    organiser.http.portal.call(organiser.http.app, scope, drip, send)
    assert (sent[0]["status"], b'"too-slow"' in sent[1]["body"]) == (503, True)
    assert (b"connection", b"close") in sent[0]["headers"]


def test_the_link_is_printed_only_once_the_service_answers(server):
    with socket.create_connection(("127.0.0.1", server.port)):
        assert server.organiser.get("me")["role"] == "organiser"
