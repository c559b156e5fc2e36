"""Given a game, when a command, then these events or that refusal."""

import pytest

from inuit.game import decider
from inuit.game.edits import EntryEdit
from inuit.game.sheets.reader import continue_sheet
from inuit.game.sheets.statements import one_line
from inuit.game.sheets.writer import write_sheet
from inuit.rules.events import DiceRolled, HoleHacked, TurnEnded
from tests.stories import refused, sheet

GIVEN = sheet("start: c3 g7", "hack 1 b2")


def test_a_line_gives_its_events_and_leaves_the_game_alone():
    head = GIVEN.head
    assert decider.record_line(GIVEN, one_line("hack 2+1 f6")) == [
        DiceRolled(seat=1, symbol="hack", white=2, blue=1),
        HoleHacked(hole="f6"),
        TurnEnded(),
    ]
    assert (GIVEN.head, len(GIVEN.turns)) == (head, 1)


@pytest.mark.parametrize(("line", "code"), [("hack 1 a1", "not-adjacent"), ("hack d4", "no-dots")])
def test_a_refusal_says_whose_turn_it_was_and_names_no_line_that_was_never_written(line, code):
    refusal = refused(decider.record_line, GIVEN, one_line(line))
    assert (refusal.code, refusal.place) == (code, (None, None, 2, "Ben", None))


def test_an_undo_is_one_correction_that_removes_the_last_turn():
    (event,) = decider.undo(GIVEN, "Kim")
    assert [(edit.op, edit.target) for edit in event.edits] == [("remove", (4, 0))]
    assert event.personal == {"reason": "undo", "by": "Kim"}


def test_a_sheet_that_repeats_the_game_gives_only_what_is_new():
    assert continue_sheet(GIVEN, write_sheet(GIVEN)) == []
    assert [it.type for it in continue_sheet(GIVEN, write_sheet(GIVEN) + "skip")] == [
        "turn_skipped",
        "turn_ended",
    ]


def test_no_correction_may_change_the_engine(monkeypatch):
    monkeypatch.setattr("inuit.game.history.ENGINE", 2)
    setup, *rest = GIVEN.stages[0].entry.events
    edit = EntryEdit("replace", (1, 0), [setup.model_copy(update={"engine": 2}), *rest])
    assert refused(decider.correct, GIVEN, [edit], "why").code == "bad-edit"
