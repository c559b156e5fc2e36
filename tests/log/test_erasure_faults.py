"""An erasure says "Erased" only once the bytes are gone, and one that was cut short can be finished."""

import contextlib
import sqlite3
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from inuit.log.scratch import working_copy
from inuit.log.sql import schema
from inuit.log.sql.database import Database
from inuit.log.store import Store
from tests.postgres import files_of
from tests.stories import process

resource = pytest.importorskip("resource", reason="these faults are staged with POSIX calls")

START = "start: a1 i9"


def holds_name(folder):
    return [
        it.name for it in Path(folder).iterdir() if it.is_file() and b"Zoltana" in it.read_bytes()
    ]


def test_an_erasure_that_a_full_disk_interrupted_is_finished_by_the_next(inuit):
    inuit.record("other", START, *[f"hack 0 # {'x' * 3000}"] * 100)
    with contextlib.closing(Store("store/inuit.db")):  # While this is open, the log stays.
        inuit.record("g", START, players="Zoltana, Ben")
        inuit("db backup before.db")
        limit = Path("store/inuit.db-wal").stat().st_size + 100_000

        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

        failed = process("erase", "Zoltana", "--yes", preexec_fn=fill_disk, text=True)
        assert (failed.returncode, "Erased" in failed.stdout) == (2, False)
        assert "The erasure is not finished" in failed.stderr
        assert holds_name("store")
        inuit("erase Zoltana --dry-run", status=1)
        said = inuit("erase Zoltana --yes").stdout
        assert "They are gone now" in said
        assert "before.db" in said
        assert holds_name("store") == []
    inuit("erase Zoltana --yes", status=1)


def test_a_reader_who_keeps_the_old_bytes_alive_is_not_passed_over(inuit, db, monkeypatch):
    for dialect in ("sqlite", "postgresql"):
        monkeypatch.setattr(f"inuit.log.sql.{dialect}_maintenance.WAIT_FOR_READERS", 0)
    inuit.record("g", START, "skip # this will freeze", players="Zoltana Will, Ben")
    (doubtful,) = inuit.json("erase 'Zoltana Will' --dry-run")["doubtful"]
    command = f"erase 'Zoltana Will' --also {doubtful['mark']} --yes"
    on_server = "://" in db
    reader = psycopg.connect(db, autocommit=True) if on_server else sqlite3.connect(db)
    with contextlib.closing(reader):
        reader.execute("BEGIN ISOLATION LEVEL REPEATABLE READ" if on_server else "BEGIN")
        reader.execute("SELECT count(*) FROM events").fetchall()
        failed = inuit(command, status=2)
    assert ("still reading" in failed.stderr, "Erased" in failed.stdout) == (True, False)
    assert inuit.json(command)["erased"]
    assert "has the mark" in inuit(command, status=2).stderr


@pytest.mark.parametrize("others", ["Ben", None], ids=["names are left", "none is left"])
def test_the_name_is_in_no_file_of_a_postgresql_database(
    inuit, postgres_server, monkeypatch, others
):
    monkeypatch.setenv("INUIT_DB", url := postgres_server.new_database())
    with monkeypatch.context() as older, contextlib.closing(Database(url)) as database:
        older.setattr(schema, "REVISION", "0004")
        schema.prepare(database)
        for name in ("Zoltana-1", "Zoltana-2"):
            with database.connect() as connection:
                connection.exec_driver_sql(
                    f"INSERT INTO streams (id, name) VALUES ('{name[-1]}', '{name}')"
                )
        postgres_server.execute("ANALYZE; DELETE FROM streams", url.rpartition("/")[2])
    for name in ("Zoltana-final", "rematch"):
        inuit.record(name, START, players="Zoltana, Ben")
    postgres_server.execute("ANALYZE", url.rpartition("/")[2])
    assert holds_name(files_of(url))
    if not others:
        inuit("erase Ben --yes")
    inuit("erase Zoltana --yes")
    assert holds_name(files_of(url)) == []


def test_a_user_who_may_not_rewrite_the_tables_is_not_told_that_all_is_erased(
    inuit, postgres_server
):
    url = postgres_server.new_database()
    inuit(["record", "g", "--db", url], stdin=f"players: Zoltana, Ben\n{START}")
    name = url.rpartition("/")[2]
    postgres_server.execute(
        f"CREATE ROLE clerk_{name} LOGIN; GRANT ALL ON ALL TABLES IN SCHEMA public TO clerk_{name}",
        name,
    )
    as_clerk = url.replace("inuit@", f"clerk_{name}@")
    assert "owner" in inuit(f"erase Zoltana --yes --db {as_clerk}", status=2).stderr
    assert "gone now" in inuit(f"erase Zoltana --yes --db {url}").stdout


KILLED_BEFORE_THE_RENAME = """
import os, sys
from inuit.cli.main import run
os.replace = lambda *_: os._exit(9)
run()
"""


def run_until_killed(command):
    killed = [sys.executable, "-c", KILLED_BEFORE_THE_RENAME, *command.split()]
    assert subprocess.run(killed, capture_output=True, check=False).returncode == 9


def test_the_hidden_copy_that_a_killed_erasure_left_is_removed(inuit):
    inuit.record("g.jsonl", START, players="Zoltana, Ben")
    inuit.record("other.jsonl", START)
    run_until_killed("erase Ben g.jsonl --yes")
    # Release 1 named its drafts at random.
    Path(".0123456789abcdef.tmp").write_bytes(Path("g.jsonl").read_bytes())
    Path(".fedcba9876543210.tmp").write_bytes(Path("other.jsonl").read_bytes())
    assert len(holds_name(".")) == 3
    inuit("erase Zoltana g.jsonl --yes")
    assert sorted(it.name for it in Path().iterdir()) == [
        ".fedcba9876543210.tmp",
        "g.jsonl",
        "other.jsonl",
    ]


@pytest.fixture
def temporary(monkeypatch):
    (folder := Path("temporary").resolve()).mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr("tempfile.tempdir", None)
    return folder


def test_a_killed_restores_copy_goes_even_if_the_store_has_nothing_to_erase(inuit, temporary):
    inuit.record("g", START, players="Zoltana, Ben")
    inuit("db backup whole.db")
    inuit("erase Zoltana --yes")
    run_until_killed("db restore whole.db --yes")
    assert holds_name(next(temporary.iterdir()))
    inuit("erase Zoltana --yes", status=1)
    assert list(temporary.iterdir()) == []


def test_the_draft_that_a_killed_restore_left_beside_a_damaged_store_goes(inuit, temporary):
    inuit.record("g", START, players="Zoltana, Ben")
    inuit("db backup whole.db")
    Path("store/inuit.db").write_bytes(b"x" * 8192)
    run_until_killed("db restore whole.db --yes")
    assert holds_name("store")
    inuit("db restore whole.db --yes")
    inuit("erase Zoltana --yes")
    assert holds_name("store") == []


def test_what_a_killed_backup_or_restore_left_is_removed_or_listed(inuit, db, temporary):
    inuit.record("g", START, players="Zoltana, Ben")
    inuit("db backup whole.db")
    for command in ("db backup cut-short.db", "db restore whole.db --yes"):
        run_until_killed(command)
    assert holds_name(next(temporary.iterdir()))
    listed = inuit.json("erase Zoltana --yes")["files"]
    left = [str(it.resolve() / name) for it in Path().glob("**") for name in holds_name(it)]
    assert (len(left), sorted(listed)) == (3, sorted(left))
    assert list(temporary.iterdir()) == []


def test_the_working_copy_of_a_restore_that_is_under_way_stays(inuit, temporary):
    inuit.record("g", START)
    with working_copy() as copy:
        copy.touch()
        assert process("erase", "Ada", "--yes").returncode == 0
        assert copy.exists()


def test_a_backup_that_failed_is_not_listed(inuit):
    inuit.record("g", START)
    inuit("db backup no-such-folder/saturday.db", status=2)
    assert inuit.json("erase Ada --yes")["files"] == []


def test_a_writer_in_another_database_of_the_server_is_not_passed_over(
    inuit, postgres_server, monkeypatch
):
    monkeypatch.setattr("inuit.log.sql.postgresql_maintenance.WAIT_FOR_READERS", 0)
    monkeypatch.setenv("INUIT_DB", url := postgres_server.new_database())
    inuit.record("g", START, players="Zoltana, Ben")
    with psycopg.connect(postgres_server.new_database()) as writer:
        writer.execute("CREATE TABLE theirs (n int)")
        for _ in range(2):
            failed = inuit("erase Zoltana --yes", status=2)
            assert ("its server" in failed.stderr, "Erased" in failed.stdout) == (True, False)
    assert "gone now" in inuit("erase Zoltana --yes").stdout
    assert holds_name(files_of(url)) == []


def test_the_erasures_of_an_earlier_release_are_scrubbed_again_on_postgresql(
    inuit, postgres_server
):
    url = postgres_server.new_database()
    with contextlib.closing(Database(url)) as database:
        schema.migrate(database, "0007")
    postgres_server.execute("INSERT INTO erased VALUES ('digest')", url.rpartition("/")[2])
    assert "gone now" in inuit(f"erase Zoltana --yes --db {url}").stdout
    inuit(f"erase Zoltana --yes --db {url}", status=1)
