"""What it costs to make SQLite's checkpoints only under the writers' lock."""

import contextlib
import itertools
import sqlite3
from concurrent.futures import ThreadPoolExecutor

from inuit.log.sql.checkpoints import Connection
from tools.benchmarks.measuring import race, report

COMMITS = 3000


def run(folder):
    paths = (folder / f"{number}.db" for number in itertools.count())

    def commits(writers, journal="WAL", *, guarded):
        def write(path):
            with contextlib.closing(
                Connection(path, timeout=60, isolation_level="IMMEDIATE")
            ) as it:
                it.execute(f"PRAGMA wal_autocheckpoint={0 if guarded else 1000}")
                it.execute(f"PRAGMA journal_size_limit={4 * 2**20 if guarded else -1}")
                for _ in range(COMMITS // writers):
                    it.execute("INSERT INTO lines VALUES (randomblob(16), randomblob(1500))")
                    (Connection if guarded else sqlite3.Connection).commit(it)

        def work():
            with contextlib.closing(sqlite3.connect(path := next(paths))) as store:
                store.execute(f"PRAGMA journal_mode={journal}")
                store.execute("CREATE TABLE lines (key PRIMARY KEY, line)")
                with ThreadPoolExecutor(writers) as pool:
                    list(pool.map(write, [path] * writers))

        return work

    for writers in (1, 4):
        ours, usual, without_log = race(
            commits(writers, guarded=True),
            commits(writers, guarded=False),
            commits(writers, "DELETE", guarded=False),
            rounds=7,
        )
        for what, seconds in [("guarded checkpoints", ours), ("no write-ahead log", without_log)]:
            report(
                f"Time a commit, {writers} writing: {what} / SQLite's",
                seconds / usual,
                f"{1e6 * seconds / COMMITS:.0f} beside {1e6 * usual / COMMITS:.0f} microseconds",
            )
