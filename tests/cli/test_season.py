"""Seasons by command, and what else follows a child from day to day."""

import os
import re
import shutil
from pathlib import Path

import pytest

from inuit import Store
from tests.leagues import open_day, play_round, record_round


@pytest.fixture
def two_days(inuit):
    open_day(inuit, "day1", "Ada Meyer,3a", "Ben Roth,3a", "Cem Aydin,3b", more="--classes-apart")
    play_round(inuit, "day1", {"Ada Meyer": 9, "Ben Roth": 5})
    inuit("tournament new day2 --from day1")
    play_round(inuit, "day2", {"Ben Roth": 9, "Cem Aydin": 5})
    for name in ("day1", "day2"):
        inuit(f"tournament end {name}")


def ranks(inuit, line):
    return [
        (it["rank"], it["name"], it["points"]) for it in inuit.json(f"season {line}")["standings"]
    ]


def names_in(inuit, name):
    return [it["name"] for it in inuit.json(f"tournament entrants {name}")["entrants"]]


def test_the_next_day_has_the_children_rules_and_settings_of_the_last(inuit):
    open_day(
        inuit, "day1", "Ada,3a,U8", "Ben", more="--rules beginner --tie-breaks wins --classes-apart"
    )
    inuit("tournament withdraw day1 Ben")
    inuit("tournament pin day1 Ada --table 1")
    ada, ben = inuit.json("tournament new day2 --from day1")["entrants"]
    assert (ada["class"], ada["group"], ada["pin"], ben["presence"]) == ("3a", "U8", 1, "present")
    settings = inuit.json("tournament settings day2")
    assert (settings["rules"], settings["tie_breaks"], settings["classes_apart"]) == (
        "beginner",
        ["wins"],
        True,
    )
    inuit("tournament new day3 --from day1 --rules kayanak-1998 --classes-mixed")
    settings = inuit.json("tournament settings day3")
    assert (settings["rules"], settings["tie_breaks"], settings["classes_apart"]) == (
        "kayanak-1998",
        ["wins"],
        False,
    )
    assert inuit.json("audit day2 --strict")["ok"]


def test_a_season_adds_up_its_days_from_the_store_or_from_archives(
    monkeypatch, inuit, db, two_days
):
    expected = [(1, "Ben Roth", 8), (2, "Ada Meyer", 6), (3, "Cem Aydin", 4)]
    assert ranks(inuit, "day1 day2") == expected
    assert ranks(inuit, "day1 day2 --best 1") == [
        (1, "Ada Meyer", 5),
        (1, "Ben Roth", 5),
        (3, "Cem Aydin", 3),
    ]
    assert re.search(r"1  Ada Meyer +5 +5 +\(1\)", inuit("season day1 day2 --best 1").stdout)
    for name in ("day1", "day2"):
        inuit(f"export {name} -o {name}.zip --anonymous")
    monkeypatch.setenv("INUIT_DB", "none.db")
    assert ranks(inuit, "day1.zip day2.zip") == [
        (1, "Entrant 2", 8),
        (2, "Entrant 1", 6),
        (3, "Entrant 3", 4),
    ]
    assert not Path("none.db").exists()


def test_a_childs_history_has_slips_and_records(inuit, two_days):
    inuit("tournament new day3 --from day2")
    record_round(inuit, "day3")
    told = " ".join(inuit("season day1 day2 day3 --explain ada").stdout.split())
    assert "day1: Ada Meyer (3a), entrant 1, has rank 1 with 5 place points." in told
    assert re.findall(r"table 1 \((\w+)\)", told) == ["slip", "slip", "record"]


@pytest.mark.parametrize(("lang", "one"), [("en", "1 place point."), ("de", "1 Platzpunkt.")])
def test_one_place_point_is_singular(inuit, two_days, lang, one):
    for line, times in (("season day1", 2), ("tournament standings day1", 1)):
        told = " ".join(inuit(f"{line} --explain Cem --lang {lang}").stdout.split())
        assert told.count(one) == times


def test_german_has_one_word_for_an_entrants_number(inuit, two_days):
    assert "(3a), Nummer 1, hat" in inuit("season day1 --explain Ada --lang de").stdout
    open_day(inuit, "day3", "Ada Meyer,4a")
    assert "(4a), Nummer 1." in inuit("season day1 day3 --lang de").stderr
    assert "Nummer 1;" in inuit("publish day1 -o site --names none --lang de").stdout


def test_each_doubt_comes_with_the_commands_that_settle_it(inuit, two_days):
    open_day(inuit, "day 3", "Ada Meyer,4a", "Ben Roth,3a")
    play_round(inuit, "day 3", {"Ada Meyer": 1})
    said = inuit("season day1 day2 'day 3'").stderr
    same, _nobody = re.findall("inuit (tournament match .*)", said)
    assert "day 3 has Ada Meyer (4a), with 1 fish point at table 1." in said
    assert inuit(same).stdout == (
        "Ada Meyer (4a) of day 3 is Ada Meyer (3a) of day2. "
        "Ada Meyer now has the points of day1 (5), day2 (1) and day 3 (5).\n"
    )
    assert ranks(inuit, "day1 'day 3'")[0] == (1, "Ada Meyer", 10)
    said = inuit(
        "tournament match day2 Ada 'day 3' -"
    ).stdout  # They are named the other way round.
    assert "Ada Meyer (3a) now has the points of day1 (5) and day2 (1)." in said
    assert "Ada Meyer (4a) now has the points of day 3 (5)." in said
    season = inuit.json("season day1 day2 'day 3'")
    assert (len(season["standings"]), season["doubts"]) == (4, [])
    assert [it["type"] for it in inuit.json_lines("log 'day 3'")][-2:] == ["entrants_matched"] * 2


def test_a_head_that_was_printed_still_holds_after_a_match_and_after_nothing_else(inuit, two_days):
    head = inuit.json("tournament standings day2")["head"]
    inuit("tournament match day2 Ada day1 -")
    assert [it["code"] for it in inuit.json(f"audit day2 --head {head}")["findings"]] == [
        "matched-after-head"
    ]
    inuit("tournament withdraw day2 Ada")
    inuit(f"audit day2 --head {head}", status=1)


def test_mistakes_get_a_clear_message(inuit, two_days):
    open_day(inuit, "other", "Ada Meyer,3a", "Ben Roth,3a", more="--rules beginner")
    said = inuit("season day1 other").stderr
    assert "other was played under other rules than day1: dice.blue" in said
    assert "other is not over" in said
    inuit.record("game", "start: a1 i9")
    for line, words in {
        "season day1 dya2": 'There is no "dya2" in the store',
        "season day1 day1": "day1 is the same day as day1",
        "season day1 game": "This is not a tournament",
        "season day1 day2 --explain Adda": "Did you mean number 1 = Ada Meyer?",
        "tournament new day3 --from dya2": 'There is no "dya2" in the store',
        "tournament match day2 Ada day1 Zoe": 'There is no entrant "Zoe"',
    }.items():
        assert words in inuit(line, status=2).stderr, line


def test_a_childs_games_are_found_whatever_the_scribe_called_her(inuit, db):
    open_day(inuit, "day1", "Ada Meyer", "Ben Roth")
    record_round(inuit, "day1", called=lambda name: name.split()[0])
    inuit("tournament new day2 --from day1")
    inuit("tournament amend day2 Ada --name 'Ada Lind' --same-child --reason 'a new name'")
    record_round(inuit, "day2")
    inuit.record("another-ada", "start: a1 i9")

    def games(name):
        return [it["game"] for it in inuit.json_lines(f"games --player '{name}'")]

    assert games("ada méyer") == games("Ada Lind") == ["day2-1-1", "day1-1-1"]
    assert games("Ada") == ["another-ada", "day1-1-1"]
    assert games("Zoe") == []


@pytest.mark.parametrize("line", ["'Ada Meyer' day1", "'Ada Lind' day3", "1 day2", "'Ada Meyer'"])
def test_erasure_follows_a_child_through_her_days_and_spares_her_namesake(inuit, line):
    open_day(inuit, "day1", "Ada Meyer,3a", "Ada Roth,3a")
    inuit("tournament new day2 --from day1")
    inuit("tournament amend day2 1 --name 'Ada Lind' --same-child --reason moved")
    inuit("tournament new day3 --from day2")
    record_round(inuit, "day3")
    before = inuit.json("season day1 day2 day3")["standings"]
    inuit(f"erase {line} --yes")
    stored = Path(os.environ["INUIT_DB"]).read_bytes()
    assert (b"Meyer" in stored, b"Lind" in stored) == (False, False)
    assert [names_in(inuit, it) for it in ("day1", "day2", "day3")] == [
        ["Entrant 1", "Ada Roth"]
    ] * 3
    after = inuit.json("season day1 day2 day3")["standings"]
    assert [(it["child"], it["points"]) for it in after] == [
        (it["child"], it["points"]) for it in before
    ]


def test_erasure_follows_a_match_by_name_and_only_offers_a_namesake_of_another_class(inuit):
    for name, school_class in [("day1", "3a"), ("day2", "3a"), ("elsewhere", "1c")]:
        open_day(inuit, name, f"Ada Meyer,{school_class}", "Ben Roth")
    assert "Only name and class show" in inuit("erase 'Ada Meyer' day1 --dry-run").stdout
    (offered,) = inuit.json("erase 'Ada Meyer' day1 --yes")["doubtful"]
    assert [names_in(inuit, it)[0] for it in ("day2", "elsewhere")] == ["Entrant 1", "Ada Meyer"]
    inuit(f"erase 'Ada Meyer' day1 --also {offered['mark']} --yes")
    assert names_in(inuit, offered["game"])[0] == "Entrant 1"


def test_erasure_takes_one_who_entered_again_and_not_one_said_to_be_another(inuit):
    open_day(inuit, "day1", "Cem Aydin,3b", "Ben Roth")
    inuit("tournament new day2 --from day1")
    inuit("tournament remove day2 Cem")
    inuit("tournament enter day2 'Cem Aydin' --class 3b")
    plan = inuit.json("erase 'Cem Aydin' day1 --dry-run")
    assert sorted(it["game"] for it in plan["items"]) == ["day1", "day2", "day2"]
    open_day(inuit, "day3", "Cem Aydin,3b", "Ben Roth")
    inuit("tournament match day3 Cem day1 -")
    plan = inuit.json("erase 'Cem Aydin' day1 --dry-run")
    assert "day3" not in [it["game"] for it in plan["items"] + plan["doubtful"]]


def test_a_roster_that_may_list_a_carried_child_again_is_pointed_out(inuit):
    open_day(inuit, "day1", "Ada Meyer,3a", "Jürgen Li,3a")
    Path("next.csv").write_text("Name,Class\nAda Meyer,4a\nJuergen Li,\n")
    said = inuit("tournament new day2 --from day1 --roster next.csv").stderr
    assert "The roster adds Ada Meyer (4a)" in said
    assert names_in(inuit, "day2") == ["Ada Meyer", "Jürgen Li", "Ada Meyer"]


def test_an_erased_child_comes_back_with_no_later_day(inuit):
    open_day(inuit, "day1", "Ada Meyer", "Ben Roth", "Cem Aydin")
    inuit("export day1 -o day1.zip")
    inuit("tournament new day2 --from day1.zip --db laptop.db")
    inuit("export day2 -o day2.zip --db laptop.db")
    inuit("erase 'Ada Meyer' day1 --yes")
    inuit("import day2.zip")
    assert names_in(inuit, "day2") == ["Entrant 1", "Ben Roth", "Cem Aydin"]
    for name, source in [("day3", "day1"), ("day4", "day1.zip")]:
        said = inuit(f"tournament new {name} --from {source}").stderr
        assert "as their names were erased: entrants 1" in said
        assert names_in(inuit, name) == ["Ben Roth", "Cem Aydin"]
    assert b"Meyer" not in Path(os.environ["INUIT_DB"]).read_bytes()


def test_an_erased_child_is_followed_through_a_day_that_the_store_never_saw(inuit):
    open_day(inuit, "day1", "Ada Meyer", "Ben Roth", "Cem Aydin", more="--db laptop.db")
    for name in ("day2", "day3"):
        inuit(f"tournament new {name} --from day1 --db laptop.db")
        inuit(f"export {name} -o {name}.zip --db laptop.db")
    inuit("import day2.zip")
    inuit("erase 'Ada Meyer' day2 --yes")
    inuit("import day3.zip")
    assert names_in(inuit, "day3") == ["Entrant 1", "Ben Roth", "Cem Aydin"]
    assert b"Meyer" not in Path(os.environ["INUIT_DB"]).read_bytes()


@pytest.mark.parametrize("name", ["", "--name 'Entrant 1'"])
def test_an_erased_child_stays_erased_when_her_class_is_corrected(inuit, name):
    open_day(inuit, "day1", "Ada Meyer,1a", "Ben Roth,1a", "Cem Aydin,1b")
    inuit("export day1 -o day1.zip")
    inuit("tournament new day2 --from day1.zip --db laptop.db")
    inuit("export day2 -o day2.zip --db laptop.db")
    inuit("erase 'Ada Meyer' day1 --yes")
    inuit(f"tournament amend day1 1 --class 2b {name} --reason typo")
    assert inuit.json("audit day1")["ok"]
    inuit("import day2.zip")
    assert names_in(inuit, "day2") == ["Entrant 1", "Ben Roth", "Cem Aydin"]
    inuit("tournament new day3 --from day1")
    assert names_in(inuit, "day3") == ["Ben Roth", "Cem Aydin"]


def test_an_erased_child_is_not_carried_over_from_a_later_day_in_a_file(inuit):
    open_day(inuit, "day1", "Ada Meyer", "Ben Roth", "Cem Aydin")
    inuit("export day1 -o day1.zip")
    inuit("tournament new day2 --from day1.zip --db laptop.db")
    inuit("export day2 -o day2.zip --db laptop.db")
    inuit("erase 'Ada Meyer' day1 --yes")
    said = inuit("tournament new day3 --from day2.zip").stderr
    assert names_in(inuit, "day3") == ["Ben Roth", "Cem Aydin"]
    assert "as their names were erased: entrants 1" in said
    assert b"Meyer" not in Path(os.environ["INUIT_DB"]).read_bytes()


def test_a_season_is_printed(inuit, two_days):
    inuit("season day1 day2 --best 1 --html season.html")
    cells = re.findall("<td.*?>(.*?)</td>", Path("season.html").read_text(encoding="utf-8"))
    assert cells[:5] == ["1", "Ada Meyer", "5", "5", "(1)"]


def test_a_day_that_is_not_ranked_still_shows_that_a_name_is_two_childrens(inuit):
    for name in ("day1", "day2"):
        open_day(inuit, name, "Mia Kern,4a", "Ben Roth,4a")
    assert inuit.json("season day1 day2")["doubts"] == []
    open_day(inuit, "day3", "Mia Kern,4a", "Mia Kern,4a")
    assert len(inuit.json("season day1 day2")["doubts"]) == 1


def test_forks_are_listed_only_when_asked_for_or_when_a_table_played_one(inuit, db):
    def games(flags):
        return [it["game"] for it in inuit.json_lines(f"games {flags}")]

    open_day(inuit, "cup", "Paula", "Ben")
    inuit.record("real", "start: a1 i9", "skip", players="Paula, Ben")
    for name in ("pupils", "replayed"):
        inuit(f"fork real {name} --turn 1")
    assert games("--player Paula") == games("") == ["real"]
    assert games("--player Paula --forks") == ["replayed", "pupils", "real"]
    assert "Add --forks" in inuit("games").stdout
    with Store() as store:
        assert [len(list(store.games(forks=it))) for it in (False, True)] == [1, 3]
    assert [inuit.json(f"stats --all {it}")["games"] for it in ("", "--forks")] == [1, 3]
    inuit("tournament seat cup")
    inuit("record replayed", stdin="stop: time")
    inuit("tournament result cup --table 1 --game replayed")
    assert games("--player Paula") == ["replayed", "real"]
    assert inuit.json("stats --all")["games"] == 2


def test_a_wrong_match_is_shown_and_put_right_under_each_days_own_name(inuit):
    for day, name in (("d1", "Tim Vogel"), ("d2", "Tom Vogel")):
        open_day(inuit, day, name, "Ben Roth")
    inuit("tournament match d2 1 d1 1")
    days = inuit.json("season d1 d2")["standings"][0]["days"]
    assert [it["described"] for it in days] == ["Tim Vogel, entrant 1", "Tom Vogel, entrant 1"]
    assert "Tim Vogel of d1 is nobody in d2." in inuit("tournament match d1 1 d2 -").stdout


def test_a_day_that_went_on_in_two_stores_is_refused_with_advice_that_works(inuit):
    for day in ("d1", "d2"):
        open_day(inuit, day, "Ada Meyer", "Ben Roth")
    inuit("export d2 -o d2.zip")
    for line in ("import d2.zip", "tournament seat d2", "tournament result d2 --table 1 9 0"):
        inuit(f"{line} --db laptop.db")
    inuit("export d2 -o later.zip --db laptop.db")
    inuit("tournament match d2 1 d1 -")
    assert "can still use the copy" in inuit("import later.zip", status=1).stderr
    assert inuit.json("season d1 later.zip")["standings"][0]["points"] == 5


def test_an_unpacked_archive_is_a_day_unless_a_stored_one_has_its_name(inuit):
    open_day(inuit, "d1", "Ada Meyer,3a", "Ben Roth,3a")
    play_round(inuit, "d1", {1: 9})
    inuit("export d1 -o d1.zip")
    shutil.unpack_archive("d1.zip", "out")
    expected = inuit.json("season d1")["standings"][0]["points"]
    for folder in ("out", "out/"):
        assert inuit.json(f"season {folder}")["standings"][0]["points"] == expected
    inuit("tournament new d2 --from out")
    open_day(inuit, "out", "Cem Aydin,3b", "Dara Kaya,3b")
    play_round(inuit, "out", {1: 9})
    assert inuit.json("season out")["standings"][0]["name"] == "Cem Aydin"


def test_an_unpacked_archive_is_checked_against_the_other_days(inuit):
    open_day(inuit, "d1", "Ada Meyer,3a", "Ben Roth,3a")
    inuit("export d1 -o early.zip")
    shutil.unpack_archive("early.zip", "early")
    inuit("tournament enter d1 'Cem Aydin'")
    inuit("tournament new d2 --from d1")
    inuit("export d2 -o d2.zip")
    with pytest.MonkeyPatch.context() as elsewhere:
        elsewhere.setenv("INUIT_DB", "none.db")
        assert "later copy" in inuit("season early d2.zip", status=1).stderr
        assert len(inuit.json("tournament entrants early")["entrants"]) == 2
