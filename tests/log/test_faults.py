"""Real processes, killed, starved and cut off."""

import contextlib
import os
import random
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.promises.frozen import restore
from tests.serving import in_process
from tests.stories import INUIT, ROOT, process

resource = pytest.importorskip("resource", reason="these faults are staged with POSIX calls")

START = "start: e5 f4"

# Records turns until it is killed or has done its share, and prints each one that was acknowledged.
WRITER = """
import sys
from inuit.app.loading import find_game
from inuit.app.locator import RecordLocator
from inuit.features.recording.session import RecordingSession
from inuit.features.wiring import open_repository
from inuit.game.sheets.statements import statement
from inuit.base.refusal import Conflict

game, who, turns = sys.argv[1:]
repository = open_repository(RecordLocator())
scribe = RecordingSession(repository, find_game(repository, game))
for number in range(int(turns)):
    while True:
        try:
            here = scribe.game.rules.board.names[scribe.game.position.here]
            scribe.take(statement(f"move 2 {here} # {who}-{number}"))
            break
        except Conflict:
            pass
    print(f"{who}-{number}", flush=True)
"""


def writer(game, who, turns):
    return subprocess.Popen(
        [sys.executable, "-c", WRITER, game, who, str(turns)], stdout=subprocess.PIPE, text=True
    )


def notes(inuit, game):
    lines = inuit(f"export {game} --format sheet").stdout.splitlines()
    assert inuit.json(f"replay {game}")["roll"] is None, "half a turn was stored"
    return [line.partition(" # ")[2] for line in lines if " # " in line]


def test_kill_9_loses_no_acknowledged_turn_and_stores_no_half(inuit, game):
    inuit.record(game, START)
    for who in "abc":
        with writer(game, who, 10**6) as child:
            acknowledged = [child.stdout.readline().strip() for _ in range(5)]
            time.sleep(random.Random(who).random() / 50)
            child.kill()
            acknowledged += child.stdout.read().split()
        inuit(f"record {game}", stdin="")
        stored = [note for note in notes(inuit, game) if note.startswith(who)]
        assert stored[: len(acknowledged)] == acknowledged
        assert len(stored) - len(acknowledged) in (0, 1)


def test_several_writers_at_once_lose_and_double_nothing(inuit, game):
    inuit.record(game, START)
    with contextlib.ExitStack() as stack:
        children = [stack.enter_context(writer(game, who, 15)) for who in "abc"]
        acknowledged = [line for child in children for line in child.stdout.read().split()]
    assert len(acknowledged) == 45
    assert sorted(notes(inuit, game)) == sorted(acknowledged)


def test_several_first_uses_at_once_create_one_store(db):
    command = [*INUIT, "rules", "beginner", "--default"]
    children = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [child.wait(120) for child in children] == [0, 0, 0]


@pytest.mark.parametrize("name", ["g.jsonl", "g"])
def test_a_full_disk_is_reported_and_loses_nothing(inuit, name):
    inuit.record(name, START)
    limit = 100_000

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    lines = "".join(f"hack 0 # {number} {'x' * 3000}\n" for number in range(100))
    failed = process("record", name, input=lines.encode(), preexec_fn=fill_disk)
    message = failed.stderr.decode()
    assert (failed.returncode, message.count("\n")) == (2, 1)
    assert len(notes(inuit, name)) == int(message.split(":")[1]) - 1 > 0
    inuit(f"record {name}", stdin="hack 0")


def without_privileges():
    """Root may write anywhere, so the child gives that up."""
    if os.geteuid() == 0:
        import ctypes

        drop_capability, override_permissions = 24, 1
        assert ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0) == 0


@pytest.mark.parametrize("name", ["shelf/g.jsonl", "g"])
def test_a_read_only_folder_is_reported_and_loses_nothing(inuit, name):
    Path("shelf").mkdir()
    inuit.record(name, START)
    paths = [Path("shelf"), *Path().glob("store"), *Path().glob("*/*")]
    for path in paths:
        path.chmod(0o555)
    failed = process("record", name, input=b"skip", preexec_fn=without_privileges)
    for path in paths:
        path.chmod(0o755)
    assert (failed.returncode, failed.stderr.count(b"\n")) == (2, 1)
    assert inuit.json(f"replay {name}")["turn"] == 0


def test_a_lost_connection_is_made_again(inuit, postgres_server, monkeypatch):
    url = postgres_server.new_database()
    monkeypatch.setenv("INUIT_DB", url)
    inuit.record("g", START)
    with subprocess.Popen(
        [*INUIT, "record", "g"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL
    ) as child:
        child.stdin.write(b"hack 0 # before\n")
        child.stdin.flush()
        while child.poll() is None and not notes(inuit, "g"):
            time.sleep(0.05)
        postgres_server.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            f"WHERE datname = '{url.rpartition('/')[2]}'"
        )
        child.communicate(b"hack 0 # after\n")
    assert (child.returncode, notes(inuit, "g")) == (0, ["before", "after"])


def test_a_connection_lost_within_a_write_stores_nothing_of_it(inuit, postgres_server, monkeypatch):
    url = postgres_server.new_database()
    monkeypatch.setenv("INUIT_DB", url)
    inuit.record("g", START)
    postgres_server.execute(
        """CREATE FUNCTION die() RETURNS trigger LANGUAGE plpgsql
           AS $$ BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NEW; END $$;
           CREATE TRIGGER die BEFORE INSERT ON personal FOR EACH ROW EXECUTE FUNCTION die()""",
        url.rpartition("/")[2],
    )
    failed = process("record", "g", input=b"hack 1 d4 # lost")
    assert (failed.returncode, b"safe to try again" in failed.stderr) == (2, True)
    assert inuit.json("replay g")["open"] == []


def test_a_torn_last_line_is_kept_aside_and_the_record_goes_on(inuit):
    inuit.record("g.jsonl", START, "hack 2 d4 d5")
    record = Path("g.jsonl")
    whole = record.read_bytes()
    record.write_bytes(whole[:-20])
    assert "cut off" in inuit("replay g.jsonl", status=1).stderr
    assert "g.jsonl.torn" in inuit("record g.jsonl", stdin="hack 2 d4 d5\nskip").stderr
    assert Path("g.jsonl.torn").read_bytes() == whole.splitlines()[-1][:-19] + b"\n"
    assert inuit.json("replay g.jsonl")["turn"] == 2


def test_a_line_torn_within_a_letter_spoils_no_other_line(inuit):
    inuit.record("g.jsonl", START, "hack 0 # é", players="Chloé, Ben")
    whole = Path("g.jsonl").read_bytes()
    Path("g.jsonl").write_bytes(whole[: whole.rindex("é".encode()) + 1])
    assert inuit.json("record g.jsonl", stdin="hack 0")["players"][0]["name"] == "Chloé"


def test_a_file_in_another_encoding_becomes_utf_8_before_an_append(inuit):
    inuit.record("g.jsonl", START, players="Chloé, Ben")
    record = Path("g.jsonl")
    original = record.read_bytes()
    record.write_text(original.decode().rstrip(), encoding="utf-16", newline="\r\n")
    inuit("record g.jsonl", stdin="skip")
    assert record.read_bytes().startswith(original)
    assert [path.name for path in Path().iterdir()] == ["g.jsonl"]


@pytest.mark.parametrize("release", [None, "release-1", "release-2"])
def test_a_backup_on_a_read_only_stick_is_read_and_left_as_it_is(inuit, release):
    stick = Path("stick")
    if release:
        restore(ROOT / "tests/promises" / release, "stick/b.db")
        with contextlib.closing(sqlite3.connect("stick/b.db")) as backup:
            backup.execute("PRAGMA journal_mode=WAL")
    else:
        stick.mkdir()
        inuit.record("g", START)
        inuit("db backup stick/b.db")
    before = (stick / "b.db").read_bytes()
    (stick / "b.db").chmod(0o444)
    stick.chmod(0o555)

    def run(*command):
        sheet = f"players: Ada, Ben\n{START}"
        given = {"preexec_fn": without_privileges, "text": True, "input": sheet}
        return process(*command, "--db", "stick/b.db", **given)

    assert "Ada" in run("games").stdout
    for command in (["audit", "--all"], ["rules"], ["db", "backup", "copy.db"]):
        assert run(*command).returncode == 0, command
    assert "read-only" in run("record", "new", "--rules", "kayanak-1998").stderr
    assert ([it.name for it in stick.iterdir()], (stick / "b.db").read_bytes()) == (
        ["b.db"],
        before,
    )
    assert inuit("games --db copy.db").stdout == run("games").stdout


def test_a_closed_store_on_a_full_disk_is_read_and_a_write_is_told_why_not(inuit):
    inuit.record("g", START)

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    assert "Ada" in process("replay", "g", preexec_fn=fill_disk, text=True).stdout
    failed = process("record", "g", input="skip", preexec_fn=fill_disk, text=True)
    assert (failed.returncode, "full" in failed.stderr, "again" in failed.stderr) == (
        2,
        True,
        False,
    )
    assert inuit.json("record g", stdin="skip")["turn"] == 1
    with in_process():  # The organiser's link is there now, so a start would not have to write.
        pass
    served = process("serve", "--port", "0", preexec_fn=fill_disk, text=True)
    assert (served.returncode, "full" in served.stderr) == (2, True)
