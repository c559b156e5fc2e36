"""SQLite's WAL-reset bug needs a checkpoint beside a writer, so there must never be one."""

import contextlib
import sqlite3
from pathlib import Path

import pytest

import inuit as library
from inuit.log.sql.checkpoints import Connection

STORE = Path("store/inuit.db")
LONG_SHEET = "\n".join(["players: Ada, Ben", "start: a1 i9", *[f"skip # {'x' * 3000}"] * 100])


def can_write():
    with contextlib.closing(sqlite3.Connection(STORE, timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return False
    return True


@pytest.fixture
def checkpoints(monkeypatch):
    """For each checkpoint that inuit asks for, whether a writer could have begun just then."""
    seen = []

    def execute(self, sql, *values):
        if "wal_checkpoint" in sql:
            seen.append(can_write())
        return sqlite3.Connection.execute(self, sql, *values)

    monkeypatch.setattr(Connection, "execute", execute)
    return seen


def test_the_log_stays_short_and_nobody_can_write_during_a_checkpoint(checkpoints):
    library.record("first", LONG_SHEET)
    with library.Store() as store:
        store.games()  # While this is open, the log stays.
        for number in range(30):
            library.record(f"g{number}", LONG_SHEET)
        assert STORE.stat().st_size > 8 * 2**20
        assert Path(f"{STORE}-wal").stat().st_size < 5 * 2**20
    assert set(checkpoints) == {False}


def test_an_erasure_empties_the_log_in_the_same_way(inuit, checkpoints):
    inuit.record("first", "start: a1 i9")
    with library.Store() as store:
        store.games()
        inuit.record("g", "start: a1 i9", players="Zoltana, Ben")
        inuit("erase Zoltana --yes")
        assert b"Zoltana" not in Path(f"{STORE}-wal").read_bytes()
    assert set(checkpoints) == {False}


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_sqlite_makes_no_checkpoint_by_itself(store):
    with store.database.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA wal_autocheckpoint").scalar() == 0
