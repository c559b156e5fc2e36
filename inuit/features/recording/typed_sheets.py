"""A sheet that is being typed on a page: what is wrong with it, and the board at each line."""

from typing import Annotated

from pydantic import AfterValidator, Field

from inuit.app.routes import Body
from inuit.base.files import LARGEST_TYPED_FILE, retyped
from inuit.game.sheets.checking import CheckedSheet
from inuit.game.sheets.doubts import doubts_about
from inuit.views.pages import render
from inuit.views.scenes import SceneView, present_scene
from inuit.views.typed import ReasonView, RepairView, TypedView, repair_views

_MOST_MOMENTS = 1000


class TypedSheetBody(Body):
    """The text of a sheet."""

    sheet: Annotated[str, Field(max_length=LARGEST_TYPED_FILE), AfterValidator(retyped)]


class MomentView(TypedView):
    """The table after a line. Line 0 is before the start."""

    line: int
    turn: int
    scene: SceneView


class SheetCheckView(TypedView):
    """A sheet as far as it can be followed. The repairs are for the first of its problems."""

    board: str | None = Field(description="The board and the tubs, as part of a page.")
    moments: list[MomentView]
    is_over: bool
    problems: list[ReasonView]
    repairs: list[RepairView]
    doubts: list[ReasonView]


def sheet_check_view(checked: CheckedSheet) -> SheetCheckView:
    """All that a page shows beside a sheet's text."""
    game, problems = checked.game, checked.problems
    board, moments = None, []
    if game:
        empty = game.stages[0].before
        board = render("typed-board.html", position=empty, names=game.names)
        lines = zip(checked.entries[:_MOST_MOMENTS], game.stages, strict=False)
        moments = [
            MomentView(line=line, turn=position.turn, scene=present_scene(position))
            for line, position in [
                (0, empty),
                *((it.line or 0, stage.after) for it, stage in lines),
            ]
        ]
    return SheetCheckView(
        board=board,
        moments=moments,
        is_over=bool(game and game.position.end),
        problems=[ReasonView.of(problem) for problem in problems],
        repairs=repair_views(problems[0]) if problems else [],
        doubts=[ReasonView.of(it) for it in (doubts_about(game, len(game.events)) if game else ())],
    )
