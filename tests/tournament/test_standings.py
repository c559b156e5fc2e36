from fractions import Fraction

import pytest

from inuit.features.tournaments.words import explanation
from inuit.tournament.entries import Child
from inuit.tournament.events.days import SettingsChanged
from inuit.tournament.events.results import SlipEntered
from inuit.tournament.events.rounds import RoundSeated
from inuit.tournament.seating import seat_round, unmet_wishes
from inuit.tournament.standings import moves, place_points, standings
from inuit.tournament.state import USUAL_SETTINGS
from tests.stories import cup_of, refused, then


def played(*rounds, names="ABCDEFG"):
    """Each round is a list of tables, each a mapping from name to fish points, in seat order."""
    cup = cup_of([Child(it) for it in names], seed=1)
    for number, tables in enumerate(rounds, 1):
        cup = then(
            cup,
            RoundSeated(
                round=number, tables=tuple(tuple(names.index(it) + 1 for it in t) for t in tables)
            ),
        )
        for table, scores in enumerate(tables, 1):
            cup = then(cup, SlipEntered(round=number, table=table, points=tuple(scores.values())))
    return cup


def ranking(cup, **options):
    return " ".join(f"{row.rank}{row.entrant.name}" for row in standings(cup, **options))


CUP = played(
    [{"A": 14, "B": 9, "C": 17, "D": 9}, {"E": 10, "F": 10, "G": 10}],
    [{"C": 5, "E": 20, "B": 15, "G": 10}, {"A": 12, "F": 6, "D": 12}],
)


@pytest.mark.parametrize(
    ("fish", "points"),
    [
        ((14, 9, 17, 9), "3 3/2 5 3/2"),
        ((7, 7, 7, 1), "10/3 10/3 10/3 1"),
        ((0, 0, 0, 0), "11/4 11/4 11/4 11/4"),
        ((3, 2, 1), "5 3 1"),
        ((1, 2, 2), "1 4 4"),
        ((1, 2), "1 5"),
        ((2, 2), "3 3"),
    ],
)
def test_tied_players_share_the_points_of_their_places_exactly(fish, points):
    assert place_points(fish) == list(map(Fraction, points.split()))


def test_standings_worked_out_by_hand():
    # A 3+4, B 1.5+3, C 5+1, D 1.5+4, E 3+5, F 3+1, G 3+2.
    assert [(row.entrant.name, float(row.points)) for row in standings(CUP)] == [
        ("E", 8), ("A", 7), ("C", 6), ("D", 5.5), ("G", 5), ("B", 4.5), ("F", 4),
    ]  # fmt: skip
    a = standings(CUP)[1]
    assert a.share == (Fraction(14, 49) + Fraction(12, 30)) / 2
    assert a.wins == Fraction(1, 2)
    assert a.opponents == Fraction(45 + 60 + 55 + 40 + 55, 50)


def test_after_round_one_the_share_breaks_ties_and_full_ties_share_a_rank():
    assert ranking(CUP, after=1) == "1C 2E 2F 2G 5A 6B 6D"


@pytest.mark.parametrize(
    ("tie_breaks", "expected"),
    [
        ((), "1C 2A 2E 2F 2G 6B 6D"),
        (("opponents",), "1C 2E 2F 2G 5A 6B 6D"),
        (("wins",), "1C 2E 2F 2G 5A 6B 6D"),
    ],
)
def test_tie_breaks_can_be_chosen(tie_breaks, expected):
    cup = then(
        CUP, SettingsChanged(settings=USUAL_SETTINGS.model_copy(update={"tie_breaks": tie_breaks}))
    )
    assert ranking(cup, after=1) == expected


def test_a_correction_says_whose_rank_moved_and_leaves_the_seatings():
    mended = then(CUP, SlipEntered(round=1, table=1, points=(14, 9, 7, 9), corrects=True))
    # A 5+4, B 2.5+3, C 1+1, D 2.5+4.
    assert ranking(mended) == "1A 2E 3D 4B 5G 6F 7C"
    assert moves(CUP, mended) == [(1, 2, 1), (5, 1, 2), (4, 4, 3), (2, 6, 4), (6, 7, 6), (3, 3, 7)]
    assert mended.rounds[1] == CUP.rounds[1]


def test_the_final_orders_the_top_four_and_ends_the_tournament():
    final = seat_round(CUP, final=True)
    assert final.tables == ((5, 1, 3, 4),)
    done = then(CUP, final, SlipEntered(round=3, table=1, points=(1, 9, 9, 20)))
    assert ranking(done) == "1D 2A 3C 4E 5G 6B 7F"
    assert refused(seat_round, done).code == "after-final"


def test_a_child_who_misses_the_final_by_lot_is_named():
    cup = played([{"A": 9, "B": 1}, {"C": 9, "D": 1}, {"E": 9, "F": 1}], names="ABCDEF")
    cup = then(cup, seat_round(cup, final=True))
    assert [wish.code for wish in unmet_wishes(cup, cup.round())] == ["out-by-lot"] * 2


def test_a_rank_is_explained():
    assert list(explanation(CUP, 1, after=1)) == [
        "A has rank 5 of 7, with 3 place points.",
        "Round 1, table 1 (slip): A 14, B 9, C 17, D 9. Place 2, place points: 3.",
        "G is ahead of A by the average share of the table's fish points: 33.3% to 28.6%.",
        "A is ahead of B by place points: 3 to 1.5.",
    ]
