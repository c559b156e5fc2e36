"""Erasure takes one person, wherever the records lead, and nobody else."""

import shutil
import zipfile
from pathlib import Path

import pytest

from inuit.app.loading import find_game
from inuit.app.locator import RecordLocator
from inuit.features.privacy import erasing
from inuit.features.privacy.requests import ErasureRequest
from inuit.features.recording import games
from inuit.features.wiring import open_repository
from tests.stories import AtATerminal, refused

START = "start: a1 i9"


def names(inuit, game):
    return [player["name"] for player in inuit.json(f"replay {game}")["players"]]


def texts(view, key="items"):
    return sorted({it["text"] for it in view[key]})


def in_store(word):
    return any(word.encode() in path.read_bytes() for path in Path("store").iterdir())


def seated(inuit, *children, name="cup"):
    Path("roster.csv").write_text("\n".join(["Name,Class", *children]), encoding="utf-8")
    inuit(f"tournament new {name} --roster roster.csv --seed 1")
    inuit(f"tournament seat {name}")


def hand_in(inuit, path, players, *notes, command="result"):
    inuit.record(path, START, *(f"skip # {it}" for it in notes), "stop: time", players=players)
    return inuit(f"tournament {command} cup --table 1 --game {path}")


def test_an_entrant_keeps_her_seat_in_a_game_that_calls_her_by_another_childs_name(inuit, db):
    seated(inuit, "Ada Schmidt,1a", "Ben,1a")
    hand_in(inuit, "t.jsonl", "Ada, Ben", "Ada sneezed")
    inuit("fork cup-1-1 branch --turn 1")
    inuit("tournament enter cup Ada")
    inuit.record("own", START, "skip # Ada beat Ada Schmidt", "skip # like Ada Schmidt")
    done = inuit.json("erase Ada --yes")
    assert (texts(done), done["spared"]) == (["Ada", "Ada beat Ada Schmidt"], ["Ada Schmidt"])
    assert texts(done, "doubtful") == ["Ada sneezed"]
    assert [names(inuit, it)[0] for it in ("cup-1-1", "branch", "own")] == [
        "Ada",
        "Ada",
        "Player 1",
    ]
    inuit("erase 'Ada Schmidt' --yes")
    assert "Ada" not in inuit("export branch").stdout + inuit("export cup").stdout
    assert inuit.json("audit cup")["ok"]


def test_in_a_tournament_file_one_of_two_namesakes_goes_with_her_seat(inuit):
    seated(inuit, "Ada,1a", "Ada,1b")
    inuit("tournament start cup --table 1")
    inuit("export cup -o cup.zip")
    with zipfile.ZipFile("cup.zip") as packed:
        packed.extractall("out")
    said = inuit("erase Ada out/tournament.jsonl --yes", status=2).stderr
    assert "Ada (1a), entrant 1 of out/tournament.jsonl or Ada (1b), entrant 2 of" in said
    assert "Ada (1a) or Ada (1b)" in inuit("erase Ada out/games --yes", status=2).stderr
    inuit("erase 2 out --yes")
    entrants = inuit.json("tournament entrants out/tournament.jsonl")["entrants"]
    assert [it["name"] for it in entrants] == ["Ada", "Entrant 2"]
    assert [it for it in names(inuit, "out/games/1-1.jsonl") if "Ada" in it] == ["Ada (1a)"]


@pytest.mark.parametrize(
    ("name", "line", "known", "listed"),
    [
        ("Jona", "skip # Jonas sneezed", "Cleo", True),
        ("Anna", "title: Anna-Lena wins", "Cleo", True),
        ("Anna", "title: Anna-Lena wins", "Anna-Lena", False),
        ("Will", "skip # this hole will freeze", "Cleo", True),
    ],
)
@pytest.mark.parametrize("plays", [True, False], ids=["own game", "another's game"])
def test_a_text_that_may_mean_something_else_stays(inuit, name, line, known, listed, plays):
    inuit.record("first", START, players=f"{name}, {known}")
    lines = [line, START] if line.startswith("title") else [START, line]
    inuit.record("second", *lines, players=f"{name if plays else 'Dara'}, Ben")
    done, text = inuit.json(f"erase {name} --yes"), line.replace("#", ":").partition(": ")[2]
    assert (texts(done), texts(done, "doubtful")) == ([name], [text] * listed)
    assert text in inuit("export second").stdout


@pytest.mark.parametrize(
    ("name", "text"),
    [("Jan", "Club night 12 Jan"), ("Tom", "Tom and Jerry"), ("Summer", "Summer cup")],
)
def test_one_short_or_ordinary_word_in_a_strangers_game_is_only_listed(inuit, name, text):
    inuit.record("own", START, players=f"{name}, Ben")
    inuit.record(f"club-{name.lower()}", f"title: {text}", START, players="Kim, Lou")
    done = inuit.json(f"erase {name} --yes")
    assert (texts(done), texts(done, "doubtful")) == ([name], [text, f"club-{name.lower()}"])


def test_running_an_erasure_twice_takes_no_second_child(inuit):
    seated(inuit, "Ada,1a", "Ada Schmidt,1a")
    inuit.record("g.jsonl", START, players="Jürgen, Jurgen")
    for command in ("erase Ada cup --yes", "erase Jürgen g.jsonl --yes"):
        inuit(command)
        inuit(command, status=1)
    assert "erased already" in inuit("erase 1 cup --yes", status=1).stderr
    assert "Ada Schmidt" in inuit("tournament entrants cup").stdout
    assert names(inuit, "g.jsonl") == ["Player 1", "Jurgen"]


@pytest.mark.parametrize(
    ("typed", "children"),
    [
        ("Mia (4a)", ["Mia,4a", "Mia,4b"]),
        ("Ada Schulz", ["Ada Schulz,1a", "Ada,1a"]),
        ("Jürgen", ["Jürgen,1a", "Jurgen,1a"]),
    ],
)
@pytest.mark.parametrize("where", ["cup", ""])
def test_a_second_run_takes_no_second_child_even_with_all_that_is_doubtful(
    inuit, typed, children, where
):
    seated(inuit, *children)
    inuit("tournament start cup --table 1")
    inuit(command := f"erase '{typed}' {where} --also all --yes")
    name, _, school_class = children[1].partition(",")
    assert f"{name} ({school_class}) stays" in inuit(command, status=1).stderr
    left = inuit(f"erase '{name} ({school_class})' cup --dry-run").stdout
    assert f"{name} ({school_class}) is entrant 2 of cup" in left


def test_the_marks_that_an_erasure_printed_hold_after_it(inuit):
    seated(inuit, "Jürgen Groß,1a", "Ben,1a")
    inuit.record("other", START, "skip # Jürgen watched", "skip # Ben too", players="Paul, Kim")
    inuit("correct other 'players: Hugo, Kim' --reason 'wrong child'")
    for command, left in [("erase 1 cup other", "Jürgen watched"), ("erase Hugo", "Paul")]:
        (doubtful,) = inuit.json(f"{command} --yes")["doubtful"]
        assert texts(inuit.json(f"{command} --also {doubtful['mark']} --yes")) == [left]
    assert "give the name" in inuit("erase 1 cup --also all --yes", status=1).stderr


def test_a_former_name_that_was_spared_does_not_become_the_erased_entrants(inuit):
    seated(inuit, "Paul Roth,1a", "Hugo Lang,1a")
    inuit("tournament amend cup 1 --name 'Hugo Lang' --reason swapped")
    inuit("tournament amend cup 2 --name 'Paul Roth' --reason swapped")
    marks = {it["text"]: it["mark"] for it in inuit.json("erase 1 cup --yes")["doubtful"]}
    assert "erased already" in inuit("erase 1 cup --also all --yes", status=1).stderr
    assert texts(inuit.json(f"erase 1 cup --also {marks['Hugo Lang']} --yes")) == ["Hugo Lang"]
    assert "Paul Roth" in inuit("tournament standings cup").stdout


def test_a_child_whose_misspelt_name_was_erased_is_not_screened_from_an_import(inuit):
    inuit.record("friendly", START, players="Jona, Ben")
    inuit.record("g.jsonl", START, players="Jona, Kim")
    inuit("correct g.jsonl 'players: Jonas, Kim' --reason typo")
    inuit("import g.jsonl")
    assert len(inuit.json("erase Jona --yes")["items"]) == 2
    inuit("record g.jsonl", stdin="skip # Jonas sneezed")
    inuit("import g.jsonl")
    assert "Jonas sneezed" in inuit("export g").stdout


def test_erasing_only_texts_does_not_sound_as_if_the_child_were_gone(inuit):
    seated(inuit, "Jürgen Groß,1a", "Ben,1a")
    inuit("tournament amend cup Ben --class 1b --reason 'as Jürgen says'")
    done = inuit("erase Jürgen --also all --yes")
    assert done.stdout.endswith("but no player's or entrant's name.\n")
    assert "Jürgen Groß (1a) stays" in done.stderr


def test_an_ordinary_word_in_a_heading_is_doubtful_unless_another_player_is_named(inuit):
    Path("roster.txt").write_text("Rose Winter\nBen")
    inuit("tournament new winter-cup --roster roster.txt --title 'Winter cup'")
    inuit("tournament seat winter-cup")
    inuit("tournament start winter-cup --table 1")
    inuit.record("rose-v-ben", "title: Winter v Ben", START, players="Rose Winter, Ben")
    plan = inuit.json("erase 'Rose Winter' --dry-run")
    assert texts(plan) == ["Rose Winter", "Winter v Ben", "rose-v-ben"]
    assert len(plan["doubtful"]) == 4


def test_a_player_whose_whole_name_is_an_ordinary_word_is_meant_in_his_games_heading(inuit):
    seated(inuit, "Summer,1a", "Ben,1a", name="summer-cup")
    inuit("tournament start summer-cup --table 1")
    inuit.record("summer", "title: Summer wins", START, players="Summer, Ben")
    plan = inuit.json("erase Summer --dry-run")
    assert texts(plan) == ["Summer", "Summer wins", "summer"]
    assert {"summer-cup", "summer-cup-1-1"} <= set(texts(plan, "doubtful"))


def test_a_file_that_is_called_after_the_person_is_pointed_out(inuit):
    for path in ("max-meyer.jsonl", "max.jsonl", "final.jsonl"):
        inuit.record(path, START, players="Max Meyer, Ben")
    said = inuit("erase 'Max Meyer' . --yes").stdout
    listed = [it.rpartition(" ")[2] for it in said.splitlines() if "rename" in it]
    assert sorted(listed) == ["max-meyer.jsonl", "max.jsonl"]


def test_before_any_erasure_a_first_name_or_another_spelling_will_do(inuit):
    seated(inuit, "Ada Schmidt,1a", "Chloé,1a", "Jürgen Groß,1a")
    assert texts(inuit.json("erase Ada cup --dry-run")) == ["Ada Schmidt"]
    assert texts(inuit.json("erase Juergen cup --dry-run")) == ["Jürgen Groß"]
    assert texts(inuit.json("erase Chloe --dry-run")) == ["Chloé"]


def test_an_entrant_who_was_renamed_is_followed_to_her_seat(inuit):
    seated(inuit, "Lotte,1a", "Ben,1a")
    inuit("tournament start cup --table 1")
    inuit("record cup-1-1", stdin=f"{START}\nskip # Lotte laughs")
    inuit("tournament amend cup Lotte --name 'Charlotte Braun' --reason 'full name'")
    assert texts(inuit.json("erase Lotte --dry-run"), "doubtful") == ["Charlotte Braun"]
    inuit("erase 'Charlotte Braun' --yes")
    assert not in_store("otte")


@pytest.mark.parametrize("counted", [True, False])
def test_two_entrants_whose_names_were_swapped_are_told_apart(inuit, counted):
    seated(inuit, "Zoltana,1a", "Ben,1a")
    inuit("tournament start cup --table 1")
    inuit("tournament amend cup 1 --name Ben --reason swapped")
    inuit("tournament amend cup 2 --name Zoltana --reason swapped")
    if counted:
        inuit("record cup-1-1", stdin=f"{START}\nseen: Zoltana 15s\nresult: Zoltana=15, Ben=0")
    inuit("export cup -o hidden.zip --anonymous")
    inuit("audit hidden.zip")
    inuit("erase Zoltana cup --yes")
    assert (in_store("Zoltana"), "Ben" in names(inuit, "cup-1-1")) == (False, True)
    inuit("audit cup")


def test_a_player_whom_a_correction_replaced_is_another_child(inuit):
    inuit.record("a", START, players="Paul, Emil")
    inuit("correct a 'players: Hugo, Emilia' --reason 'wrong children'")
    inuit.record("b", START, players="Emil, Kim")
    hugo, emil = inuit.json("erase Hugo --yes"), inuit.json("erase Emil --yes")
    assert (texts(hugo), texts(hugo, "doubtful")) == (["Hugo"], ["Paul"])
    assert (sorted(it["game"] for it in emil["items"]), texts(emil)) == (["a", "b"], ["Emil"])
    assert names(inuit, "a") == ["Player 1", "Emilia"]


def test_the_titles_and_names_that_tables_took_from_the_tournament_go_with_its_own(inuit):
    Path("roster.txt").write_text("\n".join(["Xaver Groß", *"ABCDEFG"]))
    inuit("tournament new xaver-cup --roster roster.txt --title 'In honour of Xaver'")
    inuit("tournament seat xaver-cup")
    for table in (1, 2):
        inuit(f"tournament start xaver-cup --table {table}")
    inuit("erase 'Xaver Groß' --yes")
    assert not in_store("aver")


def test_at_a_terminal_each_doubtful_text_is_asked_about_in_german_too(inuit):
    inuit.record("g", START, "skip # it will freeze", "skip # will did that", players="Will, Ben")
    assert (
        "nichts geändert"
        in inuit("erase Will --lang de", stdin=AtATerminal(b"\n\n"), status=1).stderr
    )
    said = inuit("erase Will --lang de", stdin=AtATerminal(b"vielleicht\nja\nnein\nj\nj\n")).stdout
    assert said.count("[j/N]") == 5
    assert inuit("export g --format sheet").stdout.count("will") == 1


def test_doubtful_texts_are_chosen_one_by_one(inuit, db):
    inuit.record("own", START, players="Will Roth, Ben")
    inuit.record("other", START, "skip # it will freeze", "skip # Roth watched")
    inuit.record("short", START, "skip # Will is first", players="Will, Cleo")
    before = inuit("export other").stdout
    plan = inuit.json("erase 'Will Roth' --dry-run")
    marks = {it["text"]: it["mark"] for it in plan["doubtful"]}
    assert (plan["erased"], len(marks), inuit("export other").stdout) == (False, 4, before)
    assert f"[{marks['Will']}] name: Will" in inuit("erase 'Will Roth' --dry-run").stdout
    assert "has the mark" in inuit("erase 'Will Roth' --also 000000 --yes", status=2).stderr
    done = inuit.json(
        f"erase 'Will Roth' --also {marks['Will']} --also {marks['Roth watched']} --yes"
    )
    assert texts(done) == ["Roth watched", "Will", "Will Roth", "Will is first"]
    assert (done["erased"], texts(done, "doubtful")) == (True, ["it will freeze"])
    assert "surely names" in inuit("erase Will --yes", status=1).stderr
    assert texts(inuit.json("erase Will --also all --yes")) == ["it will freeze"]


def test_a_teacher_who_signed_a_correction_is_not_the_child_of_her_first_name(inuit):
    inuit.record("g.jsonl", START, "skip", players="Anna, Ben")
    inuit("undo g.jsonl --by 'Anna Krause'")
    assert texts(inuit.json("erase Anna g.jsonl --yes")) == ["Anna"]
    assert texts(inuit.json("erase 'Anna Krause' g.jsonl --yes")) == ["Anna Krause"]


def test_a_name_that_passed_to_another_child_takes_only_the_first(inuit):
    seated(inuit, "Eva,1a", "Ben,1a")
    inuit("tournament amend cup Eva --name Gus --reason 'came in her place'")
    inuit("tournament start cup --table 1")
    assert texts(inuit.json("erase Eva --yes")) == ["Eva"]
    assert sorted(names(inuit, "cup-1-1")) == ["Ben", "Gus"]
    assert inuit.json("audit cup")["ok"]


def test_the_name_goes_from_a_tables_game_that_was_replaced(inuit):
    seated(inuit, "Zoltana Kis,1a", "Ben,1a")
    inuit("tournament start cup --table 1")
    hand_in(inuit, "a.jsonl", "Ben, Zoltana")
    hand_in(inuit, "b.jsonl", "Zoltana, Ben", command="correct --reason again")
    inuit("tournament amend cup 1 --name 'Zoltanna Kis' --reason typo")
    said = inuit("erase 1 cup --yes").stdout
    assert not in_store("Zoltan")
    assert f"This file still holds the name: {Path('b.jsonl').resolve()}" in said
    assert inuit.json("audit cup")["ok"]


def test_erasing_from_one_tables_game_says_where_the_name_stays(inuit):
    seated(inuit, "Ada,1a", "Ben,1a")
    inuit("tournament start cup --table 1")
    assert "stays in cup, which you did not name" in inuit("erase Ada cup-1-1 --yes").stdout


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Zoltán", "ZoltanVsBen"),
        ("Chloé", "chloe-ben"),
        ("Jürgen", "juergen2"),
        ("Ada", "adavsben"),
    ],
)
def test_a_name_in_the_store_goes_however_it_spells_the_person(inuit, name, label):
    inuit.record(label, START, players=f"{name}, Ben")
    inuit(f"db backup {label}.db")
    inuit(f"fork {label} {label}-again --turn 0")
    inuit(f"erase {name} {label} --yes")
    assert sorted(it["game"] for it in inuit.json_lines("games --forks")) == ["erased", "erased-2"]


def test_the_path_of_a_backup_is_forgotten_if_it_holds_the_name(inuit):
    inuit.record("g", START, players="Zoltana, Ben")
    inuit("db backup before-Zoltana-left.db")
    assert "before-Zoltana-left.db" in inuit("erase Zoltana --yes").stdout.split("still holds")[1]
    assert not in_store("Zoltana")


@pytest.fixture
def repository():
    opened = open_repository(RecordLocator())
    yield opened
    opened.close()


def test_a_correction_made_while_the_question_was_open_is_erased_too(inuit, game, request):
    inuit.record(game, START, players="Zoltana, Ben")
    repository, wanted = (
        request.getfixturevalue("repository"),
        ErasureRequest("Zoltana", [game]),
    )
    shown = erasing.plan(repository, wanted)
    inuit(f"correct {game} 'players: Ben, Zoltana K' --reason 'Zoltana sat second'")
    erasing.erase(repository, wanted, shown)
    assert "Zoltana" not in inuit(f"export {game}").stdout


def test_a_correction_that_was_decided_before_the_erasure_is_refused_after_it(inuit, game, request):
    inuit.record(game, START, players="Zoltana, Ben")
    repository = request.getfixturevalue("repository")

    def meanwhile(_corrected):
        inuit(f"erase Zoltana {game} --yes")

    edit, ref = games.LineEdit("replace", "title: Final", None), find_game(repository, game)
    assert refused(games.correct, repository, ref, edit, "x", None, meanwhile).code == "head-moved"
    assert "Zoltana" not in inuit(f"export {game}").stdout


@pytest.fixture
def later(inuit, monkeypatch):
    """The tournament went on elsewhere, while Zoltana was erased from the copy here."""
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("INUIT_DB", "elsewhere.db")
        seated(inuit, "Zoltana Kis,1a", "Ben,1a")
        inuit("export cup -o cup.zip")
        hand_in(inuit, "t.jsonl", "Ben, Zoltana", "Zoltana sneezed", "Ben sneezed")
        inuit("tournament amend cup 1 --name 'Zoltana Kiss' --reason typo")
        inuit("export cup -o later.zip")
    inuit("import cup.zip")
    inuit("erase 'Zoltana Kis' --yes")
    with zipfile.ZipFile("later.zip") as packed:
        packed.extractall("unpacked")


@pytest.mark.parametrize(
    "command",
    ["import later.zip", "import unpacked", "tournament result cup --table 1 --game t.jsonl"],
)
def test_a_later_archive_does_not_bring_the_name_back(inuit, db, later, command):
    said = inuit(command).stdout
    assert "2 texts were left out" in said or "Entrant 1 0" in said
    inuit("fork t.jsonl branch --turn 1")
    kept = "".join(inuit(f"export {it['game']}").stdout for it in inuit.json_lines("games --forks"))
    assert "Zoltana" not in kept + inuit("export cup").stdout
    assert "Ben sneezed" in kept
    assert inuit.json("audit cup")["ok"]


def test_an_archive_is_not_changed_and_says_what_to_do(inuit, later):
    before = shutil.copy("later.zip", "copy.zip")
    assert "export it again" in inuit("erase Ben later.zip --yes", status=2).stderr
    assert Path("later.zip").read_bytes() == Path(before).read_bytes()


def test_json_is_all_that_is_printed_and_asks_nothing(inuit):
    inuit.record("g", START)
    failed = inuit("erase Ada --json", status=2)
    assert (failed.stdout, '"code":"say-yes"' in failed.stderr) == ("", True)
    assert names(inuit, "g") == ["Ada", "Ben"]
