"""Given a tournament, when a command, then these events or that refusal."""

from inuit.tournament import decider
from inuit.tournament.entries import Child
from inuit.tournament.events import PresenceChanged, RoundSeated, SlipEntered
from inuit.tournament.projector import project
from tests.stories import cup_of, events_of, go_on, refused, resealed, sheet, then, undo

SEATED = then(
    cup_of([Child("Ada"), Child("Ben"), Child("Cem")]), RoundSeated(round=1, tables=((1, 2),))
)
GAME = sheet("start: a1 i9", "seen: Ada 15s", players="Ben, Ada")


def test_an_entrant_goes_by_number_or_name_and_is_changed_once():
    assert decider.set_presence(SEATED, ["ben", 2, "3"], "withdrawn") == [
        PresenceChanged(entrant=2, presence="withdrawn"),
        PresenceChanged(entrant=3, presence="withdrawn"),
    ]


def test_a_command_that_changes_nothing_gives_no_events():
    assert decider.change_settings(SEATED, {"classes_apart": False}) == []
    assert decider.start_game(then(SEATED, *decider.start_game(SEATED, None, 1)), None, 1) == []


def test_a_command_and_a_forged_record_are_refused_by_the_same_check():
    assert refused(decider.enter_slip, SEATED, None, 1, [100, 100]).code == "too-many-points"
    events = events_of(then(SEATED, SlipEntered(round=1, table=1, points=(1, 2))))
    events[-1]["data"]["points"] = [100, 100]
    resealed(events)
    refusal = refused(project, events)
    assert (refusal.code, refusal.place.seq) == ("too-many-points", len(events))


def test_a_game_counts_once_it_is_declared_with_its_points_in_the_order_of_the_table():
    assert decider.follow_game(SEATED, 1, 1, GAME) == []
    (tied,) = decider.follow_game(SEATED, 1, 1, go_on(GAME, "result: 0 15"))
    assert (tied.points, tied.seats, tied.corrects) == ((15, 0), (1, 0), False)


def test_a_counted_game_is_taken_again_only_when_its_play_has_changed():
    counted = then(SEATED, *decider.tie_game(SEATED, 1, 1, GAME))
    assert decider.follow_game(counted, 1, 1, go_on(GAME, "result: 0 15")) == []
    assert refused(decider.follow_game, counted, 1, 1, undo(GAME)).code == "game-reopened"
    (tied,) = decider.follow_game(counted, 1, 1, go_on(undo(GAME, "Kim"), "seen: Ben 15s"))
    assert (tied.points, tied.personal) == ((0, 15), {"reason": "undo", "by": "Kim"})
