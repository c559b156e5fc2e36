"""Erasure and seasons go by one record of who is who, however a name comes in."""

import contextlib
import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from inuit.app.locator import RecordLocator
from inuit.base.refusal import Refusal
from inuit.features.importing.importing import import_bytes
from inuit.features.tournaments import opening, running
from inuit.features.wiring import open_repository
from inuit.tournament.commands.days import NewTournament
from tests.features.privacy.days import LAPTOP, in_store, names_in, ranks, rows, take_along
from tests.leagues import open_day, play_round
from tests.stories import AtATerminal

START = "start: a1 i9"


ERASED = [(1, "Entrant 1", 15), (2, "Ben Roth", 3)]


@pytest.mark.parametrize("who", ["'Zoltana Kis'", "Zoltana d2", "1 d3"])
def test_the_leader_of_days_that_were_opened_apart_stays_one_row(inuit, db, apart, who):
    heads = {it: inuit.json(f"tournament standings {it}")["head"] for it in ("d1", "d2", "d3")}
    inuit(f"erase {who} --yes")
    assert ranks(inuit, "d1 d2 d3") == ERASED
    for name, head in heads.items():
        inuit(f"audit {name} --head {head}")
        inuit(f"export {name} -o {name}.zip")
    assert inuit.json("tournament standings d3")["head"] == heads["d3"]
    with pytest.MonkeyPatch.context() as elsewhere:
        elsewhere.setenv("INUIT_DB", "none.db")
        assert ranks(inuit, "d1.zip d2.zip") == [(1, "Entrant 1", 10), (2, "Ben Roth", 2)]


def test_she_stays_one_row_when_a_backup_from_before_is_restored(inuit, db, apart):
    inuit("db backup before.db")
    inuit("erase 'Zoltana Kis' --yes")
    inuit("db restore before.db --yes")
    assert ranks(inuit, "d1 d2 d3") == ERASED


def test_she_stays_one_row_when_she_is_erased_from_the_days_files(inuit, apart, monkeypatch):
    for name in ("d1", "d2", "d3"):
        inuit(f"export {name} -o {name}.jsonl")
    monkeypatch.setenv("INUIT_DB", "none.db")
    inuit("erase 'Zoltana Kis' d1.jsonl d2.jsonl d3.jsonl --yes")
    assert ranks(inuit, "d1.jsonl d2.jsonl d3.jsonl") == ERASED


def test_a_restore_does_not_match_her_with_one_who_was_since_said_to_be_another(inuit, apart):
    inuit("db backup before.db")
    inuit("tournament match d3 1 d2 -")
    inuit("erase 1 d1 --yes")
    inuit("db restore before.db --yes")
    assert [names_in(inuit, it)[0] for it in ("d2", "d3")] == ["Entrant 1", "Zoltana Kis"]


def test_a_mended_name_keeps_the_days_that_it_had_matched(inuit, apart):
    inuit("tournament amend d2 1 --name 'Zoltanna Kiss' --reason typo")
    assert ranks(inuit, "d1 d2 d3")[0] == (1, "Zoltana Kis", 15)


def test_a_question_stays_open_when_one_of_two_namesakes_is_erased(inuit, db):
    open_day(inuit, "d1", "Mia Schulz,4a", "Mia Schulz,4a")
    open_day(inuit, "d2", "Mia Schulz,4a", "Ben Roth,4a")
    for name in ("d1", "d2"):
        play_round(inuit, name, {1: 9})
    assert [it["game"] for it in inuit.json("erase 1 d1 --yes")["doubtful"]] == ["d2"]
    season = inuit.json("season d1 d2")
    assert sorted(it["points"] for it in season["standings"]) == [1, 1, 5, 5]
    assert [[it["label"] for it in doubt["choices"]] for doubt in season["doubts"]] == [
        [
            "Entrant 1 (erased), with 9 fish points at table 1",
            "Mia Schulz (day 1, no. 2), with 0 fish points at table 1",
        ]
    ]
    line = "tournament match d2 1 d1 1"
    assert "go for good too: Mia Schulz. If you are sure" in inuit(line, status=2).stderr
    inuit(line, stdin=AtATerminal(b"\n"), status=1)
    assert names_in(inuit, "d2")[0] == "Mia Schulz"
    assert "her name is now gone from d2" in inuit(f"{line} --yes").output
    assert ranks(inuit, "d1 d2")[0] == (1, "Entrant 1", 10)
    assert names_in(inuit, "d1") == ["Entrant 1", "Mia Schulz"]


@pytest.mark.parametrize("days", ["Zoltana.zip d2 d3", "d1 d2.zip d3", "Zoltana.zip d2.zip d3.zip"])
def test_an_earlier_archive_that_is_used_as_a_day_brings_no_name_back(inuit, apart, days):
    for name, file in (("d1", "Zoltana"), ("d2", "d2"), ("d3", "d3")):
        inuit(f"export {name} -o {file}.zip")
    inuit("erase 'Zoltana Kis' --yes")
    assert ranks(inuit, days) == ERASED
    inuit(f"publish {days} -o site --names full")
    assert not any("Zoltana" in it.read_text("utf-8") for it in Path("site").rglob("*.html"))
    assert names_in(inuit, "d2.zip") == ["Entrant 1", "Ben Roth"]


def test_an_archive_is_not_shown_while_the_store_cannot_screen_it(inuit, apart, monkeypatch):
    inuit("export d1 -o d1.zip")
    inuit("erase 'Zoltana Kis' --yes")
    store = Path(os.environ["INUIT_DB"])
    store.write_bytes(store.read_bytes()[:20_000])
    for line in ("season d1.zip", "tournament standings d1.zip", "publish d1.zip -o site"):
        said = inuit(line, status=2).output
        assert ("is damaged" in said, "Zoltana" in said) == (True, False)
    monkeypatch.setenv("INUIT_DB", "none.db")
    assert ranks(inuit, "d1.zip")[0] == (1, "Zoltana Kis", 5)


@pytest.mark.parametrize("file", ["table.jsonl", "zoltana-v-ben.jsonl"])
@pytest.mark.parametrize("is_imported", [True, False])
def test_a_game_is_screened_when_it_is_tied_to_her_table(inuit, carried, file, is_imported):
    inuit("tournament seat d2")
    inuit.record(file, START, "skip # Zoltana sneezed", "stop: time", players="Zoltana, Ben")
    inuit("erase 'Zoltana Kis' --yes")
    game = inuit.json(f"import {file}")["game"] if is_imported else file
    if is_imported:
        inuit(["fork", game, "branch", "--turn", 1])
    inuit(f"tournament result d2 --table 1 --game {game}")
    assert (in_store("oltana"), in_store("Ben")) == (False, True)
    assert inuit.json("audit d2")["ok"]


def test_erasing_again_finishes_a_tie_that_was_cut_short(inuit, carried, monkeypatch):
    inuit("tournament seat d2")
    inuit("erase 'Zoltana Kis' --yes")
    inuit.record("table", START, "skip # Zoltana sneezed", "stop: time", players="Zoltana, Ben")
    with monkeypatch.context() as killed:
        killed.setattr("inuit.features.tournaments.consequences.erase_connected", lambda *_: None)
        inuit("tournament result d2 --table 1 --game table")
    assert in_store("Zoltana")
    inuit("erase 'Zoltana Kis' --yes")
    assert not in_store("Zoltana")


def test_a_game_that_is_started_for_her_table_keeps_her_stand_in(inuit, carried):
    inuit("erase 'Zoltana Kis' --yes")
    inuit("tournament seat d2")
    assert "erased" not in inuit("tournament start d2 --table 1").output
    assert "Entrant 1" in [it["name"] for it in inuit.json("replay d2-1-1")["players"]]


@pytest.fixture
def later_days(inuit, carried):
    """Days 3 and 4 were carried over on a laptop."""
    inuit("export d2 -o d2.zip")
    for name, source in (("d3", "d2.zip"), ("d4", "d3")):
        inuit(f"tournament new {name} --from {source} --db laptop.db")
        inuit(f"export {name} -o {name}.zip --db laptop.db")


def test_a_later_day_is_screened_though_the_day_before_it_never_came(inuit, later_days):
    inuit("erase 'Zoltana Kis' --yes")
    inuit("import d4.zip")
    assert (names_in(inuit, "d4"), in_store("Zoltana")) == (["Entrant 1", "Ben Roth"], False)


def test_so_it_is_after_a_restore_has_taken_back_every_day_of_hers(inuit, later_days):
    inuit(["record", "other", "--from", "-", "--db", "empty.db"], stdin=f"players: A, B\n{START}")
    inuit("erase 'Zoltana Kis' --yes")
    inuit("db restore empty.db --yes")
    inuit("import d4.zip")
    assert names_in(inuit, "d4") == ["Entrant 1", "Ben Roth"]


def test_a_day_that_arrives_screens_the_stored_days_that_it_connects(inuit, carried):
    inuit("export d1 -o d1.zip")
    inuit("import d1.zip --db laptop.db")
    for name, school_class in (("d3", "4a"), ("d4", "5a")):
        open_day(inuit, name, f"Zoltana Kis,{school_class}", "Ben Roth", more="--db laptop.db")
    inuit("tournament match d4 1 d3 1 --db laptop.db")
    inuit("tournament match d3 1 d1 1 --db laptop.db")
    for name in ("d3", "d4"):
        inuit(f"export {name} -o {name}.zip --db laptop.db")
    inuit("erase 'Zoltana Kis' --yes")
    inuit("import d4.zip")
    open_day(inuit, "d5", "Zoltana Kis,5a", "Ben Roth")
    assert in_store("Zoltana")
    inuit("import d3.zip")
    assert not in_store("Zoltana")
    assert len(ranks(inuit, "d1 d2 d3 d4 d5")) == 2


@pytest.mark.parametrize("is_seated", [False, True])
@pytest.mark.parametrize("name", ["Sofia Berg", "Sophia Berg"])
def test_both_spellings_of_a_child_who_was_listed_twice_go(inuit, name, is_seated):
    open_day(inuit, "d1", "Sophia Berg,3a", "Ben Roth,3a")
    Path("next.csv").write_text("Name,Class\nSofia Berg,3a\nBen Roth,3a")
    assert (
        "may be the Sophia Berg (3a)"
        in inuit("tournament new d2 --from d1 --roster next.csv").stderr
    )
    if is_seated:
        play_round(inuit, "d2", {3: 9})
    said = inuit("tournament match d2 3 d1 1").stdout
    assert ("a second time, as entrant 1" if is_seated else "entrant 1 is taken off") in said
    inuit("tournament new d3 --from d2")
    assert inuit.json(f"erase '{name}' --yes")["spared"] == []
    inuit("tournament new d4 --from d3")
    assert (in_store("Berg"), names_in(inuit, "d4")) == (False, ["Ben Roth"])


def test_a_respelling_that_is_still_in_question_is_offered(inuit):
    open_day(inuit, "d1", "Sophia Berg,3a", "Ben Roth,3a")
    open_day(inuit, "d2", "Sofia Berg,3a", "Ben Roth,3a")
    plan = inuit.json("erase 'Sophia Berg' d1 --dry-run")
    assert [(it["game"], it["text"]) for it in plan["doubtful"]] == [("d2", "Sofia Berg")]


@pytest.mark.parametrize("classes", [[("3a", "4b")], [("3a",), ("4b",)]], ids=["one day", "two"])
def test_a_bare_name_of_two_children_is_refused_with_how_to_choose_one_or_both(inuit, classes):
    for at, own in enumerate(classes, 1):
        open_day(inuit, f"d{at}", *(f"Ben Roth,{it}" for it in own), "Ada Meyer,3a")
    inuit.record("friendly", START, players="Ben Roth, Kim")
    for flags in ("", "--also all"):
        said = " ".join(inuit(f"erase 'Ben Roth' {flags} --yes", status=2).stderr.split())
    assert ("(3a)" in said, "(4b)" in said, "inuit erase " in said) == (True, True, True)
    both = said.partition("all of them, add ")[2].rstrip(".")
    for line in ("'Ben Roth (3a)'", f"'Ben Roth' {both[:15]}"):
        assert [it["game"] for it in inuit.json(f"erase {line} --dry-run")["items"]] == ["d1"]
    inuit(f"erase 'Ben Roth' {both} --yes")
    assert not in_store("Roth")


@pytest.mark.parametrize("name", ["Gus Lang", "Miklos Kis", "Ben Roth"])
def test_a_quite_different_name_for_a_child_of_several_days_is_asked_about(inuit, carried, name):
    line = f"tournament amend d2 1 --name '{name}' --reason new"
    assert "--same-child or --other-child" in inuit(line, status=2).stderr
    inuit(line, stdin=AtATerminal(b"\n1\n"))
    _, leader, points = ranks(inuit, "d1 d2")[0]
    assert (leader, points) == (name, 5)


def test_the_parts_of_her_name_and_its_short_form_go_with_it(inuit):
    Path("roster.csv").write_text("First name,Last name\nRose,Winter\nBen,Winter")
    inuit("tournament new d1 --roster roster.csv")
    inuit("tournament amend d1 1 --short-name Rosi --reason site")
    inuit("tournament new d2 --from d1")
    assert inuit.json("erase 'Rose Winter' --yes")["doubtful"] == []
    assert (in_store("Rose"), in_store("Rosi")) == (False, False)
    assert "Ben W." in inuit("publish d1 d2 -o site").stdout


@pytest.mark.parametrize(
    ("old", "new", "is_asked"),
    [
        *[
            (f"{a} Roth", f"{b} Roth", True)
            for a, b in [("Tim", "Tom"), ("Paul", "Paula"), ("Lena", "Leon")]
        ],
        *[
            (f"{a} Roth", f"{b} Roth", False)
            for a, b in [("Adda", "Ada"), ("Sofia", "Sophia"), ("Zoe", "Zoë")]
        ],
        ("Ada Mayer", "Ada Meyer", False),
        ("Ada", "Ada Meyer", False),
    ],
)
def test_a_brothers_name_is_asked_about_and_a_slip_of_the_pen_is_not(inuit, old, new, is_asked):
    open_day(inuit, "d1", old, "Cem Aydin")
    inuit("tournament new d2 --from d1")
    inuit(f"tournament amend d2 1 --name '{new}' --reason mended", status=2 if is_asked else 0)


@pytest.mark.parametrize("elsewhere", ["d2", "d3"])
def test_a_day_that_goes_on_at_a_laptop_can_still_be_imported(inuit, elsewhere):
    for name in ("d1", "d2", "d3"):
        open_day(inuit, name, "Zoltana Kis,3a", "Ben Roth,3a")
    inuit(f"export {elsewhere} -o day.zip")
    inuit("import day.zip --db laptop.db")
    inuit("tournament seat day --db laptop.db")
    inuit("export day -o later.zip --db laptop.db")
    inuit("erase 'Zoltana Kis' --yes")
    inuit("import later.zip")
    assert (len(ranks(inuit, "d1 d2 d3")), in_store("Zoltana")) == (2, False)


@pytest.mark.parametrize(("own", "other"), [("Ben Roth,3a", "Ben Roth"), ("Ben", "Ben")])
def test_a_weak_match_is_not_followed_beyond_the_tournaments_that_were_named(inuit, own, other):
    open_day(inuit, "league", own, "Ada Meyer")
    open_day(inuit, "visitors", other, "Cem Aydin")
    assert "To erase both, name visitors too" in inuit("erase 1 league --yes", status=2).stderr
    assert len(inuit.json(f"erase '{other}' league visitors --dry-run")["items"]) == 2
    inuit("tournament match visitors 1 league -")
    inuit("erase 1 league --yes")
    assert names_in(inuit, "visitors")[0] == other


def test_her_name_goes_from_a_list_that_she_was_taken_off(inuit):
    for name in ("d1", "d2"):
        open_day(inuit, name, "Zoltana Kis,3a", "Ben Roth,3a")
    inuit("tournament remove d2 1")
    assert [it["game"] for it in inuit.json("erase 1 d1 --dry-run")["doubtful"]] == ["d2"]
    inuit("erase 'Zoltana Kis' --yes")
    assert not in_store("Zoltana")


def test_a_new_class_keeps_her_days_unless_it_shows_her_to_be_her_namesake(inuit):
    open_day(inuit, "d1", "Ada Meyer,3a", "Ben Roth,3a", "Ben Roth,4b")
    open_day(inuit, "d2", "Ada Meyer,3a", "Ben Roth,3a")
    for number in (1, 2):
        inuit(f"tournament amend d2 {number} --class 4b --reason mended")
    rows = inuit.json("season d1 d2")["standings"]
    assert [[day and day["entrant"] for day in it["days"]] for it in rows] == [
        [1, 1],
        [2, None],
        [3, 2],
    ]


def test_many_imports_at_once_do_not_wait_for_each_other_for_ever(inuit, db, carried):
    for number in range(14):
        inuit.record(f"g{number}.jsonl", START)
    inuit("erase 'Zoltana Kis' --yes")
    with (
        contextlib.closing(open_repository(RecordLocator())) as repository,
        ThreadPoolExecutor(14) as pool,
    ):
        assert repository.store.has_erasures()
        done = pool.map(
            lambda it: import_bytes(repository, it.read_bytes(), it.stem), Path().glob("g*.jsonl")
        )
        assert [it.outcome for (it,) in done] == ["new"] * 14


def test_a_day_with_an_answer_is_not_taken_for_a_retry_of_its_opening(inuit, carried):
    with contextlib.closing(open_repository(RecordLocator())) as repository:
        earlier = repository.load(running.find(repository, "d1"))
        new = NewTournament([], earlier.opened.ruleset, earlier.settings, earlier=earlier)
        opening_d3 = partial(opening.create, repository, "d3", new, may_be_retry=True)
        assert opening_d3().id == opening_d3().id
        inuit("tournament match d3 1 d1 -")
        with pytest.raises(Refusal) as refused:
            opening_d3()
    assert refused.value.code == "already-exists"


def test_an_answer_in_the_store_holds_for_a_copy_that_has_gone_on_elsewhere(inuit):
    open_day(inuit, "d1", "Zoltana Kis,3a", "Ben Roth,3a")
    open_day(inuit, "d2", "Zoltana Kis,4a", "Ben Roth,3a")
    take_along(inuit, "d2")
    play_round(inuit, "d2", {1: 9}, LAPTOP)
    inuit(f"export d2 -o d2.zip {LAPTOP}")
    asked = inuit("season d1 d2.zip").stderr
    assert "To answer, import d2.zip" in asked
    assert "match d2.zip" not in asked
    inuit("tournament match d2 1 d1 1")
    assert rows(inuit, "d1 d2.zip") == [("Zoltana Kis", [1, 1])]


def test_an_answer_that_is_given_twice_names_each_days_own_class(inuit):
    open_day(inuit, "d1", "Mia Kern,3a", "Mia Kern,3b")
    open_day(inuit, "d2", "Mia Kern,4a", "Mia Kern,4b")
    for _ in range(2):
        assert "(4a) of d2 is Mia Kern (3b) of d1" in inuit("tournament match d2 1 d1 2").stdout
