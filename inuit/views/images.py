"""The pictures as PNG, and a stretch of a game as an animated GIF."""

import io
from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files

import resvg_py
from PIL import Image

from inuit.base.cores import spread
from inuit.base.refusal import WrongCall
from inuit.game.game import Game
from inuit.views.frames import frames_of
from inuit.views.pictures import as_svgs, shot_after, shot_of

MOST_TURNS = 300
"""In one animation, all of whose frames are in memory while it is written."""
_PNG_SIDE, _GIF_SIDE = 1500, 800
"""The longer side of each, in pixels."""
_FOR_A_TURN, _FOR_THE_END = 2500, 5000
"""In milliseconds."""
_COLOURS = 255
_FONTS = [
    str(files("font_source_sans_pro") / "files" / f"SourceSansPro-{weight}.ttf")
    for weight in ("Regular", "Bold")
]


def as_png(*svgs: str) -> bytes:
    """One picture, or several side by side."""
    row = _in_a_row([_opened(_drawn(_PNG_SIDE, svg)) for svg in svgs], gap=_PNG_SIDE // 50)
    row.save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def as_gif(
    game: Game, first: int | None, last: int | None, on_progress: Callable[[float], object]
) -> bytes:
    """The position before the `first` turn, and then a frame for each turn up to the `last`."""
    stages = [stage for stage in game.between(first, last) if stage.turn]
    if (turns := len({stage.turn for stage in stages})) > MOST_TURNS:
        raise WrongCall("animation-too-long", turns=turns, most=MOST_TURNS)
    frames = (frame for frame in frames_of(stages, game.names, brief=True) if frame.kind == "whole")
    shots = [shot_after(game, (first or 1) - 1), *(shot_of(frame, game) for frame in frames)]
    pngs = []
    for png in spread(partial(_drawn, _GIF_SIDE), as_svgs(shots, game.names), None, batch=4):
        pngs.append(png)
        on_progress(len(pngs) / len(shots))
    palette = _palette_for(pngs)
    start, *later = (
        _opened(png).quantize(palette=palette, dither=Image.Dither.NONE) for png in pngs
    )
    durations = [_FOR_A_TURN] * len(later) + [_FOR_THE_END]
    start.save(
        content := io.BytesIO(),
        "GIF",
        save_all=True,
        append_images=later,
        duration=durations,
        loop=0,
    )
    return content.getvalue()


def _palette_for(pngs: Sequence[bytes]) -> Image.Image:
    """With the same colours in every frame, a GIF holds only what changes between them."""
    small = [_opened(png).resize((120, 120), Image.Resampling.NEAREST) for png in pngs]
    return _in_a_row(small, 0).quantize(_COLOURS, Image.Quantize.MAXCOVERAGE)


def _in_a_row(images: Sequence[Image.Image], gap: int) -> Image.Image:
    width = sum(image.width + gap for image in images) - gap
    row, left = Image.new("RGB", (width, max(image.height for image in images)), "white"), 0
    for image in images:
        row.paste(image, (left, 0))
        left += image.width + gap
    return row


def _drawn(side: int, svg: str) -> bytes:
    """Our font comes with inuit. The machine's own serve the scripts that it lacks."""
    return resvg_py.svg_to_bytes(
        svg, width=side, height=side, font_files=_FONTS, sans_serif_family="Source Sans Pro"
    )


def _opened(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGB")
