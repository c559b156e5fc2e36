"""What a record or a watcher that asks for much work costs everyone else."""

import contextlib
import itertools
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx

from inuit.app.records import examine
from inuit.features.importing.importing import IncomingRecord, import_records
from inuit.features.privacy import erasing
from inuit.game.sheets.reader import read_sheet
from inuit.game.sheets.writer import write_sheet
from inuit.log.chain import as_bytes
from inuit.log.reading import read_record
from inuit.log.streams import Filter
from tests.serving import Client, Server
from tests.stories import inline, many_dealings
from tools.benchmarks.measuring import race, report, repository_at, seconds, varied_games

WATCHERS, TURNS = 41, 100
NO_CHOICE = inline('extends = "kayanak-1998"\n[dice]\nwhite = ["fish 1"]\nblue = []')


def reveals():
    few, many = (as_bytes(many_dealings(count, dips=True).events) for count in (15, 300))
    short, long = race(*(lambda it=it: examine(read_record(it), "") for it in (few, many)))
    detail = f"{long:.2f} s for {len(many) // 1000} KB beside {short:.2f} s"
    report("Audit of 300 reveals of a sea of 2,000 fish / of 15", long / short, detail)


def scribe_among_watchers(db):
    with (
        Server(db) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as http,
    ):
        head = server.organiser.post(
            "games", name="g", sheet=f"players: A, B\n{NO_CHOICE}\nstart: a1 i9"
        )["head"]
        scribe, over = server.organiser.link("scribe", game="g"), threading.Event()
        keys = [server.organiser.link("watcher", game="g").key for _ in range(3)]

        def turns():
            times = []
            for _ in range(TURNS):
                body = {"head": scribe.get("games/g")["head"], "line": "fish 1"}
                times.append(seconds(lambda body=body: scribe.post("games/g/turns", **body)))
                time.sleep(0.05)
            return statistics.median(times), max(times)

        def fork_for_ever(number):
            watcher = Client(http, keys[number % len(keys)])
            for mark in itertools.takewhile(lambda _: not over.is_set(), itertools.count()):
                body = {"head": head, "turn": 0, "play": True, "mark": f"{number}x{mark}"}
                with contextlib.suppress(httpx.TransportError):
                    watcher.request("POST", "games/g/forks", json=body)

        alone, _ = turns()
        with ThreadPoolExecutor(WATCHERS) as pool:
            for number in range(WATCHERS):
                pool.submit(fork_for_ever, number)
            time.sleep(1)
            crowded, worst = turns()
            over.set()
            server.stop()
    detail = f"{1000 * crowded:.0f} beside {1000 * alone:.0f} ms; the slowest {1000 * worst:.0f} ms"
    report(f"A scribe's turn amid {WATCHERS} endless forks / alone", crowded / alone, detail)


def erasure(folder):
    """Writers wait for as long as this takes."""
    text, taken = write_sheet(varied_games(1)[0]).partition("\n1. ")[0], []
    for count in (1000, 10_000):
        repository = repository_at(folder / f"{count}.db")
        games = (
            read_sheet(text.replace("players: ", f"players: Child{n % 500} ")) for n in range(count)
        )
        incoming = (
            IncomingRecord(read_record(as_bytes(it.events)), "", f"g{n}")
            for n, it in enumerate(games)
        )
        assert len(list(import_records(repository, incoming))) == count
        request = erasing.ErasureRequest(
            repository.store.listed(Filter("game"), 1)[0].texts["name.0"]
        )
        shown = erasing.plan(repository, request)
        taken.append(seconds(partial(erasing.erase, repository, request, shown)))
        repository.close()
    detail = f"{taken[1]:.2f} beside {taken[0]:.2f} s"
    report("Erasure: time a game at 10,000 games / at 1,000", taken[1] / taken[0] / 10, detail)


def run(folder):
    reveals()
    scribe_among_watchers(folder / "service.db")
    erasure(folder)
