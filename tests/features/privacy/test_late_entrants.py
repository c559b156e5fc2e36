"""Each copy of a day gives its next number to a late entrant, who need not be the same child."""

from pathlib import Path

import pytest

from tests.features.privacy.days import LAPTOP, bring_home, in_store, names_in, rows, take_along
from tests.leagues import open_day, play_round


@pytest.fixture
def laptop(inuit):
    """Gus came late to day 1 on the laptop, where days 2 and 3 were carried over from it."""
    open_day(inuit, "d1", "Ben Roth", "Zoltana Kis")
    take_along(inuit, "d1")
    inuit(f"tournament enter d1 'Gus Lang' {LAPTOP}")
    for day in ("d2", "d3"):
        inuit(f"tournament new {day} --from d1 {LAPTOP}")


@pytest.mark.parametrize(("erased", "kept"), [("Gus Lang", "Hal Moor"), ("Hal Moor", "Gus Lang")])
def test_two_who_got_one_number_stay_two(inuit, laptop, erased, kept):
    inuit("tournament enter d1 'Hal Moor'")
    bring_home(inuit, "d2")
    assert rows(inuit, "d1 d2")[:2] == [("Gus Lang", [0, 3]), ("Hal Moor", [3, 0])]
    inuit(f"erase '{erased}' --yes")
    bring_home(inuit, "d3")
    assert not in_store(erased)
    assert kept in names_in(inuit, "d1") + names_in(inuit, "d3")


def test_one_who_was_entered_on_both_copies_is_one_child(inuit, laptop):
    inuit("tournament enter d1 'Gus Lang'")
    bring_home(inuit, "d2")
    assert rows(inuit, "d1 d2")[0] == ("Gus Lang", [3, 3])
    inuit("erase 3 d1 --yes")
    bring_home(inuit, "d3")
    assert not in_store("Gus Lang")
    assert rows(inuit, "d1 d2 d3")[0] == ("Entrant 3", [3, 3, 3])


@pytest.mark.parametrize("over", ["d1", "d2", "d3"])
def test_his_erasure_moves_no_points_whichever_day_is_over(inuit, laptop, over):
    inuit("tournament enter d1 'Gus Lang'")
    bring_home(inuit, "d2", "d3")
    play_round(inuit, over, {3: 9})
    inuit(f"tournament end {over}")
    inuit("erase 'Gus Lang' --yes")
    assert rows(inuit, "d1 d2 d3")[0] == ("Entrant 3", [3, 3, 3])


def test_he_is_asked_about_if_one_copy_spells_him_otherwise(inuit, laptop):
    inuit("tournament enter d1 'Gus Lang'")
    inuit("tournament amend d1 3 --name 'Guss Lang' --same-child --reason typo")
    bring_home(inuit, "d2")
    assert len(inuit.json("season d1 d2")["doubts"]) == 1
    inuit("erase 3 d1 --also all --yes")
    assert not in_store("Lang")


def test_his_days_are_joined_when_the_first_comes_home(inuit, laptop):
    inuit(f"tournament amend d2 3 --name 'Augustus Quill' --same-child --reason new {LAPTOP}")
    bring_home(inuit, "d2", "d1")
    assert rows(inuit, "d1 d2")[0] == ("Augustus Quill", [3, 3])


def test_a_roster_that_respells_him_is_questioned(inuit, laptop):
    Path("roster.csv").write_text("Name\nGuss Lang\n")
    said = inuit(f"tournament new d4 --from d1 --roster roster.csv {LAPTOP}")
    assert "Gus Lang" in said.stderr


@pytest.mark.parametrize(
    "line",
    ["match d2 3 d1 3", "match d1 3 d2 3", "amend d2 3 --class 3a", "amend d1 3 --class 3a"],
)
def test_a_match_with_this_copy_keeps_the_one_with_the_other(inuit, laptop, line):
    inuit("tournament enter d1 'Gus Lang'")
    bring_home(inuit, "d2")
    inuit(f"tournament {line} --reason sure")
    inuit("erase 'Gus Lang' --yes")
    bring_home(inuit, "d3")
    assert not in_store("Gus Lang")


def test_nobody_holds_in_a_store_that_lacks_the_day_to_which_he_came_late(inuit, laptop):
    open_day(inuit, "d4", "Ben Roth", "Zoltana Kis", "Gus Lang", more=LAPTOP)
    inuit(f"tournament match d4 3 d1 - {LAPTOP}")
    for day in ("d2", "d4"):
        inuit(f"export {day} -o {day}.zip {LAPTOP}")
    inuit("import d2.zip d4.zip --db third.db")
    assert rows(inuit, "d2 d4 --db third.db")[:2] == [("Gus Lang", [0, 3]), ("Gus Lang", [3, 0])]


def test_a_question_that_was_left_open_is_not_about_the_child_with_his_number(inuit, laptop):
    open_day(inuit, "d4", "Ben Roth", "Zoltana Kis", "Guss Lang", more=LAPTOP)
    play_round(inuit, "d4", {3: 9}, LAPTOP)
    inuit(f"tournament end d4 {LAPTOP}")
    inuit(f"erase 3 d1 --yes {LAPTOP}")
    assert len(inuit.json(f"season d1 d4 {LAPTOP}")["doubts"]) == 1
    inuit("tournament enter d1 'Hal Moor'")
    bring_home(inuit, "d4")
    assert rows(inuit, "d1 d4")[:2] == [("Guss Lang", [0, 3]), ("Hal Moor", [3, 0])]


@pytest.mark.parametrize("at_home", [["Hal Moor"], ["Hal Moor", "Ida Nord"]])
def test_an_archive_of_the_other_copy_is_ranked_by_its_own_list(inuit, laptop, at_home):
    bring_home(inuit, "d2")
    inuit(f"export d1 -o d1.zip {LAPTOP}")
    for name in at_home:
        inuit(f"tournament enter d1 '{name}'")
    inuit("tournament new home --from d1")
    assert rows(inuit, "d1.zip d2 home")[:2] == [("Gus Lang", [3, 3, 0]), ("Hal Moor", [0, 0, 3])]
