"""Pictures and animations."""

import io
from functools import partial
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageSequence

from inuit.views import images
from inuit.views.pictures import as_svg, shot_after
from tests.stories import sheet

LINES = ("start: c3 g7", "hack 2 b2 c2", "move 1 f6", "fish 2 b2=1b2s c2=0")


def differ(one, other):
    return ImageChops.difference(*(Image.open(it).convert("RGB") for it in (one, other))).getbbox()


def test_text_is_drawn_on_a_machine_without_fonts(monkeypatch):
    without_fonts = partial(images.resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(images.resvg_py, "svg_to_bytes", without_fonts)
    games = [sheet(*LINES, players=f"{name}, Ben") for name in ("Ada", "Zoë", "Даша", "Ёжик")]
    assert len({images.as_png(as_svg(shot_after(it, 1), it.names)) for it in games}) == 4


@pytest.mark.parametrize("form", ["png", "gif"])
def test_without_names_two_games_that_differ_only_in_them_look_alike(inuit, form):
    for name, players in [("a", "Zoltana, Quirin"), ("b", "Xaver, Yvette")]:
        stop = f"stop: {players.split(',')[0]} must go"
        inuit.record(f"{name}.jsonl", *LINES[:2], stop, players=players)
        inuit(f"replay {name}.jsonl --{form} {name}.{form} --anonymous")
    inuit(f"replay a.jsonl --{form} named.{form}")
    a, b, named = (Path(f"{it}.{form}").read_bytes() for it in ("a", "b", "named"))
    assert a == b != named


def test_an_animation_begins_before_its_range_and_ends_as_the_picture_of_its_last_turn(inuit):
    inuit.record("g.jsonl", *LINES)
    inuit("replay g.jsonl --turn 2-3 --gif part.gif")
    frames = [it.convert("RGB") for it in ImageSequence.Iterator(Image.open("part.gif"))]
    assert len(frames) == 3
    for turn in (1, 2, 3):
        inuit(f"replay g.jsonl --turn {turn} --png {turn}.png")
        picture = Image.open(f"{turn}.png").resize(frames[0].size)
        unlike = [
            sum(ImageChops.difference(picture, it).convert("L").histogram()[100:]) for it in frames
        ]
        assert unlike.index(min(unlike)) == turn - 1


def test_a_picture_has_the_dice_the_moves_the_tubs_and_a_caption():
    game = sheet(*LINES)
    drawn = as_svg(shot_after(game, 3), game.names).partition("</defs>")[2]
    assert "Ada catches 1 big and 2 small fish at b2 and nothing at c2." in drawn
    assert (drawn.count('href="#fish"'), drawn.count('r="45"')) == (3, 2)
    assert 'href="#sign-fish"' in drawn
    assert "marker-end" in as_svg(shot_after(game, 2), game.names)


def test_a_picture_of_a_turn_has_that_turn_although_something_was_seen_after_it():
    game = sheet(*LINES, "seen: open i1")
    shot = shot_after(game, 3)
    assert (shot.caption[:11], shot.roll.symbol) == ("Ada catches", "fish")
    assert shot.position == game.position


def test_compare_draws_both_boards_where_the_games_part(inuit):
    inuit.record("a.jsonl", *LINES)
    inuit.record("b.jsonl", *LINES[:2], "move 1 h8")
    inuit("compare a.jsonl b.jsonl --png both.png")
    both = Image.open("both.png")
    for name, left in [("a", 0), ("b", both.width - 1500)]:
        inuit(f"replay {name}.jsonl --turn 2 --png {name}.png")
        both.crop((left, 0, left + 1500, both.height)).save(half := io.BytesIO(), "PNG")
        assert not differ(half, f"{name}.png")
    assert differ("a.png", "b.png")


def test_no_picture_is_written_if_one_is_refused(inuit, monkeypatch):
    inuit.record("g.jsonl", *LINES)
    assert ".gif" in inuit("replay g.jsonl --png p.png --gif p.mp4", status=2).stderr
    monkeypatch.setattr(images, "MOST_TURNS", 2)
    assert "at most 2 turns" in inuit("replay g.jsonl --png p.png --gif p.gif", status=2).stderr
    assert not Path("p.png").exists()
