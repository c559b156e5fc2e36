"""Who is who across days, and what a season's standings are."""

import random
from fractions import Fraction
from itertools import permutations

import pytest

from inuit.features.seasons.season import Season
from inuit.features.seasons.standings import season_rankings, season_standings
from inuit.tournament import matching
from inuit.tournament.commands.entrants import Amend, Remove
from inuit.tournament.entries import Child
from inuit.tournament.events.days import EntrantsMatched
from inuit.tournament.events.results import SlipEntered
from inuit.tournament.events.rounds import RoundSeated
from inuit.tournament.proposals import WhoIsWho
from inuit.tournament.state import Match
from tests.stories import cup_of, done, refused, then


def day(*children, **settings):
    return cup_of([Child(*it.split(",")) for it in children], **settings)


def after(earlier, *roster, **settings):
    return day(*roster, earlier=earlier, **settings)


def answered(days, *answer):
    """The days after an answer. Each part of it is (day, entrant, other day, entrant or None)."""
    matches = [Match(days[at].id, own, days[other].id, theirs) for at, own, other, theirs in answer]
    decision = matching.answered(WhoIsWho(days), matches)
    return [then(it, *decision.get(it.id, ())) for it in days]


def matched(later, earlier, pair):
    return answered([earlier, later], (1, pair[0], 0, pair[1]))[1]


def season(*days, related=()):
    return Season({f"day{at}": it for at, it in enumerate(days, 1)}, related)


def who_is_who(*days, **options):
    """Each child's entrant number on each day."""
    children = season(*days, **options).children.values()
    return [tuple(it and it.number for it in child.entrants) for child in children]


def doubts(*days):
    return [
        (it.who.entrant.number, [c.number for c in it.choices]) for it in season(*days).doubts()
    ]


def played(cup, *fish):
    seats = tuple(cup.listed)[: len(fish)]
    return then(
        cup, RoundSeated(round=1, tables=(seats,)), SlipEntered(round=1, table=1, points=fish)
    )


def test_carried_children_stay_the_same_through_namesakes_and_new_names():
    first = day("Mia Kern,4a", "Mia Kern,4a", "Ada Meyer,3a")
    second = done(after(first), Amend(entrant=3, name="Ada Lind", school_class="4c"), "she moved")
    assert who_is_who(first, second) == [(1, 1), (2, 2), (3, 3)]
    assert doubts(first, second) == []
    assert season(first, second).find("Meyer").details.name == "Ada Lind"


def test_a_roster_beside_the_earlier_day_adds_only_who_is_new():
    first = done(day("Wrong", "Ada,3a", "Ben,3a"), Remove(entrant="Wrong"))
    second = after(first, "ada,3 A", "Ada,3b", "Cem,3a")
    assert [it.with_class for it in second.listed.values()] == [
        *("Ada (3a)", "Ben (3a)", "Ada (3b)", "Cem (3a)")
    ]
    assert who_is_who(first, second) == [(2, 1), (3, 2), (None, 3), (None, 4)]


def test_days_are_tied_through_a_day_that_is_not_counted():
    first = day("Mia,4a", "Mia,4a")
    second, beside = after(first), after(first)
    third = after(second)
    assert who_is_who(second, beside) == [(1, 1), (2, 2)]
    assert who_is_who(first, third, related=[second]) == [(1, 1), (2, 2)]
    assert who_is_who(first, after(third)) == [(1, 1), (2, 2)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ada Meyer,3a", "ADA  meyer,3 A"),
        ("Jürgen Li,3a", "Juergen Li,3a"),
        ("Ada Meyer,3a", "Ada Meyer"),
        ("Ada", "Ada"),
    ],
)
def test_one_name_and_class_is_one_child(one, other):
    days = day("Ben,1", one), day(other, "Ben,1")
    assert who_is_who(*days) == [(1, 2), (2, 1)]
    assert season(*days).children[2].is_matched_by_name


def test_namesakes_are_told_apart_by_class_and_by_accent():
    first, second = (
        day("Ada,3a", "Ada,3b", "Lea,1", "Léa,1"),
        day("Léa,1", "Lea,1", "Ada,3b", "Ada,3a"),
    )
    assert who_is_who(first, second) == [(1, 4), (2, 3), (3, 2), (4, 1)]
    assert doubts(first, second) == []


@pytest.mark.parametrize(
    ("first", "second", "choices"),
    [
        (["Ada Meyer,3a"], "Ada Meyer,4a", [1]),
        (["Ada Meyer,3a"], "Ada Mayer,3a", [1]),
        (["Ada Meyer,3a"], "Ada,3a", [1]),
        (["Ada,3a", "Ada,3b"], "Ada", [1, 2]),
        (["Mia Kern,4a", "Mia Kern,4a"], "Mia Kern,4a", [1, 2]),
    ],
)
def test_what_is_ambiguous_counts_apart_until_it_is_settled_once(first, second, choices):
    one, two = day(*first), day(second)
    assert doubts(one, two) == [(1, choices)]
    assert all(None in it for it in who_is_who(one, two))
    same, nobody = matched(two, one, (1, choices[-1])), matched(two, one, (1, None))
    assert (choices[-1], 1) in who_is_who(one, same)
    assert all(None in it for it in who_is_who(one, nobody))
    assert [doubts(*it) for two in (same, nobody) for it in ((one, two), (two, one))] == [[]] * 4
    assert doubts(one, same, after(same)) == []


def test_children_with_only_a_word_in_common_raise_no_doubt():
    assert doubts(day("Ada Meyer,3a", "Tim Roth,1"), day("Ada Schulz,3a", "Tom Roth,2")) == []


def test_two_namesakes_on_one_day_make_every_day_ask():
    days = day("Mia,4a"), day("Mia,4a", "Mia,4a"), day("Mia,4a")
    assert {len(who_is_who(*it)) for it in permutations(days)} == {4}


def test_a_wrong_match_is_put_right_by_saying_it_again():
    first = day("Ada,1", "Ben,1")
    second = matched(after(first), first, (1, 2))
    assert who_is_who(first, second) == [(1, None), (2, 1), (None, 2)]
    second = matched(matched(second, first, (1, 1)), first, (2, None))
    assert who_is_who(first, second) == [(1, 1), (2, None), (None, 2)]
    assert matched(second, first, (2, None)).events == second.events


@pytest.fixture(params=["carried over", "opened apart"])
def three_days(request):
    days = [day("Ada,1", "Ben,1")]
    for _ in range(2):
        days.append(after(days[-1]) if request.param == "carried over" else day("Ada,1", "Ben,1"))
    return days


@pytest.mark.parametrize(
    ("answer", "children"),
    [
        ([(2, 1, 0, 2)], [(1, 1, None), (2, 2, 1), (None, None, 2)]),
        ([(2, 1, 1, None)], [(1, 1, None), (2, 2, 2), (None, None, 1)]),
        ([(1, 1, 2, None)], [(1, 1, None), (2, 2, 2), (None, None, 1)]),
        ([(0, 1, 2, None)], [(1, 1, None), (2, 2, 2), (None, None, 1)]),
        ([(0, 1, 1, None)], [(1, None, None), (2, 2, 2), (None, 1, 1)]),
        ([(0, 1, 1, None), (0, 1, 2, 1)], [(1, None, 1), (2, 2, 2), (None, 1, None)]),
        ([(0, 1, 1, 2), (0, 1, 2, 1)], [(1, 2, 1), (2, None, 2), (None, 1, None)]),
    ],
)
def test_the_latest_answer_replaces_what_it_contradicts(three_days, answer, children):
    days = answered(three_days, *answer)
    assert who_is_who(*days) == children
    assert WhoIsWho(days).children.contradictions == []
    assert [it.events for it in answered(days, *answer)] == [it.events for it in days]


def test_a_day_that_was_carried_over_goes_with_its_child_when_a_wrong_answer_is_put_right():
    first, apart = day("Mia,4a", "Mia,4a"), day("Mia,4a")
    days = answered([first, apart, after(first), after(apart)], (1, 1, 0, 1))
    assert who_is_who(*days) == [(1, 1, 1, 1), (2, None, 2, None)]
    assert who_is_who(*answered(days, (1, 1, 0, 2))) == [(1, None, 1, None), (2, 1, 2, 1)]


def test_any_run_of_answers_leaves_the_last_one_true_and_no_contradiction():
    for seed in range(60):
        rng, days = random.Random(seed), [day("Ada", "Ben", "Cem")]
        for _ in range(3):
            days.append(after(rng.choice(days)) if rng.random() < 0.6 else day("Cem", "Ada", "Ben"))
        for _ in range(8):
            at, other = rng.sample(range(4), 2)
            own, theirs = rng.randint(1, 3), rng.choice([1, 2, 3, None])
            days = answered(days, (at, own, other, theirs))
            assert next(it for it in who_is_who(*days) if it[at] == own)[other] == theirs, seed
            assert WhoIsWho(days).children.contradictions == [], seed


def test_a_respelling_with_no_word_in_common_is_asked_about_within_its_class():
    first = day("Yusuf Yilmaz,3a", "Ada Meyer,3a")
    assert doubts(first, day("Jusuf Yilmas,3a")) == [(1, [1])]
    assert doubts(first, day("Jusuf Yilmas,3b")) == []


@pytest.mark.parametrize("listed", ["Sofia Berg,3a", "Sophia Berg,4a"])
def test_a_roster_that_lists_a_carried_child_otherwise_is_asked_about(listed):
    first = day("Sophia Berg,3a", "Ben Roth,3a")
    second = after(first, listed, "Ben Roth,3a")
    assert doubts(first, second) == [(3, [1])]
    same, other = matched(second, first, (3, 1)), matched(second, first, (3, None))
    assert (who_is_who(first, same), list(same.listed)) == ([(1, 3), (2, 2)], [2, 3])
    assert who_is_who(first, other) == [(1, 1), (2, 2), (None, 3)]
    assert doubts(first, same) == doubts(first, other) == []


def test_points_count_in_the_age_group_in_which_they_were_won():
    first = day("Ada,,U8", "Ben,,U8", "Cem,,U10", groups_separate=True)
    second = done(after(first, groups_separate=True), Amend(entrant=1, group="U10"), "older")
    found = season(played(first, 3, 2, 1), played(second, 1, 2, 3))
    assert [
        (it.group, [(row.child.details.name, row.points) for row in it.rows])
        for it in season_rankings(found, season_standings(found))
    ] == [("U8", [("Ben", 6), ("Ada", 5)]), ("U10", [("Cem", 6), ("Ada", 1)])]


def test_matches_that_came_from_two_machines_and_clash_are_pointed_out():
    first = day("Ada", "Ben")
    second = after(first)
    third = after(second)
    assert refused(answered, [third], (0, 1, 0, 2)).code == "match-within-a-day"
    forced = season(
        first, second, then(third, EntrantsMatched(tournament=first.id, pairs=((1, 2),)))
    )
    assert "match-not-followed" in [it.code for it in forced.notices()]


@pytest.mark.parametrize("pairs", [((None, None),), ((1, 1), (1, 2)), ((1, 1), (2, 1)), ((3, 1),)])
def test_a_match_that_makes_no_sense_is_not_read(pairs):
    refused(then, day("Ada", "Ben"), EntrantsMatched(tournament="0" * 32, pairs=pairs))


def test_place_points_add_up_exactly_or_only_the_best_days_count():
    first = day("Ada", "Ben", "Cem", "Dan")
    days = played(first, 9, 9, 9, 1), played(after(first), 1, 2, 3, 4), played(after(first), 7, 2)
    rows = season_standings(season(*days))
    assert [(it.rank, it.child.details.name, it.points) for it in rows] == [
        (1, "Ada", Fraction(28, 3)),
        (2, "Ben", Fraction(19, 3)),
        (2, "Cem", Fraction(19, 3)),
        (4, "Dan", 6),
    ]
    rows = season_standings(season(*days), best=1)
    assert [(it.rank, it.child.details.name, it.points, set(it.dropped)) for it in rows] == [
        (1, "Ada", 5, {0, 1}),
        (1, "Dan", 5, {0}),
        (3, "Ben", Fraction(10, 3), {1, 2}),
        (3, "Cem", Fraction(10, 3), {1}),
    ]


def test_age_groups_that_play_apart_are_ranked_apart():
    cup = day("Ada,,U8", "Ben,,U8", "Cem,,U10", "Dan,,U10", groups_separate=True)
    found = season(played(cup, 1, 2, 3, 4))
    rankings = season_rankings(found, season_standings(found))
    assert [
        (it.group, [(row.rank, row.child.details.name) for row in it.rows]) for it in rankings
    ] == [
        ("U8", [(1, "Ben"), (2, "Ada")]),
        ("U10", [(1, "Dan"), (2, "Cem")]),
    ]
