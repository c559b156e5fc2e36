"""A lesson as its page steps through it."""

from pydantic import Field

from inuit.analysis.estimates import Estimate
from inuit.base.language import _, current, listed
from inuit.features.what_if.review import advice, tell_totals, verdict
from inuit.game.game import Game
from inuit.game.remembering import remembered_with_game
from inuit.game.setting_up import last_set_up
from inuit.game.shown import own_title
from inuit.lesson.appraisal import Appraisal
from inuit.lesson.lesson import Lesson, LessonLine
from inuit.lesson.tree import Parting, partings
from inuit.views.outgoing.frames import FrameView, frame_views
from inuit.views.outgoing.view import TypedView


class LessonLineView(TypedView):
    """The game or a branch. A branch shows its parent's first `shared` entries before its own."""

    label: str
    parent: int | None
    shared: int
    turn: int = Field(description="The turn in which it parts from its parent.")
    puzzle: int | None = Field(default=None, description="The last entry of a set-up position.")
    frames: list[FrameView]
    chances: list[tuple[float, ...]] = Field(description="At the start and after each turn.")


class LessonView(TypedView):
    """All that a lesson's page shows."""

    title: str
    names: list[str]
    lines: list[LessonLineView]


def title_of(game: Game, otherwise: str = "") -> str:
    """The heading of a game's lesson. With no title, and no other words, it is the players."""
    return own_title(game, is_branch=False) or otherwise or listed(game.names)


def lesson_view(lesson: Lesson, turn: int | None = None) -> LessonView:
    """With `turn` the game goes no further than that, and branches that part later are left out."""
    game = lesson.games[0]
    entries = len(game.up_to(turn))
    lines = {0: _line_view(lesson.lines[0], _("The game"), None, entries)}
    parted = dict(enumerate(partings(lesson.games), 1))
    is_cut = {at: it.parent == 0 and it.shared > entries for at, it in parted.items()}
    for number, parting in parted.items():
        if not any(is_cut[it] for it in _lineage(number, parted)):
            line = lesson.lines[number]
            usual = _("What if? ({number})", number=number) if len(parted) > 1 else _("What if?")
            label = own_title(line.game, is_branch=True) or usual
            lines[number] = _line_view(line, label, parting, len(line.game.stages))
    places: dict[int | None, int] = {number: place for place, number in enumerate(lines)}
    views = [it.model_copy(update={"parent": places.get(it.parent)}) for it in lines.values()]
    return LessonView(title=title_of(game), names=list(game.names), lines=views)


def _lineage(number: int, parted: dict[int, Parting]) -> list[int]:
    return [number, *_lineage(parted[number].parent, parted)] if number else []


def _line_view(
    line: LessonLine, label: str, parting: Parting | None, entries: int
) -> LessonLineView:
    game, appraisal = line
    shared = parting.shared if parting else 0
    return LessonLineView(
        label=label,
        parent=parting.parent if parting else None,
        shared=shared,
        turn=parting.turn if parting else 0,
        puzzle=last_set_up(game) if parting else None,
        frames=_frames(game, appraisal, range(shared, entries), current.get()),
        chances=list(appraisal.chances[: game.stages[entries - 1].turn + 1]) if appraisal else [],
    )


@remembered_with_game
def _frames(
    game: Game, appraisal: Appraisal | None, entries: range, _language: str
) -> list[FrameView]:
    """The study page changes one line at a time, and is shown them all."""
    keys = [it.key_turn for it in appraisal.verdicts] if appraisal else []
    verdicts = {it.turn: f"{verdict(it, game.names)} {advice(it, game)}" for it in keys}
    frames = frame_views(game, entries, verdicts)
    if appraisal and appraisal.luck and frames and entries.stop == len(game.stages):
        players = zip(game.names, appraisal.luck, appraisal.skill, strict=True)
        totals = [
            ("total", tell_totals(name, Estimate(*luck), Estimate(*skill)))
            for name, luck, skill in players
        ]
        key = _("Both change the chance of winning. Skill 0 is as good as a simple bot.")
        remarks = [*frames[-1].remarks, *totals, ("total", key)]
        frames[-1] = frames[-1].model_copy(update={"remarks": remarks})
    return frames
