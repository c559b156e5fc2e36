"""What a record or a watcher that asks for much work costs everyone else."""

import contextlib
import itertools
import random
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx

from inuit.app.records import examine
from inuit.features.importing.archive import pack
from inuit.features.importing.importing import IncomingRecord, import_bytes, import_records
from inuit.features.privacy import erasing
from inuit.features.privacy.requests import ErasureRequest
from inuit.game.sheets.reader import read_sheet
from inuit.game.sheets.writer import write_sheet
from inuit.log.chain import as_bytes
from inuit.log.reading import read_record
from inuit.log.streams import Filter
from inuit.tournament.audit import TableRecord
from inuit.tournament.commands.results import LinkGame
from inuit.tournament.commands.rounds import Seat
from inuit.tournament.entries import Child
from inuit.tournament.seats import names_at
from tests.leagues import generated_sheet
from tests.serving import Client, Server
from tests.stories import cup_of, done, inline, many_dealings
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
        request = ErasureRequest(repository.store.listed(Filter("game"), 1)[0].texts["name.0"])
        shown = erasing.plan(repository, request)
        taken.append(seconds(partial(erasing.erase, repository, request, shown)))
        repository.close()
    detail = f"{taken[1]:.2f} beside {taken[0]:.2f} s"
    report("Erasure: time a game at 10,000 games / at 1,000", taken[1] / taken[0] / 10, detail)


def import_after_erasure(folder):
    """A day of 600 children with three rounds of games, into a store that has only its roster."""
    rng, games = random.Random(1), {}
    words = ("".join(rng.choices("bdgklmnrstaeiou", k=7)).title() for _ in itertools.count())
    cup = roster = cup_of([Child(f"{next(words)} {next(words)}") for _ in range(600)])
    for _ in range(3):
        cup = done(cup, Seat())
        for table in cup.round().tables:
            game = read_sheet(generated_sheet(names_at(cup, table.seats), len(games)))
            games[game.id] = TableRecord("", read_record(as_bytes(game.events)))
            cup = done(cup, LinkGame(table=table.number, game=game))
    archive = pack(cup, lambda _round, table: games[table.game], anonymous=False)
    stores = (folder / f"import-{n}.db" for n in itertools.count())

    def importing(erased):
        with contextlib.closing(repository_at(next(stores))) as repository:
            import_bytes(repository, as_bytes(roster.events), "day")
            for request in (ErasureRequest(name, ["day"]) for name in erased):
                erasing.erase(repository, request, erasing.plan(repository, request))
            return seconds(partial(import_bytes, repository, archive, "day"))

    times = [(importing([]), importing(["7"])) for _ in range(3)]
    plain, screened = map(statistics.median, zip(*times, strict=True))
    detail = f"{screened:.2f} beside {plain:.2f} s"
    report(
        "Importing 600 children after an erasure / before", screened / plain, detail, at_most=1.3
    )


def run(folder):
    reveals()
    scribe_among_watchers(folder / "service.db")
    erasure(folder)
    import_after_erasure(folder)
