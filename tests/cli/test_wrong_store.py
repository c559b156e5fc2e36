"""A slip of the hand in a store's name neither passes for success nor costs a file."""

import contextlib
from pathlib import Path

import pytest

import inuit as library
from inuit.log.store import Store
from tests.stories import refused

START = "start: a1 i9"


READING = [
    "games",
    "tournament list",
    "links",
    "rules",
    "audit --all",
    "db rebuild",
    "db backup b.db",
]
SHEET = f"players: Ada, Ben\n{START}"


@pytest.mark.parametrize(
    "command",
    [
        *READING,
        *("record f.jsonl", "record f.jsonl --rules beginner", "replay game.jsonl", "lessons"),
        *("replay g", "undo g", "fork game.jsonl f.jsonl --turn 1", "erase Ada --yes", "open"),
        *("tournament seat cup", "tournament new cup --dry-run", "stats --all", "print board"),
    ],
)
def test_a_command_that_stores_nothing_refuses_a_store_that_is_not_there(inuit, sample, command):
    said = inuit(f"--db typo/clbu.db {command}", status=2, stdin=SHEET).stderr
    assert "There is no store typo/clbu.db" in said
    assert [it.name for it in Path().iterdir()] == ["game.jsonl"]


@pytest.mark.parametrize("command", ["games", "record f.jsonl", "links"])
def test_nor_is_one_made_in_a_database_of_postgresql_or_at_a_url(inuit, postgres_server, command):
    url = postgres_server.new_database()
    for db in (url, url, "sqlite:///clbu.db"):
        assert "There is no store" in inuit(f"{command} --db {db}", status=2, stdin=SHEET).stderr
    assert list(Path().iterdir()) == []


def test_no_store_in_the_usual_place_is_no_error_and_none_is_made(inuit, db):
    for command in READING:
        inuit(command)
    assert "is empty" in inuit("erase Ada --yes", status=1).stderr
    assert "no link 1" in inuit("links --revoke 1", status=2).stderr
    assert "There is no store" in inuit(["games", "--db", db], status=2).stderr
    assert not Path("store").exists()


@pytest.mark.parametrize("command", ["audit --all", "db backup", "db rebuild"])
def test_an_empty_store_is_pointed_out(inuit, command):
    assert "inuit.db is empty" in inuit(command).stderr
    inuit.record("g", START)
    assert "is empty" not in inuit(command.replace("backup", "backup other.db")).stderr


@pytest.mark.parametrize(
    "command",
    [
        *("record g", "import game.jsonl", "fork game.jsonl g --turn 1", "tournament new cup"),
        *("play p.jsonl --bot random --bot random", "rules beginner --default"),
    ],
)
def test_a_command_that_stores_something_makes_the_store_and_says_so(inuit, sample, command):
    said = inuit(f"{command} --db new/club.db", stdin=SHEET).stderr
    assert said.count("Made a new store: new/club.db") == 1
    assert "new store" not in inuit("record other --db new/club.db", stdin=SHEET).stderr


def test_a_command_that_is_refused_makes_no_store(inuit):
    Path("bad.jsonl").write_text("nonsense")
    inuit("db backup empty.db")
    inuit("record g --db new/club.db", stdin="players: Ada, Ben\nstart: z1 z2", status=1)
    inuit("import bad.jsonl --db new/club.db", status=1)
    inuit("db restore empty.db --db new/club.db", status=2)
    assert not Path("new").exists()


def test_the_library_refuses_and_makes_stores_as_the_commands_do(caplog):
    with library.Store("club.db") as named, library.Store() as usual:
        assert refused(named.games).code == "no-store"
        assert refused(library.record, "f.jsonl", SHEET, db="club.db").code == "no-store"
        assert (usual.games(), list(Path().iterdir())) == ([], [])
        library.Game.from_sheet(SHEET).save("g", db="club.db")
        library.record("h", SHEET)
        assert [it.game for it in (*named.games(), *usual.games())] == ["g", "h"]
    assert caplog.text.count("Made a new store") == 2


@pytest.mark.parametrize("content", [b"x" * 8192, b"Name,Class"])
def test_no_new_game_gets_guessed_rules_while_the_store_is_damaged(inuit, content):
    inuit("rules beginner --default")
    Path("store/inuit.db").write_bytes(content)
    for command in ("record f.jsonl", "simulate --games 1", "print board"):
        assert "rules are not known" in inuit(command, status=2, stdin=SHEET).stderr
    for call in (library.Ruleset.load, lambda: library.Game.from_sheet(SHEET)):
        assert "rules are not known" in str(refused(call))
    assert library.Game.from_sheet(f"rules: beginner\n{SHEET}").rules.name == "beginner"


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


def test_notes_are_not_shared_while_the_entrants_names_cannot_be_looked_up(inuit):
    inuit.record("plain.jsonl", START)
    inuit.record("noted.jsonl", START, "skip # Zoltana is loud")
    Path("store").mkdir()
    Path("store/inuit.db").write_bytes(b"x" * 8192)
    inuit("replay plain.jsonl --anonymous --html plain.html")
    assert (
        "other entrants"
        in inuit("replay noted.jsonl --anonymous --html noted.html", status=2).stderr
    )
    assert not Path("noted.html").exists()
