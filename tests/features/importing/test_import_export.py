import csv
import io
import shutil
from pathlib import Path

import pytest

from tests.stories import REPLAYS, events_of, resealed, sheet

START = "start: e5 f4"


def test_import_then_export_gives_back_the_same_bytes(inuit, db):
    inuit(["import", REPLAYS])
    for path in REPLAYS.glob("*.jsonl"):
        assert inuit(f"export {path.stem}").stdout_bytes == path.read_bytes()


def test_again_adds_nothing_longer_adds_the_rest_and_diverged_is_refused(inuit, db):
    inuit.record("a.jsonl", START, "hack 1 d4")
    shutil.copy("a.jsonl", "b.jsonl")
    assert inuit.json("import a.jsonl") == {
        "file": "a.jsonl",
        "game": "a",
        "outcome": "new",
        "added": 6,
    }
    assert inuit.json("import b.jsonl")["outcome"] == "unchanged"
    inuit("record b.jsonl", stdin="hack 1 g3")
    assert inuit.json("import b.jsonl") == {
        "file": "b.jsonl",
        "game": "a",
        "outcome": "extended",
        "added": 3,
    }
    assert inuit.json("import a.jsonl")["outcome"] == "unchanged"
    inuit("record a.jsonl", stdin="hack 2 g3")
    assert inuit("import a.jsonl", status=1).stderr.startswith(
        'a.jsonl:7: This copy parts from the stored "a"'
    )
    assert inuit("export a").stdout_bytes == Path("b.jsonl").read_bytes()


def test_names_are_made_unique_and_a_bad_file_does_not_stop_the_rest(inuit):
    for folder in "abcde":
        Path(folder).mkdir()
        inuit.record(f"{folder}/game.jsonl", START)
    events = events_of(sheet(START, "hack 1 d4"))
    events[4]["data"]["hole"] = "a1"
    Path("b/game.jsonl").write_bytes(resealed(events))
    outcomes = inuit.json_lines("import a b c d e", status=1)
    assert [it.get("game") for it in outcomes] == ["game", None, "game-2", "game-3", "game-4"]


def test_a_game_with_a_wrong_result_is_kept_so_that_it_can_be_mended(inuit):
    inuit.record("a.jsonl", START, "stop: time", "result: 1 0")
    assert "declared 1" in inuit("import a.jsonl").stderr
    inuit("correct a 'result: 0 0' --reason miscounted")
    assert inuit.json("audit a")["ok"]


def test_an_anonymous_export_has_no_personal_text_and_the_same_head(inuit, game):
    inuit.record(game, "title: Zebra", "scribe: Zebra", START, "hack 1 a1 ! Zebra # Zebra")
    inuit(f"correct {game} --turn 1 'hack 1 d4 # Zebra' --reason Zebra --by Zebra")
    for form in ("sheet", "csv", "jsonl"):
        text = inuit(f"export {game} --anonymous --format {form}").stdout
        assert not any(word in text for word in ("Zebra", "Ada", "Ben"))
    shown = inuit.json("replay -", stdin=text)
    assert (shown["head"], shown["next"]) == (inuit.json(f"replay {game}")["head"], "Player 2")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_no_text_becomes_a_formula(inuit, text):
    inuit.record(
        "g.jsonl", START, f"choose 2+1 hack d4 fish d4=1b # {text};{text}", players=f"{text}, Chloé"
    )
    content = inuit("export g.jsonl --format csv").stdout_bytes
    assert content.startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert (row["player"], row["note"]) == (f"'{text}", f"'{text};'{text}")
    assert (row["white"], row["blue"], row["big"], row["points Chloé"]) == ("2", "1", "1", "0")


def test_games_are_listed_and_filtered(inuit, db):
    inuit.record("spring", "date: 2026-03-01", START, "stop: time")
    inuit.record("summer", "date: 2026-07-01", START, "seen: Chloé 15s", players="Chloé, Ben")
    inuit.record("autumn", "date: 2026-10-01", START)
    inuit("correct autumn 'players: Dara, Ben' --reason 'wrong child'")

    def names(options):
        return [row["game"] for row in inuit.json_lines(f"games {options}")]

    assert names("") == ["autumn", "summer", "spring"]
    assert (names("--player ada"), names("--player dara")) == (["spring"], ["autumn"])
    assert (
        names("--player CHLOE\u0301")
        == names("--state finished")
        == names("--date 1.7.2026")
        == ["summer"]
    )
    assert names("--since 2026-07-01") == names("--limit 2") == ["autumn", "summer"]
    assert "Chloé 15, Ben 0" in inuit("games").stdout


def test_the_list_is_rebuilt_from_the_events_alone(inuit, store):
    inuit(["import", REPLAYS])
    before = inuit.json_lines("games")
    with store.database.connect() as connection:
        connection.exec_driver_sql("DELETE FROM listings")
    assert inuit.json_lines("games") == []
    inuit("db rebuild")
    assert inuit.json_lines("games") == before


def test_a_backup_is_a_store_with_what_was_committed(inuit, store):
    inuit.record("g", START, "hack 1 d4")
    with store.database.connect() as unfinished:
        unfinished.exec_driver_sql("INSERT INTO erased VALUES ('not yet')")
        unfinished.rollback()
        inuit("db backup copy.db")
    inuit("db backup copy.db", status=2)
    assert inuit("export g --db copy.db").stdout == inuit("export g").stdout
