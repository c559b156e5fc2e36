import contextlib
import itertools
import signal
import socket

from inuit.game.projector import project
from inuit.log.store import Store
from tests.serving import Client, Server
from tests.stories import go_on

SHEET = "players: Ada, Ben\nstart: e5 f4"


def batch(messages):
    """The ids of the events up to the next `frames` message, and that message's position."""
    ids = []
    for message in messages:
        if "id" not in message:
            return ids, message["data"]["position"]
        ids.append(message["id"])
    return ids, None


def test_writes_from_any_process_arrive_once_and_a_reconnection_misses_nothing(db, server, inuit):
    organiser = server.organiser
    organiser.post("games", name="g", sheet=SHEET)
    with organiser.watching("games/g/events") as messages:
        assert batch(messages)[0] == [1, 2, 3]
        organiser.write("games/g", "turns", line="hack 1 d4")
        assert batch(messages)[0] == [4, 5, 6]
        inuit("record g", stdin="skip")
        assert batch(messages)[0] == [7, 8]
    inuit("record g", stdin="hack 1 d5")
    with organiser.watching("games/g/events?after=1", **{"last-event-id": "7"}) as messages:
        ids, position = batch(messages)
    assert (ids, position["open"]) == ([8, 9, 10, 11], ["d4", "d5"])


def test_two_processes_on_postgresql_are_one_service_even_if_commits_cross(postgres_server):
    url = postgres_server.new_database()
    with Server(url) as one, Server(url) as other, contextlib.closing(Store(url)) as store:
        for name in ("early", "late"):
            one.organiser.post("games", name=name, sheet=SHEET)
        watcher = Client(other.http, one.organiser.key)
        with (
            watcher.watching("games/early/events?after=3") as early,
            watcher.watching("games/late/events?after=3") as late,
        ):
            game = go_on(project(store.stream("early").read().events), "skip")
            with store.unit_of_work() as slow:
                assert slow.stream("early").extend(game.events[:3], game.events[3:], game.listing)
                one.organiser.write("games/late", "turns", line="skip")
                assert batch(late)[0] == [4, 5]
            assert batch(early)[0] == [4, 5]


def test_a_stream_hides_names_and_ends_when_its_link_is_revoked(server):
    organiser = server.organiser
    organiser.post("games", name="g", sheet=f"title: Ada's\n{SHEET}\nskip # Ben")
    link = organiser.post("links", role="watcher", game="g", anonymous=True)
    with Client(server.http, link["key"]).watching("games/g/events") as messages:
        said = str(list(itertools.islice(messages, 7)))
        organiser.request("DELETE", f"links/{link['number']}")
        assert list(messages) == []
    assert "Red" in said
    assert not any(name in said for name in ("Ada", "Ben"))


def test_a_watcher_who_reads_nothing_holds_nobody_up(server):
    organiser = server.organiser
    organiser.post("games", name="g", sheet=SHEET + f"\nskip # {'x' * 4000}" * 1500)
    with contextlib.closing(socket.create_connection(("127.0.0.1", server.port))) as stuck:
        stuck.sendall(
            f"GET /api/v1/games/g/events HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {organiser.key}\r\n\r\n".encode()
        )
        assert stuck.recv(12) == b"HTTP/1.1 200"
        with organiser.watching("games/g/events?after=4503") as messages:
            for turn in (1501, 1502):
                organiser.write("games/g", "turns", line="skip")
                assert batch(messages)[1]["turn"] == turn


def test_ctrl_c_stops_the_service_quietly_and_no_key_was_logged(server):
    server.organiser.post("games", name="g", sheet=SHEET)
    with server.organiser.watching("games/g/events") as messages:
        batch(messages)
        printed = server.stop(signal.SIGINT)
    assert server.process.returncode == 0
    assert server.organiser.key not in printed
    assert "ERROR" not in printed


def test_a_port_that_is_taken_gets_a_clear_error(server, inuit):
    assert "cannot listen" in inuit(f"serve --port {server.port}", status=2).stderr
