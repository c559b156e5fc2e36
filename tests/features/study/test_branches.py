"""Which line parts from which, and what is played in a branch."""

import pytest

from inuit.features.study import branching
from inuit.features.study.annotating import LessonPlace
from inuit.features.study.document import lesson_in, write_lesson
from inuit.features.study.lesson import Lesson
from inuit.features.study.tree import Parting, is_branch_of, lesson_of, partings, without_branch
from inuit.game import projector
from inuit.game.annotating import Arrangement, last_set_up
from inuit.game.decider import commit_dice
from inuit.game.events import DiceInherited
from inuit.rules.events import Tub
from tests.stories import findings, fork, go_on, holes, random_game, refused, rich_lesson, sheet

GAME = sheet("start: c3 g7", "hack 1 b2", "hack 1 f6", "fish 1 b2=1b2s", "hack 1 g6")
LESSON = Lesson.of(GAME)
AS_IT_IS = Arrangement([None, None], [Tub(), Tub()])


def rolls(game):
    return [it.entry.roll for it in game.turns]


def test_a_fork_of_a_fork_parts_from_its_own_parent_in_whatever_order_they_come():
    child = go_on(fork(GAME, 2, redo=True), "h6\nskip\nskip")
    grandchild = go_on(fork(child, 3), "hack 1 h8")
    assert partings([GAME, grandchild, child]) == [Parting(2, 4, 4), Parting(0, 2, 2)]
    assert partings([GAME, grandchild]) == [Parting(0, 2, 2)]


def test_a_fork_that_repeats_a_turn_owns_it_and_parts_where_it_differs():
    branch = go_on(fork(GAME, 1), "hack 1 f6\nskip")
    assert partings([GAME, branch]) == [Parting(0, 2, 3)]


@pytest.mark.parametrize(
    ("other", "is_branch"),
    [
        (fork(GAME, 0), True),
        (sheet("start: c3 g7", "hack 1 b2", "skip"), True),
        (sheet("start: c3 g7", "hack 1 c2"), False),
        (sheet("start: c3 g7", "hack 1 b2", "skip", players="Cem, Dana"), False),
    ],
)
def test_only_a_fork_or_the_same_game_retold_is_a_branch(other, is_branch):
    assert is_branch_of(GAME, other) == is_branch


def test_a_branch_has_the_same_rolls_and_fish_and_leaves_the_game_alone():
    lesson = branching.play_again(LESSON, LessonPlace(0, 2), "North")
    for action in ("hack g6", "fish b2"):
        lesson = branching.play(lesson, 1, action)
    game, branch = lesson.games
    assert rolls(branch) == rolls(GAME)
    assert (branch.points, holes(branch.position, "open")) == ((4, 0), {"b2", "g6"})
    assert (game.head, branch.history.annotations.title) == (GAME.head, "North")


def test_two_branches_roll_alike_once_the_games_dice_run_out():
    lesson = branching.play_again(
        branching.play_again(LESSON, LessonPlace(0, 1), "A"), LessonPlace(0, 3), "B"
    )
    for line in (1, 2):
        lesson = branching.let_bots_play(lesson, line, "Bots", to_the_end=True)
    _, one, other = lesson.games
    assert rolls(one)[:12] == rolls(other)[:12]
    assert (one.turn(1).entry.notes, other.turn(3).entry.notes) == (["Bots"], ["Bots"])
    assert findings(one) == [("warning", "seeded-dice", None)]
    assert refused(branching.play, lesson, 1, "done").code == "game-over"


@pytest.mark.parametrize("is_parent_over", [False, True])
def test_a_branch_of_a_branch_has_the_games_rolls_and_fish_where_its_parent_has_not_been(
    is_parent_over,
):
    lesson = branching.play_again(LESSON, LessonPlace(0, 1), "Parent")
    if is_parent_over:
        lesson = branching.let_bots_play(lesson, 1, "Bots", to_the_end=True)
    lesson = branching.play_again(lesson, LessonPlace(1, 1), "Child")
    lesson = branching.play_again(lesson, LessonPlace(2, 1), "Grandchild")
    for action in ("hack b2", "hack g6", "fish b2"):
        lesson = branching.play(lesson, 3, action)
    assert (rolls(lesson.games[3]), lesson.games[3].points) == (rolls(GAME), (4, 0))
    ended = branching.let_bots_play(lesson, 3, "Bots", to_the_end=True).games[3]
    assert findings(ended) == [("warning", "seeded-dice", None)]


def test_only_a_fresh_fork_inherits_dice_and_only_seeded_ones():
    seeded = branching.play_again(LESSON, LessonPlace(0, 1), "Parent").games[1]
    secret = projector.evolve(
        new := fork(GAME, 1), commit_dice(new, [None, None], "a" * 64, seeded=False, same_dice=True)
    )
    for game in (GAME, seeded, fork(GAME, 1), fork(secret, 1), go_on(fork(seeded, 0), "skip")):
        assert refused(projector.evolve, game, [DiceInherited()]).code == "misplaced-event"


def test_a_lesson_opens_again_after_a_position_is_set_up_in_a_retold_game():
    lesson = lesson_of(GAME, [sheet("start: c3 g7", "hack 1 b2", "hack 1 h8")])
    wanted = AS_IT_IS._replace(open=["e5"])
    lesson = branching.arrange(lesson, LessonPlace(1, 2, at_roll=True), wanted, "Puzzle")
    assert len(lesson_in(write_lesson(lesson)).lines) == 3


def test_the_command_line_has_the_same_limit_of_branches():
    assert refused(lesson_of, GAME, [fork(GAME, 1)] * 51).code == "too-many-branches"


@pytest.mark.parametrize("seed", range(4))
def test_a_branch_from_any_entry_can_be_played_to_a_record_without_a_fault(seed):
    gaps = sheet("start: c3 g7", "hack _ b2", "unseen", "seen: open a1", "skip", "hack 1 ...")
    game = [gaps, sheet(), *map(random_game, (2, 3))][seed]
    for entry in {*range(min(5, len(game.stages))), len(game.stages) - 1}:
        lesson = branching.play_again(Lesson.of(game), LessonPlace(0, entry), "Again")
        if branching.may_play_on(lesson.games[1]):
            lesson = branching.let_bots_play(lesson, 1, "Bots", to_the_end=True)
        assert lesson.games[1].position.end
        assert [it for it in findings(lesson.games[1]) if it[0] == "fault"] == []


def test_nothing_is_played_on_in_a_record_from_a_table():
    assert refused(branching.play, LESSON, 0, "").code == "not-a-lessons-branch"


def test_a_position_is_set_up_with_whose_turn_it_is_and_the_roll():
    wanted = Arrangement(
        ["g7", "c3"], [Tub(1, 2), Tub()], ["c2"], ["a1"], ["e5"], 1, ("hack 2", "1")
    )
    lesson = branching.arrange(LESSON, LessonPlace(0, 2), wanted, "Puzzle")
    position = lesson.games[1].position
    assert [holes(position, it) for it in ("open", "frozen")] == [{"c2"}, {"a1"}]
    assert holes(position, "melting") == {"e4", "d5", "e5", "f5", "e6"}
    assert (position.seat, position.dots_left, position.points) == (1, 3, (4, 0))
    kinds = [it.entry.kind for it in lesson.games[1].stages]
    assert (kinds[3:], last_set_up(lesson.games[1])) == (["sighting", "turn", "turn"], 5)
    assert last_set_up(branching.play_again(lesson, LessonPlace(1, 5), "Again").games[2]) is None
    assert "b3" in holes(branching.play(lesson, 1, "hack b3").games[1].position, "open")


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({}, "position-unchanged"),
        ({"figures": ["g7", None]}, "hole-taken"),
        ({"tubs": [Tub(0, 15), Tub()]}, "position-is-over"),
        ({"tubs": [Tub(999, 0), Tub()]}, "not-in-the-box"),
        ({"faces": ("hack 6", "1")}, "no-such-face"),
        ({"seat": 3}, "no-such-seat"),
    ],
)
def test_a_position_that_cannot_be_is_refused(changes, code):
    wanted = AS_IT_IS._replace(**changes)
    assert refused(branching.arrange, LESSON, LessonPlace(0, 0), wanted, "Puzzle").code == code


def test_removing_a_branch_takes_its_own_branches_along():
    lesson = without_branch(rich_lesson(), 1)
    assert [it.history.annotations.title for it in lesson.games] == [None, "Endgame"]
    assert refused(without_branch, lesson, 0).code == "not-in-the-lesson"
