"""A table's game reaches its tournament, whoever wrote to it and whatever came between."""

import shlex
import shutil
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import inuit as library
from inuit.base.refusal import Unavailable
from inuit.features.tournaments import consequences, game_files

ADA_WINS = "start: a1 i9\nseen: Ada 15s\nresult: Ada=15, Ben=0"
BEN_WINS = "players: Ada, Ben\nstart: a1 i9\nseen: Ben 15s\nresult: Ada=0, Ben=15"


@pytest.fixture
def cup(inuit):
    """Ada and Ben at table 1."""
    Path("roster.txt").write_text("Ada\nBen\n")
    inuit("tournament new cup --roster roster.txt --seed 1")
    inuit("tournament seat cup")


@pytest.fixture
def started(inuit, cup):
    inuit("tournament start cup --table 1")


@pytest.fixture
def counted(started):
    library.record("cup-1-1", ADA_WINS)


@pytest.fixture
def handed_in(inuit, cup):
    inuit.record("t.jsonl", "start: a1 i9", "seen: Ada 15s")
    inuit("tournament result cup --table 1 --game t.jsonl")


@pytest.fixture
def crash(monkeypatch):
    """Runs something in a process that dies right after the game's write."""

    def run(action):
        with monkeypatch.context() as patch:
            patch.setattr(game_files, "after_write", lambda *_: sys.exit())
            patch.setattr(consequences, "take_results", lambda *_: sys.exit())
            with pytest.raises(SystemExit):
                action()

    return run


@pytest.fixture
def left_waiting(started, monkeypatch):
    """A result that has not reached its tournament, as a crash of release 2 could leave one."""
    with monkeypatch.context() as patch:
        patch.setattr(consequences, "update_tournament", lambda *_: None)
        library.record("cup-1-1", ADA_WINS)


def leader(standings):
    first = standings["standings"][0]
    return first["name"] if first["points"] == 5 else None


def stored_ties(tmp_path):
    """What the tournament's stream holds, seen without inuit."""
    with closing(sqlite3.connect(tmp_path / "store/inuit.db")) as store:
        return store.execute(
            "SELECT count(*) FROM events WHERE line LIKE '%game_tied%'"
        ).fetchone()[0]


WRITERS = {
    "inuit.record": lambda *_: library.record("cup-1-1", ADA_WINS),
    "Game.save": lambda *_: library.load("cup-1-1").play(ADA_WINS).save("cup-1-1"),
    "a command": lambda inuit, _: inuit("record cup-1-1", stdin=ADA_WINS),
    "a route": lambda _, http: [
        http.write("games/cup-1-1", "turns", line=it) for it in ADA_WINS.split("\n")
    ],
    "an import": lambda inuit, _: (
        library.load("cup-1-1").play(ADA_WINS).save("t.jsonl"),
        inuit("import t.jsonl"),
    ),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_every_writer_takes_a_result_to_the_tournament_at_once(
    inuit, started, organiser, tmp_path, writer
):
    assert leader(organiser.get("tournaments/cup/standings")) is None
    WRITERS[writer](inuit, organiser)
    assert stored_ties(tmp_path) == 1
    assert leader(organiser.get("tournaments/cup/standings")) == "Ada"


READERS = {
    "standings": lambda inuit, _: inuit("tournament standings cup"),
    "the list": lambda inuit, _: inuit("tournament list"),
    "log": lambda inuit, _: inuit("log cup"),
    "audit": lambda inuit, _: inuit("audit cup"),
    "export": lambda inuit, _: inuit("export cup -o cup.zip"),
    "a route": lambda _, http: http.get("tournaments/cup"),
    "the library": lambda *_: library.Tournament.load("cup"),
}


@pytest.mark.parametrize("reader", READERS)
def test_no_read_of_a_tournament_writes(inuit, left_waiting, organiser, reader):
    before = inuit.json_lines("log --all")
    READERS[reader](inuit, organiser)
    assert inuit.json_lines("log --all") == before


def test_a_game_ends_in_one_commit_with_its_result(inuit, db, started, crash):
    crash(lambda: library.record("cup-1-1", ADA_WINS))
    assert library.load("cup-1-1").position.end is None
    library.record("cup-1-1", ADA_WINS)
    assert leader(inuit.json("tournament standings cup")) == "Ada"


def test_a_name_is_mended_in_one_commit_with_its_game(inuit, db, started, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(consequences, "_rename", lambda *_: sys.exit(3))
        inuit("tournament amend cup Ada --name Adah --reason typo", status=3)
    assert [it.name for it in library.Tournament.load("cup").entrants] == ["Ada", "Ben"]
    inuit("tournament amend cup Ada --name Adah --reason typo")
    assert "Adah" in library.load("cup-1-1").players


def test_tables_that_end_at_once_all_count(inuit, db):
    cup = library.Tournament.create(
        "cup", roster=[f"Child {n}" for n in "ABCDEFGHIJKLMNOPQRSTUVWX"]
    ).seat()
    for table in range(1, 7):
        cup = cup.start(table=table)

    def finish(table):
        first = cup.games[1, table].players[0]
        library.record(f"cup-1-{table}", f"start: a1 i9 a9 i1\nseen: {first} 15s\nresult: 15 0 0 0")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(finish, range(1, 7)))
    assert [it["type"] for it in inuit.json_lines("log cup")].count("game_tied") == 6


def test_a_result_that_was_left_waiting_counts_with_the_next_command(inuit, left_waiting):
    standings = inuit.json("tournament standings cup")
    assert (leader(standings), [it["code"] for it in standings["trouble"]]) == (
        None,
        ["result-waits"],
    )
    assert inuit.json("tournament seat cup")["round"] == 2
    assert leader(inuit.json("tournament standings cup")) == "Ada"


def test_commands_at_once_take_a_waiting_result_once(inuit, db, left_waiting):
    cup = library.Tournament.load("cup")
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: cup.settings(), range(6)))
    assert [it["type"] for it in inuit.json_lines("log cup")].count("game_tied") == 1


def test_a_watcher_hears_of_a_result_from_another_process(started, server):
    after = server.organiser.get("tournaments/cup")["events"]
    with server.organiser.watching(f"tournaments/cup/events?after={after}") as messages:
        library.record("cup-1-1", ADA_WINS)
        assert next(it["data"]["type"] for it in messages if "id" in it) == "game_tied"


def test_a_store_that_cannot_be_written_still_shows_its_standings(
    inuit, handed_in, crash, monkeypatch
):
    crash(lambda: library.load("t.jsonl").correct("seen: Ben 15s", reason="x").save("t.jsonl"))

    def fail(*_):
        raise Unavailable("store-failed", store="-", why="read-only")

    monkeypatch.setattr("inuit.log.sql.streams.SqlStream.extend", fail)
    assert leader(inuit.json("tournament standings cup")) == "Ada"


def test_a_counted_game_that_is_reopened_is_trouble_until_it_is_over_again(
    inuit, counted, organiser
):
    def table():
        return organiser.get("tournaments/cup")["latest"]["tables"][0]

    assert table()["trouble"] is None
    organiser.write("games/cup-1-1", "undo")
    assert "taken back" in table()["trouble"]
    organiser.write("games/cup-1-1", "undo")
    assert "reopened" in table()["trouble"]
    assert inuit.json("tournament tables cup")["tables"][0]["trouble"] == table()["trouble"]
    assert [it["code"] for it in organiser.get("tournaments/cup/standings")["trouble"]] == [
        "game-reopened"
    ]
    assert "reopened" in inuit("tournament seat cup").stderr
    inuit("export cup -o cup.zip")
    assert "reopened" in inuit("tournament standings cup.zip").stderr
    for line in ("seen: Ben 15s", "result: Ada=0, Ben=15"):
        organiser.write("games/cup-1-1", "turns", line=line)
    assert organiser.get("tournaments/cup/rounds/1")["tables"][0]["trouble"] is None
    assert leader(organiser.get("tournaments/cup/standings")) == "Ben"


def test_whoever_reopens_a_counted_game_is_told(inuit, counted, caplog):
    library.load("cup-1-1").undo().save("cup-1-1")
    assert "reopened" in caplog.text
    library.record("cup-1-1", "seen: Ada 15s")
    assert "reopened" in inuit("undo cup-1-1").stderr


def test_trouble_gives_no_name_to_a_link_that_hides_them(started, organiser):
    library.record("cup-1-1", "start: a1 i9\nseen: Ada 15s\nresult: Ada=14, Ben=0")
    scribe = organiser.link("scribe", tournament="cup", place=1, anonymous=True)
    said = str(scribe.get("tournaments/cup"))
    assert said.count("declared 14") == 1
    assert "Ada" not in said


def test_a_game_without_its_result_says_that_it_waits_for_one(inuit, started):
    assert "once it has" in inuit("record cup-1-1", stdin="start: a1 i9\nseen: Ada 15s").stderr
    assert (
        inuit("record cup-1-1", stdin="result: Ada=15, Ben=0").stderr
        == "The result counts in cup.\n"
    )


def test_play_after_a_game_was_counted_counts_and_a_note_does_not(inuit, handed_in):
    head = inuit.json("tournament standings cup")["head"]
    inuit("note t.jsonl 'well played'")
    assert inuit.json("tournament standings cup")["head"] == head
    inuit("record t.jsonl", stdin="seen: Ben 16s")
    assert leader(inuit.json("tournament standings cup")) == "Ben"
    assert inuit.json("audit cup")["ok"]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_corrected_export_changes_nothing_until_it_is_handed_in_as_it_says(
    inuit, db, counted, lang
):
    inuit("export cup-1-1 -o 'my try.jsonl'")
    before = inuit("export cup-1-1").stdout, inuit("export cup").stdout
    said = inuit(
        f"correct 'my try.jsonl' --from - --reason swapped --lang {lang}",
        stdin=inuit("export cup-1-1 --format sheet").stdout.partition("seen:")[0] + "seen: Ben 15s",
    ).stderr
    assert (inuit("export cup-1-1").stdout, inuit("export cup").stdout) == before
    inuit(shlex.split(said.partition(": inuit ")[2]))
    assert leader(inuit.json("tournament standings cup")) == "Ben"


def test_an_export_that_is_recorded_to_its_end_says_how_to_hand_it_in(inuit, started):
    inuit("export cup-1-1 -o laptop.jsonl")
    said = inuit("record laptop.jsonl", stdin=ADA_WINS).stderr
    assert leader(inuit.json("tournament standings cup")) is None
    inuit(shlex.split(said.partition(": inuit ")[2]))
    assert leader(inuit.json("tournament standings cup")) == "Ada"


def test_only_the_very_file_that_was_handed_in_flows_on(inuit, db, handed_in):
    shutil.copy("t.jsonl", "twin.jsonl")
    assert "only a copy" in inuit("correct twin.jsonl 'seen: Ben 15s' --reason x").stderr
    assert leader(inuit.json("tournament standings cup")) == "Ada"
    Path("elsewhere").mkdir()
    assert "Ben moves" in inuit("correct elsewhere/../t.jsonl 'seen: Ben 16s' --reason x").stderr


def test_a_file_that_was_handed_in_is_caught_up_after_a_crash(inuit, handed_in, crash):
    crash(lambda: library.load("t.jsonl").correct("seen: Ben 15s", reason="x").save("t.jsonl"))
    assert leader(inuit.json("tournament standings cup")) == "Ben"


@pytest.mark.parametrize("fate", ["deleted", "damaged", "another game", "a fork"])
def test_what_later_lies_at_that_path_does_no_harm(inuit, handed_in, fate):
    before = inuit.json("tournament standings cup"), inuit.json_lines("games")
    branch = library.load("t.jsonl").fork(0)
    Path("t.jsonl").unlink()
    if fate == "damaged":
        Path("t.jsonl").write_text("oops")
    elif fate != "deleted":
        (branch if fate == "a fork" else library.Game.from_sheet(BEN_WINS)).save("t.jsonl")
    assert (inuit.json("tournament standings cup"), inuit.json_lines("games")) == before


def test_a_file_that_parted_from_the_store_is_saved_and_does_not_count(inuit, handed_in):
    inuit("note cup-1-1 'at the desk'")
    said = inuit("correct t.jsonl 'seen: Ben 15s' --reason x").stderr
    assert 'same change to "cup-1-1"' in said
    assert (
        library.load("t.jsonl").position.winners,
        leader(inuit.json("tournament standings cup")),
    ) == (("Ben",), "Ada")


def test_a_file_that_cannot_be_taken_in_gives_no_result(inuit, db, started):
    inuit("export cup-1-1 -o laptop.jsonl")
    inuit("record laptop.jsonl", stdin=ADA_WINS)
    inuit("record cup-1-1", stdin="start: i9 a1")
    assert (
        "parts from"
        in inuit("tournament result cup --table 1 --game laptop.jsonl", status=1).stderr
    )
    assert inuit.json("tournament tables cup")["tables"][0]["fish"] is None


def test_erasure_forgets_a_path_that_holds_the_name(inuit, tmp_path):
    Path("roster.txt").write_text("Zoltána\nBen\n")
    inuit("tournament new cup --roster roster.txt")
    inuit("tournament seat cup")
    inuit.record("ZoltánaVsBen.jsonl", "start: a1 i9", "stop: time", players="Zoltána, Ben")
    inuit("tournament result cup --table 1 --game ZoltánaVsBen.jsonl")
    inuit("erase Zoltána --yes")
    assert not any(b"Zolt" in path.read_bytes() for path in (tmp_path / "store").iterdir())


@pytest.mark.parametrize("lines", ["start: a1 i9\nseen: Ada 15s\nresult: Ada=3, Ben=0", ADA_WINS])
@pytest.mark.parametrize("flag", ["", "--strict"])
def test_a_stored_tournament_is_audited_as_its_archive_is(inuit, started, organiser, lines, flag):
    library.record("cup-1-1", lines)
    inuit("export cup -o cup.zip")
    status = int(bool(flag) or lines != ADA_WINS)
    stored, packed = (inuit.json(f"audit {it} {flag}", status=status) for it in ("cup", "cup.zip"))
    assert [it | {"source": "cup-1-1"} for it in packed["findings"]] == stored["findings"] != []
    assert organiser.get(f"records/cup/audit?strict={bool(flag)}") == stored


def test_whoever_spoils_the_file_that_was_handed_in_is_told(inuit, handed_in):
    assert "does not count" in inuit("record t.jsonl", stdin="result: 3 0").stderr
    assert "reopened" in inuit("undo t.jsonl").stderr


def test_an_older_copy_cannot_be_handed_in(inuit, handed_in):
    shutil.copy("t.jsonl", "old.jsonl")
    inuit("correct t.jsonl 'seen: Ben 15s' --reason x")
    assert (
        "older copy"
        in inuit("tournament correct cup --table 1 --game old.jsonl --reason x", status=1).stderr
    )
    assert "Ada moves" in inuit("correct t.jsonl 'seen: Ada 16s' --reason x").stderr


def test_an_export_is_a_copy_even_where_the_file_lay_that_was_handed_in(inuit, handed_in):
    inuit("export cup-1-1 -o t.jsonl --force")
    assert "only a copy" in inuit("correct t.jsonl 'seen: Ben 15s' --reason x").stderr
    assert leader(inuit.json("tournament standings cup")) == "Ada"


def test_a_backup_keeps_its_results_whatever_becomes_of_the_file(inuit, db, handed_in):
    inuit("db backup b.db")
    inuit("correct t.jsonl 'seen: Ben 15s' --reason x")
    assert leader(inuit.json("tournament standings cup --db b.db")) == "Ada"


def test_erasure_finds_the_path_of_a_game_that_was_replaced_and_spares_other_paths(
    inuit, cup, tmp_path
):
    Path("Abend").mkdir()
    for name, command in [("Ada-1.jsonl", "result"), ("Abend/t.jsonl", "correct --reason x")]:
        inuit.record(name, "start: a1 i9", "seen: Ada 15s")
        inuit(f"tournament {command} cup --table 1 --game {name}")
    inuit.record("other", "start: a1 i9")
    assert "no longer follows" not in inuit("erase Ben other --yes").stdout
    assert inuit("erase Ada --yes").stdout.count("no longer follows") == 1
    assert not any(b"Ada" in path.read_bytes() for path in (tmp_path / "store").iterdir())


def test_a_game_in_a_file_that_names_its_rules_needs_no_store_that_works(inuit, monkeypatch):
    Path("broken.db").write_text("not a database")
    monkeypatch.setenv("INUIT_DB", "broken.db")
    sheet = f"players: Ada, Ben\nrules: kayanak-1998\n{ADA_WINS}"
    assert inuit("record g.jsonl", stdin=sheet).stderr == ""
    assert "The game is saved" in inuit("correct g.jsonl 'title: x' --reason x").stderr


def test_a_copy_that_cannot_be_handed_in_is_not_told_to_be(inuit, counted):
    for name in ("parted", "reopened"):
        inuit(f"export cup-1-1 -o {name}.jsonl")
    assert "not over" in inuit("undo reopened.jsonl").stderr
    inuit("note cup-1-1 nice")
    way_out = 'same change to "cup-1-1"'
    assert way_out in inuit("correct parted.jsonl 'title: x' --reason x").stderr
    again = "tournament correct cup --table 1 --game parted.jsonl --reason x"
    assert way_out in inuit(again, status=1).stderr


def test_a_sheet_finishes_the_game_of_a_table_that_was_started(inuit, db, started):
    Path("t.txt").write_text(f"players: Ada, Ben\n{ADA_WINS}")
    inuit("tournament result cup --table 1 --game t.txt")
    (tie,) = (it for it in inuit.json_lines("log cup") if it["type"] == "game_tied")
    assert tie["personal"]["reason"]["text"] == "from the sheet"


def test_a_name_is_mended_just_as_her_game_ends(inuit, db, started, monkeypatch):
    cup, update, amending = library.Tournament.load("cup"), consequences.update_tournament, []

    def amend_meanwhile(*arguments):
        if not amending:
            amending.append(None)
            amending.append(pool.submit(cup.amend, "Ada", name="Adah", reason="typo"))
            time.sleep(0.3)
        update(*arguments)

    monkeypatch.setattr(consequences, "update_tournament", amend_meanwhile)
    with ThreadPoolExecutor(1) as pool:
        library.record("cup-1-1", ADA_WINS)
    assert amending[1].result().standings()[0].name == "Adah"
    assert leader(inuit.json("tournament standings cup")) == "Adah"


def test_a_game_is_not_said_to_have_failed_if_only_an_erasure_after_it_does(
    inuit, started, monkeypatch, caplog
):
    inuit.record("other", players="Zoltana, Cem")
    inuit("erase Zoltana --yes")

    def fail(*_):
        raise Unavailable("store-failed", store="-", why="full")

    monkeypatch.setattr(consequences, "erase_connected", fail)
    assert library.record("cup-1-1", ADA_WINS)["end"] == "fish"
    assert "full" in caplog.text


def test_every_reader_is_told_of_a_waiting_result_in_its_own_words(
    inuit, left_waiting, organiser, caplog
):
    library.Tournament.load("cup")
    assert "has a new result" in caplog.text
    assert "inuit tournament settings" in inuit("tournament standings cup").stderr
    on_the_desk = organiser.get("tournaments/cup")["latest"]["tables"][0]["trouble"]
    assert (
        on_the_desk
        == "The game has a new result. It counts with the next change to the tournament."
    )
