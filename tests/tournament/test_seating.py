import itertools
import random
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inuit.tournament.commands.entrants import Enter
from inuit.tournament.commands.rounds import Swap
from inuit.tournament.entries import Child
from inuit.tournament.events.entrants import EntrantPinned, PresenceChanged
from inuit.tournament.projector import project
from inuit.tournament.seating import seat_round, table_sizes, unmet_wishes
from inuit.tournament.standings import standings
from tests.stories import cup_of, decided, done, refused, then, with_results


def rounds(cup, count, rng=None):
    for _ in range(count):
        cup = with_results(then(cup, seat_round(cup)), rng or random.Random(0))
    return cup


def unmet(cup):
    return [wish.code for seated in cup.rounds for wish in unmet_wishes(cup, seated)]


def test_table_sizes():
    sizes = ["".join(map(str, table_sizes(count))) for count in range(2, 14)]
    assert sizes == ["2", "3", "4", "32", "33", "43", "44", "333", "433", "443", "444", "4333"]


@given(st.integers(2, 200), st.integers(0, 10**6))
def test_everyone_present_is_seated_once_and_place_points_add_up(count, seed):
    rng, cup = random.Random(seed), cup_of(count, seed)
    for late in range(3):
        for letter in "ab"[: rng.randint(0, 2)]:
            cup = done(cup, Enter(name="Late", school_class=f"{late}{letter}"))
        for number in rng.sample(list(cup.entrants), len(cup.entrants) // 5):
            cup = then(
                cup,
                PresenceChanged(
                    entrant=number, presence=rng.choice(["present", "withdrawn", "sitting-out"])
                ),
            )
        present = [number for number, it in cup.entrants.items() if it.presence == "present"]
        before = sum(row.points for row in standings(cup))
        cup = rounds(cup, 1, rng)
        tables = cup.round().tables
        assert sorted(number for table in tables for number in table.seats) == present
        assert sorted(len(table.seats) for table in tables) == sorted(table_sizes(len(present)))
        earned = sum({4: 11, 3: 9, 2: 6}[len(table.seats)] for table in tables)
        assert sum(row.points for row in standings(cup)) - before == earned


@pytest.mark.parametrize("count", [*range(16, 34), 61, 200])
def test_nobody_meets_twice_in_three_rounds(count):
    for seed in range(3):
        cup = rounds(cup_of(count, seed), 3, random.Random(seed))
        pairs = [
            frozenset(it)
            for r in cup.rounds
            for table in r.tables
            for it in itertools.combinations(table.seats, 2)
        ]
        assert len(pairs) == len(set(pairs))


def test_repeats_that_cannot_be_avoided_are_few_and_named():
    assert unmet(rounds(cup_of(8), 2)) == ["meet-again"] * 4


def test_winners_meet_winners():
    cup = rounds(cup_of(64), 1)
    winners = {row.entrant.number for row in standings(cup) if row.points == 5}
    assert sum(set(table) <= winners for table in seat_round(cup).tables) >= len(winners) // 4 - 1


def test_first_seats_and_small_tables_are_shared_out():
    tables = [table.seats for it in rounds(cup_of(43), 4).rounds for table in it.tables]
    assert max(Counter(seats[0] for seats in tables).values()) <= 2
    assert (
        max(Counter(number for seats in tables if len(seats) < 4 for number in seats).values()) == 1
    )


def test_a_seating_repeats_from_the_record_and_seating_again_gives_another():
    cup = rounds(cup_of(23), 1)
    first = seat_round(cup)
    assert first == seat_round(project(cup.events))
    again = seat_round(then(cup, first), again=True)
    assert (again.round, again.tables != first.tables) == (2, True)


def test_classmates_are_kept_apart_and_groups_separate():
    children = [Child(f"C{n}", f"class {n % 4}", "young" if n < 12 else "old") for n in range(28)]
    cup = rounds(cup_of(children, classes_apart=True, groups_separate=True), 1)
    for table in cup.round().tables:
        seated = [cup.entrants[number] for number in table.seats]
        assert (len({it.class_label for it in seated}), len({it.group for it in seated})) == (4, 1)


def test_wishes_that_cannot_be_met_are_named():
    children = [Child("A", "1a", "young"), Child("B", "1A", "young"), Child("C", None, "old")]
    cup = then(
        cup_of(children, classes_apart=True, groups_separate=True),
        EntrantPinned(entrant=3, table=9),
    )
    assert unmet(rounds(cup, 1)) == ["classmates-meet", "groups-mixed", "pin-not-met"]


def test_a_pinned_child_stays_at_their_table():
    cup = rounds(then(cup_of(20), EntrantPinned(entrant=7, table=3)), 3)
    assert all(7 in it.tables[2].seats for it in cup.rounds)


def test_sitting_out_lasts_one_round_even_if_it_is_seated_again():
    cup = then(cup_of(9), PresenceChanged(entrant=1, presence="sitting-out"))
    cup = then(cup, seat_round(cup))
    cup = then(cup, seat_round(cup, again=True))
    cup = rounds(with_results(cup, random.Random(0)), 1)
    assert [any(1 in table.seats for table in it.tables) for it in cup.rounds] == [False, True]


def test_seats_can_be_swapped_until_play_begins():
    cup = cup_of(8)
    cup = then(cup, seat_round(cup))
    one, other = (table.seats[0] for table in cup.round().tables)
    assert [it.seats[0] for it in done(cup, Swap(one=one, other=other)).round().tables] == [
        other,
        one,
    ]
    cup = with_results(cup, random.Random(0))
    assert refused(decided, cup, Swap(one=one, other=other)).code == "table-in-play"
    assert refused(seat_round, cup, again=True).code == "table-in-play"


def groups_of(seated):
    return set(map(frozenset, seated.tables))


@pytest.mark.parametrize(("count", "played"), [(5, 0), (6, 1), (8, 0), (8, 1), (12, 1), (16, 2)])
def test_seating_again_gives_other_tables_and_no_more_repeats(count, played):
    for seed in range(12):
        cup = rounds(cup_of(count, seed), played)
        once = then(cup, first := seat_round(cup))
        again = seat_round(once, again=True)
        assert groups_of(again) != groups_of(first)
        assert len(unmet(then(once, again))) <= len(unmet(once))
