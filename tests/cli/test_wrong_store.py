"""A slip of the hand in a store's name neither passes for success nor costs a file."""

import contextlib
from pathlib import Path

import pytest

from inuit.log.store import Store

START = "start: a1 i9"


@pytest.mark.parametrize(
    ("command", "status"),
    [("audit --all", 0), ("db backup", 0), ("db rebuild", 0), ("erase Cleo --yes", 1)],
)
def test_an_empty_store_is_pointed_out(inuit, command, status):
    inuit.record("g", START)
    assert "typo.db is empty" in inuit(f"{command} --db typo.db", status=status).stderr
    line = command.replace("backup", "backup other.db")
    assert "is empty" not in inuit(line, status=status).stderr


@pytest.mark.parametrize("command", ["games", "record g", "db restore saturday.db --yes"])
def test_another_kind_of_file_is_not_called_a_damaged_store(inuit, command):
    inuit("db backup saturday.db")
    Path("roster.csv").write_text(roster := "Name,Class\nAda,1a\n")
    said = inuit(f"{command} --db roster.csv", status=2, stdin="players: Ada, Ben").stderr
    assert ("some other file" in said, Path("roster.csv").read_text()) == (True, roster)


@pytest.mark.parametrize("target", ["store/inuit.db", "store/inuit.db-wal", "saturday.db"])
@pytest.mark.parametrize("command", ["export g -o", "replay g --svg", "print board -o"])
def test_no_output_is_written_over_a_store_or_a_backup(inuit, command, target):
    with contextlib.closing(Store("store/inuit.db")):  # While this is open, the log stays.
        inuit.record("g", START)
        inuit("db backup saturday.db")
        before = Path(target).read_bytes()
        assert "never written over" in inuit(f"{command} {target} --force", status=2).stderr
        assert Path(target).read_bytes() == before
