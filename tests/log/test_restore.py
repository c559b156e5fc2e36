import contextlib
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from inuit.log import links
from inuit.log.sql import schema
from inuit.log.sql.database import Database
from inuit.log.store import Store
from tests.serving import Server
from tests.stories import ROOT, AtATerminal, process

START = "start: a1 i9"
STORE = Path("store/inuit.db")


def games(inuit, flag=""):
    return sorted((it["game"], it["turn"]) for it in inuit.json_lines(f"games {flag}"))


def kept_by(result):
    return result.stdout.split("is kept in ")[1].splitlines()[0].removesuffix(".")


@pytest.fixture
def backup(inuit, db):
    inuit.record("one", START, players="Zoltana, Ben")
    inuit("db backup saturday.db")
    inuit("record one", stdin="skip")
    inuit.record("two", START)
    return Path("saturday.db")


def test_a_restore_shows_what_is_lost_asks_and_keeps_what_it_replaces(inuit, backup):
    before = backup.read_bytes()
    refused = inuit("db restore saturday.db", status=2)
    assert "lacks all or the end of these (2)" in refused.stdout
    assert games(inuit) == [("one", 1), ("two", 0)]
    kept = kept_by(inuit("db restore saturday.db --yes"))
    assert (games(inuit), backup.read_bytes()) == ([("one", 0)], before)
    assert games(inuit, f"--db '{kept}'") == [("one", 1), ("two", 0)]
    inuit.record("three", START)
    inuit(["db", "restore", kept, "--yes"])
    assert games(inuit) == [("one", 1), ("two", 0)]
    assert all(it["ok"] for it in inuit.json_lines("audit --all"))


def test_events_are_still_guarded_and_links_still_numbered_after_a_restore(inuit, db, backup):
    inuit("db restore saturday.db --yes")
    with contextlib.closing(Store(db)) as store:
        grant = {"role": "organiser", "anonymous": False, "made": ""}
        assert links.issue(store, grant)[0] == 1
        with pytest.raises(Exception, match="append-only"), store.database.engine.begin() as it:
            it.exec_driver_sql("DELETE FROM events")


def test_a_restore_undoes_no_erasure_and_no_revocation(inuit, db):
    inuit.record("zoltana-final", START, players="Zoltana, Ben")
    with contextlib.closing(Store(db)) as store:
        number, key = links.issue(store, {"role": "organiser", "anonymous": False, "made": ""})
    inuit("db backup saturday.db")
    inuit(f"links --revoke {number}")
    inuit("erase Zoltana --yes")
    assert "stay erased (1)" in inuit("db restore saturday.db --yes").stdout
    assert "oltana" not in inuit("games").stdout + inuit("export erased").stdout
    assert not any(b"oltana" in it.read_bytes() for it in Path().glob("store/*"))
    with contextlib.closing(Store(db)) as store:
        assert links.find(store, key) is None
    assert "before-restore" in inuit("erase Ben --yes").stdout


def test_a_backup_that_was_moved_is_listed_and_not_made_anew(inuit, backup):
    backup.rename("on-a-stick.db")
    said = inuit("erase Zoltana --yes").stdout
    assert f"only moved, it may hold the name: {backup.resolve()}" in said
    assert not backup.exists()


def test_a_backup_that_goes_further_than_the_store_does_not_bring_a_person_back(inuit, db):
    Path("roster.txt").write_text("Zoltana Kis\nBen")
    inuit("tournament new cup --roster roster.txt")
    inuit("tournament seat cup")
    inuit.record("friendly", START, "skip # like Zoltana Roth", players="Zoltana Kis, Zoltana Roth")
    inuit("db backup early.db")
    inuit("tournament amend cup 1 --name 'Zoltana Kiss' --reason typo")
    inuit("tournament start cup --table 1")
    inuit("record cup-1-1", stdin=f"{START}\nskip # Kiss sneezed\nskip # Ben too")
    inuit("fork cup-1-1 kiss-again --turn 1")
    inuit("record friendly", stdin="skip # Zoltana Kis is in a game that was not named")
    later = kept_by(inuit("db restore early.db --yes"))
    inuit("erase 'Zoltana Kis' cup --yes")
    inuit(["db", "restore", later, "--yes"])
    kept = "".join(inuit(f"export {it}").stdout for it in ("cup", "cup-1-1", "erased"))
    assert ("Zoltana" in kept, "Kiss" in kept, "Ben too" in kept) == (False, False, True)
    assert inuit("export friendly").stdout.count("Zoltana Kis") == 2
    assert inuit.json("audit cup")["ok"]


def test_such_a_backup_is_searched_at_her_tournaments_other_tables_and_warns_of_the_rest(inuit):
    Path("roster.txt").write_text("Zoltana Kis\nBen\nKim\nTom\nUli\nEva")
    inuit("tournament new cup --roster roster.txt")
    inuit("tournament seat cup")
    inuit("db backup early.db")
    for table in (1, 2):
        inuit(f"tournament start cup --table {table}")
        inuit(f"record cup-1-{table}", stdin=f"{START} a9\nskip # Zoltana Kis is loud")
    inuit.record("friendly", START, "skip # Zoltana Kis watches")
    later = kept_by(inuit("db restore early.db --yes"))
    inuit("erase 'Zoltana Kis' --yes")
    assert "once more" in inuit(["db", "restore", later, "--yes"]).stdout
    assert [it["game"] for it in inuit.json("erase 'Zoltana Kis' --yes")["items"]] == ["friendly"]
    assert "once more" not in inuit("db restore early.db --yes").stdout


@pytest.mark.parametrize("is_damaged", [False, True])
def test_a_child_whose_misspelt_name_was_erased_is_not_erased_by_a_restore(inuit, is_damaged):
    Path("roster.txt").write_text("Jona\nKim")
    inuit("tournament new cup --roster roster.txt")
    inuit("tournament seat cup")
    inuit("tournament amend cup 1 --name Jonas --reason typo")
    inuit.record("friendly", START, players="Jona, Ben")
    inuit("db backup early.db")
    inuit("tournament start cup --table 1")
    later = kept_by(inuit("db restore early.db --yes"))
    assert len(inuit.json("erase Jona --yes")["items"]) == 2
    if is_damaged:
        with contextlib.closing(sqlite3.connect(STORE)) as store:
            pages = store.execute("SELECT rootpage FROM sqlite_master WHERE tbl_name = 'personal'")
            pages = [page for (page,) in pages if page]
        with STORE.open("r+b") as file:
            for page in pages:
                file.seek((page - 1) * 4096)
                file.write(b"\xff" * 4096)
    inuit(["db", "restore", later, "--yes"])
    assert ["Jonas" in inuit(f"export {it}").stdout for it in ("cup", "cup-1-1")] == [True, True]
    assert "Jona" not in inuit("export friendly").stdout


def test_a_backup_is_restored_though_it_has_another_game_called_erased(inuit, db):
    inuit.record("ben-v-kim", START, players="Ben, Kim")
    inuit("db backup early.db")
    inuit.record("ada-v-tom", START, players="Ada, Tom")
    inuit("erase Ada --yes")
    later = kept_by(inuit("db restore early.db --yes"))
    inuit("erase Ben --yes")
    inuit(["db", "restore", later, "--yes"])
    assert sorted(games(inuit)) == [("erased", 0), ("erased-2", 0)]


def test_a_new_store_cannot_know_who_was_erased_and_says_so(inuit, backup):
    assert "do that again" not in inuit("db restore saturday.db --yes").stdout
    assert "do that again" in inuit("db restore saturday.db --yes --db laptop.db").stdout


def test_a_name_that_is_only_in_a_kept_store_is_not_said_to_be_nowhere(inuit, backup):
    inuit.record("three", START, players="Zoe, Ben")
    kept = kept_by(inuit("db restore saturday.db --yes"))
    assert Path(kept).name in inuit("erase Zoe --yes", status=1).stderr
    inuit(["erase", "Zoe", "--yes", "--db", kept])
    assert b"Zoe" not in Path(kept).read_bytes()


def test_a_full_disk_is_blamed_on_the_store_and_changes_nothing(inuit, postgres_server):
    url = postgres_server.new_database()
    inuit(["record", "old", "--db", url], stdin=f"players: Ada, Ben\n{START}")
    inuit.record("new", START)
    inuit("db backup saturday.db")
    postgres_server.execute(
        """CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
           AS $$ BEGIN RAISE 'no room' USING ERRCODE = 'disk_full'; END $$;
           CREATE FUNCTION fill() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
             IF to_regclass('events') IS NOT NULL
                AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgname = 'no_room') THEN
               CREATE TRIGGER no_room BEFORE INSERT ON events EXECUTE FUNCTION no_room();
             END IF; END $$;
           CREATE EVENT TRIGGER fill ON ddl_command_end WHEN TAG IN ('CREATE TABLE')
           EXECUTE FUNCTION fill()""",
        url.rpartition("/")[2],
    )
    failed = process("db", "restore", "saturday.db", "--yes", "--db", url, text=True)
    assert failed.stderr.startswith(f"The store {url} failed: no room. Its disk may be full")
    assert games(inuit, f"--db {url}") == [("old", 0)]


def test_a_store_that_is_in_use_is_not_restored(inuit, db, backup):
    with Server(db):
        assert "is in use" in inuit("db restore saturday.db --yes", status=2).stderr
    assert games(inuit) == [("one", 1), ("two", 0)]


def test_a_backup_goes_from_sqlite_to_postgresql_and_from_release_1(inuit, postgres_server):
    with contextlib.closing(sqlite3.connect("old.db")) as old:
        old.executescript(
            (ROOT / "tests/promises/release-1/sqlite.sql").read_text(encoding="utf-8")
        )
    url, before = postgres_server.new_database(), Path("old.db").read_bytes()
    assert "is kept" not in inuit(f"db restore old.db --yes --db {url}").stdout
    assert [it["ok"] for it in inuit.json_lines(f"audit --all --db {url}")] == [True] * 5
    assert sorted(it.name for it in Path().iterdir()) == ["old.db"]
    assert Path("old.db").read_bytes() == before


def spoil_pages(path):
    with path.open("r+b") as file:
        file.seek(4096 * 2)
        file.write(b"\xff" * 4096 * 8)


def change_a_name(path):
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE personal SET text = 'Eve'")


def make_newer(path):
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("spoil", "status", "words"),
    [
        (spoil_pages, 1, "saturday.db is damaged"),
        (lambda it: it.write_bytes(it.read_bytes()[:20_000]), 1, "saturday.db is damaged"),
        (lambda it: it.write_text("players: Ada, Ben"), 1, "no backup at all"),
        (lambda it: it.write_bytes(b""), 1, "is no backup"),
        (change_a_name, 1, "do not match their hashes: one"),
        (make_newer, 2, "saturday.db was made by a newer release"),
        (Path.unlink, 2, "There is no file"),
    ],
)
def test_a_backup_that_is_not_whole_replaces_nothing(inuit, backup, spoil, status, words):
    spoil(backup)
    assert words in inuit("db restore saturday.db --yes", status=status).stderr
    assert games(inuit) == [("one", 1), ("two", 0)]


CRASH = """
import os, sys, inuit
store = inuit.Store()
store.games()
for number in range(30):
    inuit.record(f"late-{number}", "players: Ada, Ben\\nstart: a1 i9")
os.kill(os.getpid(), 9)
"""


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
@pytest.mark.parametrize("also", [None, "copied over", "pages", "header"])
def test_a_restore_after_a_crash_is_whole_whatever_lies_there(inuit, backup, also):
    assert subprocess.run([sys.executable, "-c", CRASH], check=False).returncode == -signal.SIGKILL
    assert Path(f"{STORE}-wal").stat().st_size
    if also == "copied over":
        STORE.write_bytes(backup.read_bytes())
    elif also:
        Path(f"{STORE}-wal").write_bytes(b"")
        spoil_pages(STORE) if also == "pages" else STORE.write_bytes(b"x" * 8192)
    kept = kept_by(inuit("db restore saturday.db --yes"))
    assert games(inuit) == [("one", 0)]
    assert inuit.json("audit one")["ok"]
    assert Path(kept).exists() if also else len(games(inuit, f"--db {kept}")) == 32


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
def test_a_damaged_store_that_is_in_use_is_not_set_aside(inuit, db, backup):
    with Server(db):
        with STORE.open("r+b") as file:
            file.write(b"x" * 8192)
        assert "is in use" in inuit("db restore saturday.db --yes", status=2).stderr


@pytest.mark.parametrize("db", ["sqlite"], indirect=True)
@pytest.mark.parametrize("command", ["games", "audit one", "record one", "db backup b.db"])
def test_damage_is_never_called_safe_to_try_again(inuit, backup, command):
    spoil_pages(STORE)
    said = inuit(command, status=2, stdin="skip").stderr
    assert ("inuit db restore" in said, "safe" in said, Path("b.db").exists()) == (
        True,
        False,
        False,
    )


def test_damage_that_postgresql_reports_is_not_either(inuit, postgres_server):
    url = postgres_server.new_database()
    with contextlib.closing(Database(url)) as database:
        schema.prepare(database)
    postgres_server.execute(
        """CREATE FUNCTION rot() RETURNS trigger LANGUAGE plpgsql
           AS $$ BEGIN RAISE 'invalid page' USING ERRCODE = 'data_corrupted'; END $$;
           CREATE TRIGGER rot BEFORE INSERT ON events EXECUTE FUNCTION rot()""",
        url.rpartition("/")[2],
    )
    said = inuit(f"record g --db {url}", stdin=f"players: Ada, Ben\n{START}", status=2).stderr
    assert ("is damaged" in said, "safe" in said) == (True, False)


def test_neither_the_store_itself_nor_another_programs_database_is_replaced(inuit):
    inuit.record("one", START)
    inuit("db backup saturday.db")
    assert "the store itself" in inuit(f"db restore {STORE} --yes", status=2).stderr
    for name, table in [("other.db", "recipes"), ("alembic.db", "alembic_version")]:
        with contextlib.closing(sqlite3.connect(name)) as other:
            other.execute(f"CREATE TABLE {table} (version_num)")
        assert (
            "other program" in inuit(f"db restore saturday.db --yes --db {name}", status=2).stderr
        )


def test_another_programs_tables_in_postgresql_are_not_dropped(inuit, postgres_server):
    inuit("db backup saturday.db")
    url = postgres_server.new_database()
    postgres_server.execute(
        "CREATE TABLE alembic_version (version_num text); CREATE TABLE events (n int)",
        url.rpartition("/")[2],
    )
    assert "other program" in inuit(f"db restore saturday.db --yes --db {url}", status=2).stderr


@pytest.fixture
def damaged(inuit):
    """Zoltana was erased after the backup, and then a page of the list of games was spoilt."""
    inuit.record("one", START, players="Zoltana, Ben")
    inuit("db backup saturday.db")
    inuit("erase Zoltana --yes")
    with contextlib.closing(sqlite3.connect(STORE)) as connection:
        ((page,),) = connection.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'listings'"
        )
    with STORE.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)


def test_what_a_damaged_store_still_knows_of_erasures_is_carried_over(inuit, damaged):
    said = inuit("db restore saturday.db --yes").stdout
    assert ("is damaged" in said, "do that again" in said) == (True, False)
    assert "Zoltana" not in inuit("games").stdout
    assert len(list(STORE.parent.iterdir())) == 2


def test_a_full_disk_leaves_a_damaged_store_where_it_is(inuit, damaged, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    before = STORE.read_bytes()
    monkeypatch.setattr("inuit.log.sql.sqlite.Sqlite.copy", full)
    assert "No space" in inuit("db restore saturday.db --yes", status=2).stderr
    assert (list(STORE.parent.iterdir()), STORE.read_bytes()) == ([STORE], before)


def test_one_damaged_record_is_pointed_out_and_takes_a_yes_at_a_terminal(inuit):
    inuit.record("one", START)
    change_a_name(STORE)
    inuit.record("two", START)
    assert "in the backup too: one." in inuit("db backup saturday.db").stderr
    inuit("db restore saturday.db --yes --db new.db", status=1, stdin=AtATerminal())
    assert (
        "hashes: one"
        in inuit("db restore saturday.db --db new.db", stdin=AtATerminal(b"y\n")).stdout
    )
    assert inuit.json("audit two --db new.db")["ok"]
