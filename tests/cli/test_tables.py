"""`inuit export --format tables`."""

import csv
import shutil
from pathlib import Path

import pytest

from tests.leagues import open_day, record_round

FILES = ["actions.csv", "games.csv", "turns.csv"]


def table(name, columns, **options):
    with Path("t", f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return [
            " ".join(row[it] or "." for it in columns.split())
            for row in csv.DictReader(file, **options)
        ]


def files():
    return sorted(it.name for it in Path("t").iterdir())


def test_turns_and_actions_are_as_they_count_after_corrections(inuit):
    lines = [
        "hack 2+1 b2 c2",
        "hack 4 f6",
        "fish _ b2=1b2s c2=_",
        "unseen",
        "skip",
        "hack 2+drop g6 melt a9",
    ]
    inuit.record("g", "start: c3 g7", "hack 1+1 d2", "skip", *lines)
    inuit("correct g 'hack 3+1 d3' --turn 1 --reason slip")
    inuit("export g --format tables -o t")
    assert files() == FILES
    assert table(
        "turns", "turn seat player kind symbol white blue sign dots big small points mended"
    ) == [
        "1 0 Ada roll hack 3 1 . 4 0 0 0 1",
        "2 1 Ben skip . . . . . 0 0 0 0",
        "3 0 Ada roll hack 2 1 . 3 0 0 0 0",
        "4 1 Ben roll hack . . . 4 0 0 0 0",
        "5 0 Ada roll fish . . . . . . 4 0",
        "6 1 Ben unseen . . . . . . . 0 0",
        "7 0 Ada skip . . . . . 0 0 4 0",
        "8 1 Ben roll hack 2 0 drop 2 0 0 0 0",
    ]
    assert table("actions", "turn action seat verb hole big small") == [
        *("1 1 0 hack d3 . .", "3 1 0 hack b2 . .", "3 2 0 hack c2 . .", "4 1 1 hack f6 . ."),
        *("5 1 0 fish b2 1 2", "5 2 0 fish c2 . .", "8 1 1 hack g6 . .", "8 2 1 melt a9 . ."),
    ]
    assert table("games", "source seats turns end all_seen player_1 player_2 points_0") == [
        "g 2 8 . 0 Ben . 4"
    ]
    (game,) = inuit.json_lines("games")
    assert {it for name in ("games", "turns", "actions") for it in table(name, "game")} == {
        game["id"]
    }


def test_a_fork_names_its_parent_and_the_turns_that_it_inherited(inuit):
    inuit.record("g", "start: c3 g7", "skip", "skip")
    inuit("fork g f --turn 1")
    inuit("record f --from -", stdin="hack 1+1 f6")
    inuit("export f g g --format tables -o t")
    parent, fork = (it.split() for it in table("games", "game parent"))
    assert (parent[1], fork[1]) == (".", parent[0])
    assert table("turns", "inherited") == ["0", "0", "1", "0"]


def test_a_tournaments_games_have_their_table_and_entrants(inuit):
    open_day(inuit, "cup", "Ada Meyer", "Ben Roth", more="--title 'Meyer cup'")
    record_round(inuit, "cup")
    inuit("export --all --format tables -o t")
    (seats,) = table("games", "round table entrant_0 player_0 entrant_1 player_1 end")
    assert seats in ("1 1 1 Ada Meyer 2 Ben Roth fish", "1 1 2 Ben Roth 1 Ada Meyer fish")
    inuit("export cup --format tables -o t --force --anonymous")
    assert table("games", "source title player_0") == [". . Player 1"]
    assert not any(b"Meyer" in it.read_bytes() for it in Path("t").iterdir())


@pytest.mark.parametrize(("more", "separator"), [("", ","), ("--excel --lang de", ";")])
def test_users_text_stays_text(inuit, more, separator):
    inuit.record("g", 'title: =HYPERLINK("x"), really', "start: c3 g7", "skip", players="@Ada, Zoë")
    inuit(f"export g --format tables -o t {more}")
    assert table("games", "title player_0 player_1", delimiter=separator) == [
        "'=HYPERLINK(\"x\"), really '@Ada Zoë"
    ]
    assert table("turns", "player", delimiter=separator) == ["'@Ada"]
    assert len(table("games", "date", delimiter=separator)[0]) == len("2026-03-14")


def test_a_damaged_game_leaves_no_row_and_the_rest_are_written(inuit, sample):
    Path("bad.jsonl").write_bytes(Path(sample).read_bytes()[:-40])
    assert "bad.jsonl" in inuit("export bad.jsonl game.jsonl --format tables -o t", status=1).stderr
    assert (table("games", "source"), len(table("turns", "turn"))) == (["game.jsonl"], 41)
    assert (
        "no tables were written"
        in inuit("export bad.jsonl --format tables -o t --force", status=1).stderr
    )
    assert (files(), table("games", "source")) == (FILES, ["game.jsonl"])


def test_nothing_is_overwritten_unasked_and_a_mistake_leaves_no_folder(inuit, sample):
    for line, words in {
        "export game.jsonl --format tables": "Name a folder",
        "export game.jsonl --format tables -o game.jsonl": "a folder is needed",
        "export gaem.jsonl --format tables -o t": "gaem.jsonl",
        "export game.jsonl game.jsonl -o t": "Only --format tables",
        "export . -o t": "Only --format tables",
        "export --format tables -o t": "Name a game",
    }.items():
        assert words in inuit(line, status=2).stderr, line
    assert not Path("t").exists()
    Path("t/.inuit-draft-0").mkdir(parents=True)
    shutil.copy(sample, "t/turns.csv")
    assert "exists already" in inuit("export game.jsonl --format tables -o t", status=2).stderr
    assert (
        "the record itself"
        in inuit("export t/turns.csv --format tables -o t --force", status=2).stderr
    )
    inuit("export game.jsonl --format tables -o t --force")
    assert files() == FILES
