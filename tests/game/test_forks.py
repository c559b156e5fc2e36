from inuit.game import corrections
from inuit.game.projector import project
from tests.stories import correct, findings, fork, go_on, holes, refused, sheet

PARENT = sheet(
    "start: e5 f4", "hack 2 d4 d5", "seen: Ben 1s", "hack 1 g3", "stop: time", "result: 0 1"
)


def test_a_fork_is_its_parents_whole_record_and_one_more_event():
    branch = fork(PARENT, 1)
    assert branch.events[:-1] == PARENT.events
    assert branch.id != PARENT.id
    assert project(branch.events).position == branch.position == PARENT.position_after(1)


def test_the_stop_and_the_result_do_not_carry_over():
    assert go_on(fork(PARENT, 2), "fish 1 d4=2b").points == (4, 1)


def test_a_redo_keeps_the_roll_and_nothing_that_followed():
    branch = fork(PARENT, 1, redo=True)
    assert (branch.position.roll.dots, branch.position.open, branch.points) == (2, 0, (0, 0))
    assert holes(go_on(branch, "e6").position, "open") == {"e6"}


def test_a_fork_of_a_fork_counts_the_turns_of_the_first():
    first = go_on(fork(PARENT, 1), "hack 1 g4\nhack 1 e6")
    assert holes(project(fork(first, 2).events).position, "open") == {"d4", "d5", "g4"}


def test_a_redo_keeps_a_ruling_only_if_the_roll_needed_it():
    parent = sheet("start: e5 f4", "hack 1 a1 ! too far", "Ada: hack 1 d4 ! twice")
    assert findings(fork(parent, 1, redo=True)) == []
    assert go_on(fork(parent, 2, redo=True), "hack 1 d5").position.turn == 2


def test_a_correction_in_the_parent_holds_in_the_fork():
    mended = correct(PARENT, corrections.replacing(PARENT, "hack 1 e6", 1), "typo")
    assert holes(fork(mended, 1).position, "open") == {"e6"}


def test_a_fork_needs_a_turn_that_exists_and_a_redo_needs_a_roll():
    assert (
        refused(fork, PARENT, 3).code == refused(fork, PARENT, 0, redo=True).code == "no-such-turn"
    )
    assert refused(fork, sheet("start: e5 f4", "skip"), 1, redo=True).code == "no-roll-to-redo"
