"""Pages to print for a ruleset: its score sheet, its board, and ice paper.

Ice paper is what a game is played through, with each hole's name where it shows.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from inuit.base.language import _
from inuit.base.refusal import Notice, WrongCall, notice
from inuit.game.sheets.header import SheetPlace
from inuit.game.sheets.vocabulary import label_of
from inuit.rules.board import STEP
from inuit.rules.position import Position
from inuit.rules.ruleset import A4, Ruleset
from inuit.rules.rulesets.layout import Point, spacing_of
from inuit.rules.rulesets.reader import built_in_name
from inuit.views.floes import shapes_of
from inuit.views.pages import render
from inuit.views.refusals import sentence

# All lengths are millimetres.
LARGEST_SHIFT = 20
_UNPRINTED_MARGIN = 5
_TYPE_SIZE = 4.5
_RULER, _TOP_MARK = (100, 8), (70, 7)
"""The width and the height of each."""


class _Room(NamedTuple):
    """Where the top left corner of something goes, and how far that keeps it from every hole."""

    clearance: float
    x: float
    y: float


def ice_paper_html(rules: Ruleset, shift: Point = (0, 0)) -> str:
    """One A4 page at true size. `shift` moves the names to the right and down."""
    places, (width, height) = _places(rules, shift), A4[rules.paper or "landscape"]
    shapes, spacing = shapes_of(rules.board), spacing_of(places)
    scale = 1 / (shapes.scale * STEP)
    rows = range(_UNPRINTED_MARGIN + 2, height - _UNPRINTED_MARGIN - 2 - _RULER[1])
    return render(
        "ice-paper.html",
        title=_("Ice paper: {name}", name=rules.name),
        name=rules.name,
        width=width,
        height=height,
        holes=list(zip(rules.board.names, places, strict=True)),
        type_size=min(_TYPE_SIZE, spacing / 3),
        floes=shapes.floes,
        floe_scale=scale,
        floe_origin=[
            at - scale * drawn for at, drawn in zip(places[0], shapes.holes[0], strict=True)
        ],
        top=_room_for(_TOP_MARK, rows[: len(rows) // 4], width, places, spacing),
        ruler=_room_for(_RULER, rows[: len(rows) // 2 : -1], width, places, spacing),
        shift=shift,
        warnings=[sentence(reason) for reason in out_of_reach(rules, shift)],
    )


def out_of_reach(rules: Ruleset, shift: Point) -> list[Notice]:
    """A warning of the names that lie so near the edge that a printer may leave them out."""
    width, height = A4[rules.paper or "landscape"]
    near = [
        name
        for name, (x, y) in zip(rules.board.names, _places(rules, shift), strict=True)
        if min(x, y, width - x, height - y) < _UNPRINTED_MARGIN + _TYPE_SIZE / 2
    ]
    return [notice("near-the-edge", these=near, margin=_UNPRINTED_MARGIN)] if near else []


def _places(rules: Ruleset, shift: Point) -> list[Point]:
    if rules.paper is None:
        raise WrongCall("not-measured", name=rules.name)
    return [(spot.x / STEP + shift[0], spot.y / STEP + shift[1]) for spot in rules.holes]


def _room_for(
    size: Point, rows: Iterable[int], width: int, places: Sequence[Point], spacing: float
) -> _Room:
    """The first of some rows in which a mark shows through no hole; or else the clearest."""
    x, enough = (width - size[0]) / 2, min(spacing / 2, 7)

    def room(y: int) -> _Room:
        gaps = (
            math.hypot(max(x - at, 0, at - x - size[0]), max(y - down, 0, down - y - size[1]))
            for at, down in places
        )
        return _Room(min(enough, *gaps), x, y)

    return max(map(room, rows), key=lambda room: room.clearance)


def score_sheet_html(
    rules: Ruleset, typed: str | None, tables: Sequence[tuple[SheetPlace, Sequence[str]]] = ()
) -> str:
    """A sheet to fill in and to type up later: a blank one, or one for each table and its players.

    House rules go by what was `typed`, since their file may still carry a built-in name.
    """
    values = {"rules": rules, "called": built_in_name(rules) or typed, "tables": tables}
    return render("score-sheet.html", title=_("Score sheet"), label_of=label_of, **values)


def board_html(rules: Ruleset) -> str:
    """The board with the name of every hole."""
    return render(
        "board.html", title=_("The names of the holes"), position=Position.before_start(rules, 2)
    )
