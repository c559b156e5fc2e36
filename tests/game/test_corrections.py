import random
from functools import cache
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inuit.game import corrections
from inuit.game.edits import EntryEdit, pack_edits
from inuit.game.projector import project
from inuit.game.sheets import alignment
from inuit.game.sheets.reader import read_sheet
from inuit.game.sheets.writer import write_sheet
from inuit.rules.events import TurnEnded
from inuit.views.refusals import explain
from tests.stories import add_note, correct, findings, holes, refused, sheet, then, undo

GAME = sheet(
    "start: e5 f4",
    "hack 2 d4 d5 # good",
    "hack 1 g3",
    "seen: Ben 1s",
    "fish 1 d4=1b",
    "stop: time",
    "result: 2 1",
)


def mend(changes, game=GAME):
    mended = correct(game, changes, "typo", "Kim")
    assert mended.events[:-1] == game.events
    assert write_sheet(project(mended.events)) == write_sheet(mended)
    return mended


@pytest.mark.parametrize(
    ("line", "turn", "old", "new"),
    [
        ("hack 2 d4 e6", 1, "d4 d5 # good", "d4 e6 # good"),
        ("hack 2 d4 d5 # better", 1, "# good", "# better"),
        ("start: e5 g4", None, "e5 f4", "e5 g4"),
        ("players: Ada, Benno", None, "Ben", "Benno"),
        ("rules: beginner", None, "kayanak-1998", "beginner"),
        ("seen: Ben 2s", 2, "Ben 1s", "Ben 2s"),
        ("stop: lunch", None, "time", "lunch"),
        ("result: 2 2", None, "Ben=1", "Ben=2"),
    ],
)
def test_a_line_replaces_the_one_of_its_kind(line, turn, old, new):
    assert write_sheet(mend(corrections.replacing(GAME, line, turn))) == write_sheet(GAME).replace(
        old, new
    )


def test_mending_leaves_the_earlier_game_as_it_was():
    before = write_sheet(GAME)
    mended = mend(corrections.replacing(GAME, "hack 2 d4 e6", 1))
    assert write_sheet(GAME) == write_sheet(project(mended.events[: len(GAME.events)])) == before
    assert [stage.entry.corrected for stage in mended.turns] == [True, False, False]


def test_a_later_turn_that_becomes_illegal_is_named_with_the_ways_out():
    words = explain(refused(mend, corrections.replacing(GAME, "hack 2 d5 e6", 1)))
    assert words.startswith("turn 3, Ada: d4 is still closed.")
    assert "inuit correct --from" in words


def test_a_correction_can_move_the_end():
    game = sheet("start: e5 f4", "choose 2 hack d4 fish d4=15s")
    assert (
        mend(corrections.replacing(game, "choose 2 hack d4 fish d4=1s", 1), game).position.end
        is None
    )


def test_a_missed_turn_is_inserted_and_later_turns_move_on():
    game = sheet("start: e5 f4", "hack 0", "hack 1 e4 # between", "hack 0")
    (change,) = corrections.inserting(game, "unseen", 2)
    assert "--reassign" in explain(refused(mend, [change], game))
    assert write_sheet(mend(corrections.reassigning(game, change), game)).endswith(
        "2. Ben: unseen\n3. Ada: hack 1 e4 # between\n4. Ben: hack 0\n"
    )


def test_a_doubled_turn_is_removed_and_later_turns_move_back():
    game = sheet("start: e5 f4", "hack 0", "hack 0", "hack 1 e4")
    (change,) = corrections.removing(game, "turn", 2)
    assert write_sheet(mend(corrections.reassigning(game, change), game)).endswith(
        "2. Ben: hack 1 e4\n"
    )


def test_a_note_follows_its_turn_when_numbers_move():
    game = add_note(sheet("start: e5 f4", "skip", "skip", "hack 1 d4"), "here", 3)
    moved = mend(
        [*corrections.removing(game, "turn", 1), *corrections.removing(game, "turn", 2)], game
    )
    assert moved.turn(1).entry.notes == ["here"]


def test_an_inserted_turn_can_be_mended_and_noted_in_turn():
    game = mend(corrections.inserting(GAME, "hack 1 g4", 4))
    game = add_note(mend(corrections.replacing(game, "hack 1 g5", 4), game), "late", 4)
    assert "4. Ben: hack 1 g5 # late\nstop: time" in write_sheet(project(game.events))


def test_undo_takes_the_last_turn_with_its_stop_and_result():
    undone = undo(GAME)
    assert (undone.position.turn, undone.position.end, undone.points) == (2, None, (0, 1))
    assert undo(undone).points == (0, 0)
    assert refused(undo, sheet("start: e5 f4")).code == "nothing-to-undo"


def test_an_edited_export_becomes_one_correction_of_just_the_lines_that_differ():
    text = write_sheet(GAME).replace("d4", "e6").replace("Ben", "Bo").replace("seen: Bo 1s\n", "")
    text = text.replace("stop:", "skip\nunseen\nstop:")
    changes = corrections.changes_from_sheet(GAME, read_sheet(text))
    mended = mend(changes)
    assert write_sheet(mended) == write_sheet(read_sheet(text))
    assert (mended.id, holes(mended.position, "open")) == (GAME.id, {"e6", "d5", "g3"})
    assert not mended.turn(2).entry.corrected


def test_an_unedited_export_changes_nothing():
    assert (
        refused(mend, corrections.changes_from_sheet(GAME, read_sheet(write_sheet(GAME)))).code
        == "nothing-to-mend"
    )


def test_the_audit_warns_of_each_correction():
    assert ("warning", "correction", 1) in findings(
        mend(corrections.replacing(GAME, "hack 2 d4", 1))
    )


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (EntryEdit("remove", (1, 0)), "bad-edit"),
        (EntryEdit("remove", (99, 0)), "no-such-entry"),
        (EntryEdit("replace", (4, 0)), "bad-edit"),
        (EntryEdit("replace", (4, 0), [TurnEnded()]), "bad-edit"),
        (EntryEdit("remove", (4, 0), GAME.turn(1).entry.events), "bad-edit"),
        (
            EntryEdit("replace", (4, 0), GAME.turn(1).entry.events + GAME.turn(2).entry.events),
            "bad-edit",
        ),
        (EntryEdit("insert", (4, 0), GAME.stages[0].entry.events), "bad-edit"),
        (EntryEdit("replace", (1, 0), sheet("start: e5 f4").stages[0].entry.events), "bad-edit"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(change, code):
    assert refused(then, GAME, pack_edits([change], "why", None)).code == code


@pytest.mark.parametrize("turns", [30, 450])
def test_an_edited_sheet_of_like_turns_changes_only_the_turns_that_differ(turns):
    lines = ["start: a1 i9", *["move 2 b1 a1", "move 2 h9 i9"] * (turns // 2)]
    game, edited = sheet(*lines), [*lines[:-2]]
    for turn in (3, 4, turns - 9):
        edited[turn] = "hack 1"
    changes = corrections.changes_from_sheet(game, sheet(*edited))
    assert write_sheet(correct(game, changes, "why")) == write_sheet(sheet(*edited))
    assert sorted(it.op for it in changes) == ["remove"] * 2 + ["replace"] * 3


def test_a_round_that_is_dropped_from_a_long_game_shifts_nothing_else():
    rng = random.Random(0)
    lines = ["start: a1 i9", *(f"fish {rng.randint(1, 3)}" for _ in range(300))]
    edited = sheet(*lines[:9], *lines[11:290], "fish 6", "fish 5", *lines[290:])
    changes = corrections.changes_from_sheet(game := sheet(*lines), edited)
    assert [it.op for it in changes] == ["remove", "remove", "insert", "insert"]
    assert write_sheet(correct(game, changes, "why")) == write_sheet(edited)


@settings(max_examples=300)
@given(*[st.text("abc", max_size=14)] * 2, st.sampled_from([1, 3, 201]))
def test_line_changes_lead_from_one_text_to_the_other_by_a_shortest_way(old, new, ways):
    @cache
    def distance(a, b):
        if not (a and b):
            return len(a + b)
        others = min(distance(a[1:], b), distance(a, b[1:]))
        return min(distance(a[1:], b[1:]) + (a[0] != b[0]), others + 1)

    with mock.patch.object(alignment, "_MOST_WAYS", ways):
        changes = alignment.line_changes(old, new)
    letters = list(old)
    for op, at, new_at in reversed(changes):
        letters[at : at + (op != "insert")] = "" if op == "remove" else new[new_at]
    assert "".join(letters) == new
    assert ways < 201 or len(changes) == distance(old, new)
    removed = {it.old + 1 for it in changes if it.op == "remove"}
    assert not removed & {it.old for it in changes if it.op == "insert"}
