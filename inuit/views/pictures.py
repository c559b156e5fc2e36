"""Pictures of a game's moments, as SVG that needs no style sheet."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from inuit.base.language import _
from inuit.base.text import printable
from inuit.game.game import Game
from inuit.rules.board import Hole
from inuit.rules.events import DiceRolled
from inuit.rules.position import Position
from inuit.views import narration
from inuit.views.floes import shapes_of
from inuit.views.frames import Frame, annotations_of, frames_of
from inuit.views.pages import render

_BESIDE_THE_BOARD, _LETTER = 500, 21
"""Widths in the board's units. A letter of the caption is as wide as in a wide typeface."""
_MOST_LINES = 6


class Shot(NamedTuple):
    """What one picture shows."""

    position: Position
    caption: str = ""
    seat: int | None = None
    roll: DiceRolled | None = None
    rings: Sequence[Hole] = ()
    arrows: Sequence[Sequence[Hole]] = ()


def shot_of(frame: Frame, game: Game) -> Shot:
    """A frame with its dice and moves, and with what a teacher drew on it."""
    position, drawn = frame.position, annotations_of(frame, game)
    end = [narration.tell_state(position, game.names)] if position.end else []
    walks = [walk for walk in frame.walks if len(set(walk)) > 1]
    return Shot(
        position,
        " ".join([frame.sentence, *end]),
        frame.stage.seat,
        frame.stage.entry.roll,
        [*frame.touched, *drawn.get("rings", ())],
        [*walks, *drawn.get("arrows", ())],
    )


def shot_after(game: Game, turn: int | None) -> Shot:
    """The position after a turn, or the latest, with that turn and not what was seen after it."""
    stages = game.up_to(turn)
    told = game.turn(stages[-1].turn) if stages[-1].turn else stages[0]
    *_steps, whole = frames_of([told], game.names, brief=True)
    return shot_of(whole._replace(position=stages[-1].after), game)


def as_svgs(shots: Sequence[Shot], names: Sequence[str]) -> list[str]:
    """The pictures of one game. Each has room for the longest caption, so all have one size."""
    width = shapes_of(shots[0].position.board).width + _BESIDE_THE_BOARD
    captions = [
        textwrap.wrap(printable(shot.caption), int(width // _LETTER) - 2, max_lines=_MOST_LINES)
        for shot in shots
    ]
    alike = {"names": list(map(printable, names)), "width": width, "lines": max(map(len, captions))}
    return [
        render("position.svg", shot=shot, heading=_heading(shot.position), caption=caption, **alike)
        for shot, caption in zip(shots, captions, strict=True)
    ]


def as_svg(shot: Shot, names: Sequence[str]) -> str:
    """One picture."""
    return as_svgs([shot], names)[0]


def _heading(position: Position) -> str:
    if position.in_turn:
        return _("Turn {turn}", turn=position.turn + 1)
    return _("After turn {turn}", turn=position.turn) if position.turn else _("Start")
