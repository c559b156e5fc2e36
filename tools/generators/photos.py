"""Generated photos of a poked sheet on a table. They share no code with the page that reads them."""

import io
import math
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from tools.generators.boards import SHEET

FINE = 6
"""Pixels for a millimetre of the flat sheet."""
FRAME = (2000, 1500)
_STORED_AS = {1: None, 3: Image.ROTATE_180, 6: Image.ROTATE_90, 8: Image.ROTATE_270}
"""For each EXIF orientation, how a camera's pixels lie."""


class Photo(NamedTuple):
    jpeg: bytes
    about: str


def photo_of(holes, seed, *, upright=False, hardness=1.0):
    """A sheet that is tilted, turned, curled, unevenly lit and blurred, with torn holes.

    If `upright`, its top edge is roughly at the top. A `hardness` of 0 is a scan.
    """
    rng = np.random.default_rng(seed)
    tilt = math.radians(rng.uniform(0, 30) * hardness)
    turn = math.radians(rng.uniform(-20, 20) * min(hardness, 1) if upright else rng.uniform(0, 360))
    x, y = _seen_places(rng, tilt, turn, hardness)
    cover = _sampled(_poked_sheet(holes, rng, hardness), x, y)
    paper = rng.uniform(190, 240) * np.array([1, rng.uniform(0.93, 1), rng.uniform(0.8, 1)])
    scene = cover[..., None] * paper + (1 - cover[..., None]) * _table(rng)
    lit = scene * _light(rng, hardness)[..., None]
    blur = rng.uniform(0.5, 0.5 + 3 * hardness)
    blurred = np.asarray(_image(lit).filter(ImageFilter.GaussianBlur(blur)), np.float32)
    noisy = blurred + rng.standard_normal(blurred.shape, np.float32) * rng.uniform(
        1, 1 + 6 * hardness
    )
    orientation = int(rng.choice(list(_STORED_AS)))
    about = f"tilt {math.degrees(tilt):.0f}, turn {math.degrees(turn):.0f}, blur {blur:.1f}, EXIF {orientation}"
    return Photo(as_jpeg(_image(noisy), orientation, int(rng.integers(60, 92))), about)


def empty_table(seed):
    """A photo with no sheet in it."""
    rng = np.random.default_rng(seed)
    return as_jpeg(_image(_table(rng) * rng.uniform(1, 2) * _light(rng, 1)[..., None]))


def as_jpeg(image, orientation=1, quality=80):
    exif, turned = Image.Exif(), _STORED_AS[orientation]
    exif[0x0112] = orientation
    stored = image if turned is None else image.transpose(turned)
    stored.save(content := io.BytesIO(), "JPEG", quality=quality, exif=exif)
    return content.getvalue()


def _poked_sheet(holes, rng, hardness):
    """Where there is paper. Holes are ragged, some have a tear, and some a flap that hangs in."""
    sheet = Image.new("L", (SHEET[0] * FINE, SHEET[1] * FINE), 255)
    draw, usual = ImageDraw.Draw(sheet), rng.uniform(2.5, 6)

    def shape(centre, corners, shade):
        points = [(centre[0] + r * math.cos(a), centre[1] + r * math.sin(a)) for a, r in corners]
        draw.polygon([(x * FINE, y * FINE) for x, y in points], shade)

    for hole in holes:
        radius, count = usual * rng.uniform(1 - 0.25 * hardness, 1.1), int(rng.integers(8, 16))
        angles = (np.arange(count) + rng.uniform(-0.3, 0.3, count)) * math.tau / count
        shape(
            hole,
            zip(angles, radius * rng.uniform(1 - 0.35 * hardness, 1.15, count), strict=True),
            0,
        )
        if rng.random() < 0.25 * hardness:
            at, length = rng.uniform(0, math.tau), radius + rng.uniform(2, 7)
            shape(hole, [(at - 0.35, 0.7 * radius), (at, length), (at + 0.35, 0.7 * radius)], 0)
        if rng.random() < 0.3 * hardness:
            at, wide = rng.uniform(0, math.tau), rng.uniform(0.4, 1)
            edge = [(at + it * wide, 1.2 * radius) for it in (-1, 0, 1)]
            shape(hole, [*edge, (at, rng.uniform(-0.2, 0.4) * radius)], int(rng.uniform(130, 255)))
    return sheet


def _seen_places(rng, tilt, turn, hardness):
    """For each pixel, the place on the sheet that it shows through a pinhole with a slight bulge."""
    axis, focal = rng.uniform(0, math.tau), FRAME[0] * rng.uniform(0.75, 1.1)
    pose = _about_z(axis) @ _about_x(tilt) @ _about_z(turn - axis)
    corners = np.array([(x, y, 0) for x in (-0.5, 0.5) for y in (-0.5, 0.5)]) * (*SHEET, 0) @ pose.T
    fill, distance = rng.uniform(0.65, 0.9), 200.0
    while (
        np.abs(corners[:, :2] * focal / (corners[:, 2:] + distance)) > np.array(FRAME) * fill / 2
    ).any():
        distance *= 1.02
    middle = np.array(FRAME) * (0.5 + rng.uniform(-0.3, 0.3, 2) * (1 - fill))
    u, v = ((it - at) / focal for it, at in zip(_pixels(), middle.astype(np.float32), strict=True))
    bulge = 1 + rng.uniform(-0.02, 0.02) * hardness * (u * u + v * v)
    u, v = u * bulge, v * bulge
    back = np.linalg.inv(np.column_stack([pose[:, 0], pose[:, 1], (0, 0, distance)])).astype(
        np.float32
    )
    x, y, w = (row[0] * u + row[1] * v + row[2] for row in back)
    x, y = x / w, y / w
    # A sheet that has been in a box does not lie quite flat.
    (curl, phase), curl_too = (
        rng.uniform(0, (0.5 * hardness, math.tau)).tolist(),
        rng.uniform(0, 0.5 * hardness),
    )
    return x + curl * np.sin(y / 60 + phase) + SHEET[0] / 2, y + curl_too * np.sin(
        x / 70 + phase
    ) + SHEET[1] / 2


def _sampled(sheet, x, y):
    pixels = np.pad(np.asarray(sheet, np.float32) / 255, 1)
    column, row = (
        np.clip(np.floor(it * FINE) + 1, 0, size - 1).astype(int)
        for it, size in zip((x, y), pixels.shape[::-1], strict=True)
    )
    return pixels[row, column]


def _table(rng):
    """Dark cloth or wood, with a few bright things lying about its edges."""
    x, y = _pixels()
    angle, width = rng.uniform(0, math.pi), rng.uniform(8, 60)
    grain = np.sin((x * math.cos(angle) + y * math.sin(angle)) / width + 3 * _clouds(rng, 6))
    colour = rng.uniform(20, 95) * rng.uniform(0.6, 1.2, 3)
    table = _image((1 + rng.uniform(0, 0.2) * grain + 0.15 * _clouds(rng, 12))[..., None] * colour)
    for _ in range(rng.integers(0, 4)):
        left, top = rng.choice([-60, FRAME[0] - 90]), rng.uniform(0, FRAME[1])
        box = (left, top, left + 150, top + rng.uniform(40, 300))
        ImageDraw.Draw(table).ellipse(box, tuple(rng.integers(90, 255, 3).tolist()))
    return np.asarray(table, np.float32)


def _light(rng, hardness):
    """A lamp at one side, dark corners, and half of the time the soft shadow of a hand."""
    x, y = (it / size - 0.5 for it, size in zip(_pixels(), FRAME, strict=True))
    side, strength = rng.uniform(0, math.tau), min(hardness, 1.3)
    light = 1 - rng.uniform(0, 0.45) * strength * (0.6 + x * math.cos(side) + y * math.sin(side))
    light *= 1 - rng.uniform(0, 0.6) * strength * (x * x + y * y)
    if rng.random() < 0.5:
        (left, top), size = rng.uniform(-0.4, 0.4, 2).tolist(), rng.uniform(0.1, 0.3)
        inside = (size - np.hypot(x - left, y - top)) / rng.uniform(0.01, 0.06)
        light *= 1 - rng.uniform(0.2, 0.5) * strength * np.clip(inside, 0, 1)
    return light


def _clouds(rng, count):
    coarse = Image.fromarray(rng.uniform(-1, 1, (count, count)).astype(np.float32))
    return np.asarray(coarse.resize(FRAME, Image.BICUBIC))


def _pixels():
    return np.meshgrid(*(np.arange(size, dtype=np.float32) + 0.5 for size in FRAME))


def _image(colours):
    return Image.fromarray(np.clip(colours, 0, 255).astype(np.uint8))


def _about_z(angle):
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)])


def _about_x(angle):
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([(1, 0, 0), (0, cos, -sin), (0, sin, cos)])
