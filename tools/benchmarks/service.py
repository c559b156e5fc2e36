"""A hall full of tables and watchers, on loopback. This process makes the load."""

import asyncio
import contextlib
import os
import random
import re
import statistics
import subprocess
import sys
import time
from functools import partial

import msgspec

from inuit.game.sheets.writer import entry_lines, header_lines
from inuit.log.sql.database import Database
from tests import postgres
from tests.serving import Server
from tools.benchmarks.measuring import command, report, varied_games

TABLES, WATCHERS_A_TABLE, TURNS, PAUSE = 100, 5, 15, 2
WRITERS, FLAT_OUT = 20, 8


class Connection:
    """Just enough HTTP, since a full client would take the cores that the service needs."""

    def __init__(self, port, key):
        self.port, self.key = port, key

    async def __aenter__(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_):
        self.writer.close()

    async def send(self, request, body=b""):
        headers = f"Host: bench\r\nAuthorization: Bearer {self.key}\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
        self.writer.write(f"{request} HTTP/1.1\r\n{headers}\r\n\r\n".encode() + body)
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head.startswith(b"HTTP/1.1 200"), head + await self.reader.read(1000)
        return head

    async def post(self, path, **body):
        head = await self.send(f"POST {path}", msgspec.json.encode(body))
        return msgspec.json.decode(
            await self.reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        )


class Table:
    def __init__(self, server, name, game):
        start, *self.lines = entry_lines(game)
        made = server.organiser.post(
            "games", name=name, sheet="\n".join([*header_lines(game.history.setup), start])
        )
        self.path, self.head, self.begun = (
            f"/api/v1/games/{made['id']}",
            made["head"],
            made["events"],
        )
        self.scribe, self.watcher = (
            server.organiser.link(role, game=name).key for role in ("scribe", "watcher")
        )
        self.port, self.ends, self.tapped = (
            server.port,
            [it.entry.seqs[-1] for it in game.turns],
            [],
        )

    async def tap(self, connection):
        self.tapped.append(time.perf_counter())
        line = self.lines[len(self.tapped) - 1]
        self.head = (await connection.post(f"{self.path}/turns", head=self.head, line=line))["head"]

    async def play(self, delay):
        async with Connection(self.port, self.scribe) as connection:
            start = time.perf_counter() + delay
            for turn in range(TURNS):
                await asyncio.sleep(start + turn * PAUSE - time.perf_counter())
                await self.tap(connection)

    async def watch(self, connection):
        """The time from each tap until its last event has arrived."""
        delays, seen = [], []
        while len(delays) < TURNS:
            size = int(await connection.reader.readline(), 16)
            seen += map(
                int,
                re.findall(rb"^id: (\d+)$", await connection.reader.readexactly(size + 2), re.M),
            )
            while seen and len(delays) < TURNS and seen[-1] >= self.ends[len(delays)]:
                delays.append(time.perf_counter() - self.tapped[len(delays)])
        assert seen == list(range(self.begun + 1, self.ends[TURNS - 1] + 1)), (
            "an event was missed or doubled"
        )
        return delays


async def hall(tables):
    async with contextlib.AsyncExitStack() as stack:
        watching = []
        for table in tables * WATCHERS_A_TABLE:
            connection = await stack.enter_async_context(Connection(table.port, table.watcher))
            await connection.send(f"GET {table.path}/events?after={table.begun}")
            watching.append(asyncio.create_task(table.watch(connection)))
        rng = random.Random(0)
        await asyncio.gather(*(table.play(1 + PAUSE * rng.random()) for table in tables))
        return [delay for delays in await asyncio.gather(*watching) for delay in delays]


async def flat_out(writers):
    """Writes a second, while each writer does as many as it can."""
    start = time.perf_counter()
    return sum(await asyncio.gather(*(write(start + FLAT_OUT) for write in writers))) / (
        time.perf_counter() - start
    )


def scribing(tables):
    async def write(until):
        done = 0
        for table in tables:
            async with Connection(table.port, table.scribe) as connection:
                while len(table.tapped) < len(table.lines) and time.perf_counter() < until:
                    await table.tap(connection)
                    done += 1
        return done

    return write


def bare_rates(db, workers):
    with Database(db).connect() as connection:
        connection.exec_driver_sql("CREATE TABLE bare (line TEXT)")
    port = postgres.free_port()

    async def write(path, until):
        done = 0
        async with Connection(port, "") as connection:
            while time.perf_counter() < until:
                done += (await connection.post(path, line="hack 2+1 d4 d5"))["ok"]
        return done

    line = [
        sys.executable,
        "-m",
        "uvicorn",
        "tools.benchmarks.bare:app",
        f"--port={port}",
        f"--workers={workers}",
        "--log-level=warning",
    ]
    with subprocess.Popen(line, env=os.environ | {"INUIT_DB": str(db)}) as bare:
        try:
            time.sleep(5)
            paths = ("/row", "/guarded-row")
            return [asyncio.run(flat_out([partial(write, it)] * WRITERS)) for it in paths]
        finally:
            bare.terminate()


def measure(what, db, workers):
    games = [game for game in varied_games(150) if len(game.turns) > 2 * TURNS]
    with Server(db, "--workers", str(workers)) as server:
        tables = [Table(server, f"table-{n}", games[n % len(games)]) for n in range(TABLES)]
        delays = asyncio.run(hall(tables))
        ours = asyncio.run(flat_out([scribing(tables[n::WRITERS]) for n in range(WRITERS)]))
    command("audit", "--all", "--strict", "--db", db)()
    median, worst = 1000 * statistics.median(delays), 1000 * statistics.quantiles(delays, n=100)[98]
    verdict = "met" if worst <= 250 else "MISSED"
    print(
        f"  {what}: tap to watcher {median:.0f} ms at the median, {worst:.0f} ms at the 99th percentile (aim <= 250: {verdict}); every game audits clean"
    )
    bare, guarded = bare_rates(db, workers)
    detail = f"{ours:.0f} beside {bare:.0f} a second"
    report(f"{what}: turns / a bare route's rows", ours / bare, detail, at_least=0.5)
    report(
        "  That route with two look-ups first / without", guarded / bare, f"{guarded:.0f} a second"
    )


def run(folder):
    measure("SQLite, one worker", folder / "one.db", 1)
    measure("SQLite, two workers", folder / "two.db", 2)
    if not postgres.programs():
        print("  PostgreSQL is not installed, so it was NOT measured")
        return
    with postgres.running(durable=True) as server:
        measure("PostgreSQL, two workers", server.new_database(), 2)
