"""How well the editor reads generated photos. `PHOTOS=200 pytest -s` gives the manual's figures.

The finder was tuned on seeds below 3,000. After tuning it on others, move `HELD_OUT` beyond them.
"""

import base64
import math
import os
import statistics

import pytest
from PIL import Image, ImageDraw

from inuit.views.modules import files_version
from tools.generators import boards, photos

pytestmark = pytest.mark.slow

PHOTOS = int(os.environ.get("PHOTOS", "20"))
HELD_OUT = 3000
SAME_HOLE = 5
"""A hole counts as found if there is a find within so many millimetres."""

READ = """async ([web, content]) => {
  const { openPhoto } = await import(`${web}/box/photo/files.js`);
  const { readSheet } = await import(`${web}/box/photo/reading.js`);
  const bytes = Uint8Array.from(atob(content), (it) => it.charCodeAt(0));
  return readSheet((await openPhoto(new Blob([bytes]))).grey);
}"""


@pytest.fixture
def read(server, visit):
    page = visit(server.url)
    return lambda jpeg: page.evaluate(
        READ, [f"/web/{files_version()}", base64.b64encode(jpeg).decode()]
    )


def errors_of(holes, sheet):
    """Each found hole's error, and the number of false finds. Which way is up is the owner's say."""
    if sheet is None:
        return [], 0
    (width, height), found = boards.SHEET, sheet["places"]
    if sheet["paper"] == "portrait":
        found = [(y, height - x) for x, y in found]
    ways = [matched(holes, it) for it in (found, [(width - x, height - y) for x, y in found])]
    errors = min(ways, key=lambda it: (-len(it), sum(it)))
    return errors, len(found) - len(errors)


def matched(holes, found):
    nearest = (min((math.dist(hole, it) for it in found), default=math.inf) for hole in holes)
    return [it for it in nearest if it <= SAME_HOLE]


def measure(read, seeds, hardness=1.0):
    total, false, errors, sheets = 0, 0, [], 0
    for seed in seeds:
        holes = boards.board(seed)
        photo = photos.photo_of(holes, seed, hardness=hardness)
        own, wrong = errors_of(holes, sheet := read(photo.jpeg))
        total, false, errors, sheets = (
            total + len(holes),
            false + wrong,
            errors + own,
            sheets + bool(sheet),
        )
        if wrong or len(own) < len(holes):
            print(f"seed {seed} ({photo.about}): {len(own)} of {len(holes)}, {wrong} false")
    share, mean = len(errors) / total, statistics.fmean(errors)
    most = statistics.quantiles(errors, n=100)[-1]
    print(
        f"{sheets} sheets in {len(seeds)} photos; {len(errors)} of {total} holes ({share:.2%}), {false} false; "
        f"error: mean {mean:.2f} mm, 99% within {most:.2f} mm, worst {max(errors):.2f} mm"
    )
    return share, false / total, most


def test_holes_are_found_on_boards_that_the_finder_was_not_tuned_on(read):
    share, false, error = measure(read, range(HELD_OUT, HELD_OUT + PHOTOS))
    assert share >= 0.99
    assert false <= 0.005
    assert error <= 1.5


def test_a_photo_lies_as_its_exif_data_says(read):
    holes, seen = boards.board(HELD_OUT + 2), set()
    for seed in range(HELD_OUT, HELD_OUT + 12):
        photo = photos.photo_of(holes, seed, upright=True, hardness=0.3)
        if (orientation := photo.about[-1]) not in seen:
            seen.add(orientation)
            assert len(matched(holes, read(photo.jpeg)["places"])) == len(holes), photo.about
    assert seen == set("1368")


@pytest.mark.parametrize("hiding", ["shadow", "thumb", "frame"])
def test_a_corner_that_cannot_be_seen_is_worked_out(read, hiding):
    holes = boards.board(1115)
    if hiding == "shadow":
        jpeg = photos.photo_of(holes, 1115).jpeg
    else:
        draw = ImageDraw.Draw(image := Image.new("L", (1300, 950), 50))
        draw.rectangle((200, 150, 200 + 3 * 297, 150 + 3 * 210), 230)
        for x, y in holes:
            draw.circle((200 + 3 * x, 150 + 3 * y), 12, 50)
        if hiding == "thumb":
            draw.circle((170, 120), 85, 70)
        else:
            image = image.rotate(20, Image.BICUBIC, fillcolor=50).crop((0, 50, 1300, 950))
        jpeg = photos.as_jpeg(image)
    errors, false = errors_of(holes, read(jpeg))
    assert (len(errors), false) == (len(holes), 0)


def test_a_table_without_a_sheet_has_none(read):
    assert [read(photos.empty_table(seed)) for seed in range(HELD_OUT, HELD_OUT + 5)] == [None] * 5
