"""A substitute takes a child's number, and nothing else of hers."""

import itertools

import pytest

from tests.features.privacy.days import (
    LAPTOP,
    bring_home,
    in_store,
    names_in,
    ranks,
    rows,
    take_along,
)
from tests.leagues import open_day, play_round


def substitute(inuit, day, name="Gus Lang", more=""):
    inuit(f"tournament amend {day} 1 --name '{name}' --other-child --reason instead {more}")


@pytest.mark.parametrize(
    ("erased", "kept"), [("Zoltana Kis", "Gus Lang"), ("Gus Lang", "Zoltana Kis")]
)
def test_a_substitute_gets_neither_her_points_nor_her_erasure(inuit, carried, erased, kept):
    inuit("tournament new d3 --from d2")
    inuit("export d2 -o before.zip")
    for _ in range(2):
        inuit("tournament amend d2 1 --name 'Gus Lang' --other-child --reason 'in her place'")
    inuit("export d2 -o after.zip")
    rows = inuit.json("season d1 d2 d3")["standings"]
    assert {it["name"]: [bool(day) for day in it["days"]] for it in rows} == {
        "Zoltana Kis": [True, False, True],
        "Ben Roth": [True, True, True],
        "Gus Lang": [False, True, False],
    }
    inuit(f"erase '{erased}' --yes")
    inuit("import before.zip after.zip")
    assert not in_store(erased)
    assert kept in names_in(inuit, "d2") + names_in(inuit, "d3")


@pytest.mark.parametrize(
    ("steps", "erased"),
    [
        pytest.param(steps, name, id=f"{name}: {' '.join(steps)}")
        for steps in itertools.permutations(["old", "new", "d1", "erase"])
        for name in ("Zoltana Kis", "Gus Lang")
        if name != "Gus Lang" or {"new", "d1"}.intersection(steps[: steps.index("erase")])
    ],
)
def test_a_substitute_and_her_forerunner_stay_two_in_whatever_order_their_days_come(
    inuit, steps, erased
):
    """On a laptop, day 1 was carried over to `old`, then got its substitute, and then to `new`."""
    open_day(inuit, "d1", "Zoltana Kis", "Ben Roth")
    inuit("export d1 -o d1.jsonl")
    for line in (
        "import d1.jsonl",
        "tournament new old --from d1",
        "export old -o old.zip",
        "tournament amend d1 1 --name 'Gus Lang' --other-child --reason instead",
        "tournament new new --from d1",
        *(f"export {name} -o {name}.zip" for name in ("new", "d1")),
    ):
        inuit(f"{line} --db laptop.db")
    for step in steps:
        inuit(f"erase '{erased}' --yes" if step == "erase" else f"import {step}.zip")
    expected = {"old": "Zoltana Kis", "new": "Gus Lang", "d1": "Gus Lang"}
    assert {day: names_in(inuit, day)[0] for day in expected} == {
        day: name.replace(erased, "Entrant 1") for day, name in expected.items()
    }
    assert not in_store(erased)
    rows = inuit.json("season d1 old new")["standings"]
    assert sorted([bool(day) for day in it["days"]] for it in rows) == [
        [False, True, False],
        [True, False, True],
        [True, True, True],
    ]


def test_an_erased_childs_place_can_only_go_to_another(inuit, carried):
    inuit("erase 'Zoltana Kis' --yes")
    line = "tournament amend d2 1 --name 'Gus Lang' --reason new"
    assert "--other-child" in inuit(f"{line} --same-child", status=1).stderr
    inuit(f"{line} --other-child")
    inuit("tournament new d3 --from d2")
    assert names_in(inuit, "d3") == ["Gus Lang", "Ben Roth"]


def test_one_who_was_taken_for_the_same_child_is_told_apart_later(inuit):
    open_day(inuit, "d1", "Timo Roth", "Cem Aydin")
    inuit("tournament new d2 --from d1")
    inuit("tournament amend d2 1 --name 'Tomo Roth' --same-child --reason typo")
    inuit("tournament amend d2 1 --other-child --reason 'his brother'")
    inuit("erase 'Tomo Roth' --yes")
    assert (in_store("Tomo"), names_in(inuit, "d1")[0]) == (False, "Timo Roth")


def test_another_child_of_the_same_name_leaves_a_match_by_name(inuit, apart):
    inuit("tournament amend d2 1 --other-child --reason namesake")
    assert [it[2] for it in ranks(inuit, "d1 d2 d3")] == [10, 5, 3]


def test_erasing_a_substitute_does_not_reach_her_forerunner_in_an_older_copy(inuit):
    open_day(inuit, "d1", "Zoltana Kis", "Ben Roth")
    inuit("db backup early.db")
    inuit("tournament new d2 --from d1")
    inuit("export d2 -o older.zip")
    inuit("tournament amend d2 1 --name 'Gus Lang' --other-child --reason instead")
    inuit("erase 'Gus Lang' --yes")
    inuit("db restore early.db --yes")
    inuit("import older.zip")
    assert names_in(inuit, "d1") == names_in(inuit, "older") == ["Zoltana Kis", "Ben Roth"]


@pytest.mark.parametrize("name", ["Zoltana Kis", "Zoltan Kis"])
@pytest.mark.parametrize("is_restored", [False, True])
def test_a_substitute_of_a_like_name_is_erased_alone(inuit, carried, name, is_restored):
    inuit("db backup before.db")
    substitute(inuit, "d1", name)
    assert sorted(rows(inuit, "d1 d2")) == sorted([(name, [1, 0]), ("Zoltana Kis", [0, 1])])
    inuit("erase 1 d1 --yes")
    if is_restored:
        inuit("db restore before.db --yes")
    inuit("tournament new d3 --from d2")
    assert [names_in(inuit, day)[0] for day in ("d2", "d3")] == ["Zoltana Kis"] * 2


def test_matching_a_substitute_leaves_his_forerunner_on_the_other_list(inuit):
    open_day(inuit, "d1", "Zoltana Kis,3a", "Ben Roth,3a")
    open_day(inuit, "d2", "Gus Lang,4a", more="--from d1")
    substitute(inuit, "d1")
    inuit("tournament match d2 3 d1 1")
    assert rows(inuit, "d1 d2") == [("Gus Lang", [1, 3]), ("Zoltana Kis", [0, 1])]


def test_a_substitute_keeps_the_days_that_he_has_under_another_number(inuit):
    open_day(inuit, "d1", "Zoltana Kis", "Ben Roth", "Gus Lang")
    inuit("tournament new d2 --from d1")
    inuit("tournament remove d2 3")
    substitute(inuit, "d2")
    assert rows(inuit, "d1 d2") == [("Gus Lang", [3, 1]), ("Zoltana Kis", [1, 0])]


def test_the_place_that_she_has_lost_still_joins_her_other_days(inuit, carried):
    take_along(inuit, "d1")
    inuit(f"tournament new d3 --from d1 {LAPTOP}")
    inuit(f"tournament amend d3 1 --name 'Zoe Quill' --same-child --reason new {LAPTOP}")
    substitute(inuit, "d1")
    bring_home(inuit, "d3")
    assert rows(inuit, "d1 d2 d3") == [("Gus Lang", [1, 0, 0]), ("Zoe Quill", [0, 1, 1])]
    inuit("tournament match d3 1 d2 -")
    assert len(rows(inuit, "d1 d2 d3")) == 3
    inuit("tournament match d3 1 d2 1")
    inuit("erase 'Zoe Quill' --yes")
    assert [in_store(it) for it in ("Quill", "Zoltana", "Gus Lang")] == [False, False, True]


@pytest.mark.parametrize("day", ["d1", "d2"])
def test_a_substitution_that_was_a_mistake_is_put_right_by_an_answer(inuit, carried, day):
    substitute(inuit, day, "Zoltana Kiss")
    inuit("tournament match d2 1 d1 1")
    season = inuit.json("season d1 d2")
    assert len(season["standings"]) == 2
    assert {it["code"] for it in season["warnings"]} == {"day-not-over"}


@pytest.mark.parametrize("flag", ["", "--same-child", "--other-child"])
def test_a_child_who_comes_after_all_has_her_days_again(inuit, carried, flag):
    substitute(inuit, "d2")
    inuit(f"tournament amend d2 1 --name 'Zoltana Kis' {flag} --reason came")
    assert rows(inuit, "d1 d2") == [("Zoltana Kis", [1, 1])]
    inuit("erase 'Gus Lang' --yes")
    assert rows(inuit, "d1 d2") == [("Zoltana Kis", [1, 1])]


def test_a_substitute_whom_a_restore_took_back_is_not_the_next_one(inuit):
    open_day(inuit, "d1", "Zoltana Kis", "Ben Roth")
    inuit("db backup before.db")
    substitute(inuit, "d1")
    inuit("tournament new d2 --from d1")
    inuit("export d2 -o d2.zip")
    inuit("db restore before.db --yes")
    substitute(inuit, "d1", "Hal Moor")
    inuit("import d2.zip")
    inuit("erase 'Gus Lang' --yes")
    assert rows(inuit, "d1 d2") == [("Entrant 3", [0, 1]), ("Hal Moor", [1, 0])]


@pytest.mark.parametrize("is_erased_first", [False, True])
def test_her_name_goes_from_a_day_where_she_was_matched_and_then_replaced(inuit, is_erased_first):
    open_day(inuit, "d1", "Zoltana Kis", "Ben Roth")
    take_along(inuit, "d1")
    open_day(inuit, "d2", "Zolly Kisch", "Ben Roth", more=LAPTOP)
    inuit(f"tournament match d2 1 d1 1 {LAPTOP}")
    substitute(inuit, "d2", more=LAPTOP)
    steps = [lambda: bring_home(inuit, "d2"), lambda: inuit("erase 'Zoltana Kis' --yes")]
    for step in reversed(steps) if is_erased_first else steps:
        step()
    assert (in_store("Zolly"), names_in(inuit, "d2")[0]) == (False, "Gus Lang")


def test_one_who_was_erased_as_a_former_name_stays_so_after_a_restore(inuit):
    open_day(inuit, "other", "Cem Aydin", "Ada Meyer")
    inuit("db backup before.db")
    open_day(inuit, "d1", "Zoltana Kis", "Ben Roth")
    take_along(inuit, "d1")
    inuit(f"tournament new d2 --from d1 {LAPTOP}")
    substitute(inuit, "d1")
    inuit("erase 'Zoltana Kis' --yes")
    inuit("db restore before.db --yes")
    bring_home(inuit, "d2")
    assert not in_store("Zoltana")


@pytest.mark.parametrize(
    ("erased", "kept"), [("Zoltana Kis", "Gus Lang"), ("Gus Lang", "Zoltana Kis")]
)
def test_neither_is_offered_as_the_other_after_their_game_was_renamed(inuit, carried, erased, kept):
    inuit("tournament seat d2")
    inuit("tournament start d2 --table 1")
    substitute(inuit, "d2")
    inuit(f"erase '{erased}' --also all --yes")
    assert not in_store(erased)
    assert kept in names_in(inuit, "d1") + names_in(inuit, "d2")


def test_one_who_came_back_to_her_number_is_known_by_both_listings_after_a_restore(inuit):
    open_day(inuit, "other", "Cem Aydin", "Ada Meyer")
    inuit("db backup before.db")
    open_day(inuit, "d1", "Zoltana Kis", "Ben Roth")
    take_along(inuit, "d1")
    inuit("tournament new home --from d1")
    inuit(f"tournament new d2 --from d1 {LAPTOP}")
    substitute(inuit, "d1")
    substitute(inuit, "d1", "Zoltana Kis")
    inuit("export d1 -o later.jsonl")
    inuit(f"import later.jsonl {LAPTOP}")
    inuit(f"tournament new d3 --from d1 {LAPTOP}")
    inuit("erase 'Zoltana Kis' --yes")
    for day in ("d2", "d3"):
        inuit("db restore before.db --yes")
        bring_home(inuit, day)
        assert names_in(inuit, day) == ["Entrant 1", "Ben Roth"]


def test_no_points_move_when_one_who_came_back_under_another_number_is_erased(inuit, carried):
    inuit("tournament new d3 --from d1")
    play_round(inuit, "d2", {1: 9})
    inuit("tournament end d2")
    substitute(inuit, "d1")
    inuit("tournament enter d1 'Zoltana Kis' --class 3a")
    assert rows(inuit, "d1 d2 d3") == [("Gus Lang", [1, 0, 0]), ("Zoltana Kis", [3, 1, 1])]
    inuit("erase 3 d1 --yes")
    assert rows(inuit, "d1 d2 d3") == [("Entrant 3", [3, 1, 1]), ("Gus Lang", [1, 0, 0])]


@pytest.mark.parametrize("name", ["Zoltana Kis", "Zoltan Kis"])
def test_a_substitute_of_a_like_name_on_another_copy_is_not_erased_with_her(inuit, name):
    open_day(inuit, "d1", "Zoltana Kis", "Ben Roth")
    take_along(inuit, "d1")
    substitute(inuit, "d1", name, LAPTOP)
    inuit(f"tournament new d2 --from d1 {LAPTOP}")
    bring_home(inuit, "d2")
    inuit("erase 1 d1 --also all --yes")
    assert names_in(inuit, "d2")[0] == name


def test_an_archive_from_before_the_substitution_counts_for_her(inuit, carried):
    inuit("export d2 -o before.zip")
    substitute(inuit, "d2")
    assert rows(inuit, "d1 before.zip") == [("Zoltana Kis", [1, 1])]
