"""A box as its owner enters it in the editor, and how that becomes a ruleset.

What the owner has not said, such as a hole's name or its neighbours, is proposed from the places.
"""

import itertools
import string
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from inuit.base.refusal import Notice, Unreadable, notice
from inuit.base.text import LONGEST_NAME
from inuit.rules import ruleset
from inuit.rules.board import MOST_HOLES, STEP, Board, FloeLabel, HoleName, Holes, Spot
from inuit.rules.ruleset import BlueFace, Paper, Ruleset, Symbols, WhiteFace
from inuit.rules.rulesets.house_rules import Length, resolve
from inuit.rules.rulesets.layout import crowded, propose_links, propose_names, rows_of
from inuit.rules.rulesets.reader import BUILT_IN, STANDARD, built_in

MOST_CHANGED_LINKS = 20_000

Link: TypeAlias = tuple[int, int]
Links = Annotated[list[Link], Field(max_length=MOST_CHANGED_LINKS)]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class BoxHole(_Part):
    """`id` stays the same while a hole is moved, renamed or painted."""

    id: Annotated[int, Field(ge=0, le=10**9)]
    x: Length
    y: Length
    floe: FloeLabel | None = None
    name: HoleName | None = None


class BoxDice(_Part):
    """A face that is null has not been entered yet."""

    white: list[WhiteFace | None] = Field(min_length=1, max_length=100)
    blue: list[BlueFace | None] = Field(max_length=100)
    seen: bool


class BoxPlay(_Part):
    """The rules that say nothing of the box itself."""

    move: ruleset.MoveRules
    fish: ruleset.FishRules
    weather: ruleset.WeatherRules
    end: ruleset.EndRules


class Box(_Part):
    """Places are millimetres if there is `paper`. Without `dice`, it has inuit's guess."""

    name: str = Field(default="", max_length=LONGEST_NAME)
    paper: Paper | None = None
    holes: list[BoxHole] = Field(default=[], max_length=MOST_HOLES)
    diagonals: bool = Field(default=True, description="Whether to propose links across a square.")
    link: Links = []
    unlink: Links = []
    dice: BoxDice | None = None
    symbols: Symbols = Symbols()
    play: Literal["kayanak-1998", "beginner"] | BoxPlay = "kayanak-1998"


class CheckedBox(NamedTuple):
    """The result of checking a box. It has `rules` if it has no `problems`."""

    names: list[str]
    links: list[Link]
    dice: BoxDice
    warnings: list[Notice]
    problems: list[Notice]
    rules: Ruleset | None


def box_of(rules: Ruleset) -> Box:
    """The box from which `check_box` makes these same rules."""
    spots, number = rules.holes, rules.board.numbers
    holes = [
        BoxHole(id=at, x=spot.x / STEP, y=spot.y / STEP, floe=spot.floe, name=spot.name)
        for at, spot in enumerate(spots)
    ]
    links = {
        _ordered(number[spot.name], number[other]) for spot in spots for other in spot.neighbours
    }
    proposed = {diagonals: _proposed_links(holes, diagonals) for diagonals in (True, False)}
    diagonals = min(proposed, key=lambda choice: len(proposed[choice] ^ links))
    if len(proposed[diagonals] ^ links) > MOST_CHANGED_LINKS:
        raise Unreadable("too-many-exceptions", most=MOST_CHANGED_LINKS)
    alike = (name for name in BUILT_IN if _plays_alike(rules, built_in(name)))
    return Box.model_validate(
        {
            "name": rules.name,
            "paper": rules.paper,
            "holes": holes,
            "diagonals": diagonals,
            "link": sorted(links - proposed[diagonals]),
            "unlink": sorted(proposed[diagonals] - links),
            "dice": rules.dice.model_dump(),
            "symbols": rules.symbols,
            "play": next(alike, _play_of(rules)),
        }
    )


def check_box(box: Box) -> CheckedBox:
    """Names and neighbours for a box at any stage, what looks wrong in it, and what it lacks."""
    names, dice = _names(box.holes), _dice(box)
    name_of = {hole.id: name for hole, name in zip(box.holes, names, strict=True)}
    added, removed = ({_ordered(*pair) for pair in pairs} for pairs in (box.link, box.unlink))
    links = sorted(
        (one, other)
        for one, other in (_proposed_links(box.holes, box.diagonals) | added) - removed
        if one != other and one in name_of and other in name_of
    )
    pairs = [(name_of[one], name_of[other]) for one, other in links]
    problems, rules = list(_problems(box, names, dice)), None
    if not problems:
        try:
            rules = resolve(_tables(box, names, pairs, dice))
        except Unreadable as refusal:
            problems = [refusal.notice]
    is_clear = len(set(names)) == len(names)
    warnings = list(flaws_of(_board(box.holes, names, pairs))) if is_clear else []
    if close := [names[hole] for hole in crowded(_places(box.holes))]:
        warnings.append(notice("holes-close", these=close))
    return CheckedBox(names, links, dice, warnings, problems, rules)


def _names(holes: Sequence[BoxHole]) -> list[str]:
    """Each hole's own name, or else a proposed one, with a letter added if that is taken."""
    taken, names = {hole.name for hole in holes}, []
    for hole, proposed in zip(holes, propose_names(_places(holes)), strict=True):
        endings = itertools.chain(
            ["", *string.ascii_lowercase], map("z{}".format, itertools.count())
        )
        names.append(
            hole.name
            or next(proposed + ending for ending in endings if proposed + ending not in taken)
        )
    return names


def _proposed_links(holes: Sequence[BoxHole], diagonals: bool) -> set[Link]:
    pairs = propose_links(_places(holes), diagonals=diagonals)
    return {_ordered(holes[one].id, holes[other].id) for one, other in pairs}


def _dice(box: Box) -> BoxDice:
    """The box's dice: the beginners' game has no blue die, and the full game always has one."""
    guess = BoxDice(**built_in(STANDARD).dice.model_dump())
    dice = box.dice or guess
    if isinstance(box.play, BoxPlay):
        return dice
    blue = dice.blue or ([None] * len(guess.blue) if dice.seen else guess.blue)
    return dice.model_copy(update={"blue": blue if built_in(box.play).dice.blue else []})


def _problems(box: Box, names: Sequence[str], dice: BoxDice) -> Iterator[Notice]:
    named = list(zip(box.holes, names, strict=True))
    crowds = Counter(_on_record(hole) for hole in box.holes)
    if not named:
        yield notice("no-holes")
    elif bare := [name for hole, name in named if hole.floe is None]:
        yield notice("no-floe", these=bare)
    elif len({hole.floe for hole in box.holes}) < 2:
        yield notice("one-floe")
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        yield notice("name-twice", these=twice)
    if colliding := [name for hole, name in named if crowds[_on_record(hole)] > 1]:
        yield notice("holes-collide", these=colliding)
    if count := [*dice.white, *dice.blue].count(None):
        yield notice("faces-missing", count=count)
    if not box.name.strip():
        yield notice("no-rules-name")


def _tables(
    box: Box, names: Sequence[str], pairs: Sequence[tuple[str, str]], dice: BoxDice
) -> dict[str, Any]:
    """What a ruleset file would say. Holes go in reading order, unless all came with a name."""
    order: Sequence[int] = range(len(names))
    if not all(hole.name for hole in box.holes):
        order = [hole for row in rows_of(_places(box.holes)) for hole in row]
    holes = [box.holes[hole].model_dump(exclude={"id"}) | {"name": names[hole]} for hole in order]
    play = box.play if isinstance(box.play, BoxPlay) else _play_of(built_in(box.play))
    return play.model_dump() | {
        "name": " ".join(box.name.split()),
        "board": {"paper": box.paper, "holes": holes, "distance": 0, "link": pairs},
        "dice": dice.model_dump(),
        "symbols": box.symbols.model_dump(),
    }


def _board(
    holes: Sequence[BoxHole], names: Sequence[str], pairs: Sequence[tuple[str, str]]
) -> Board:
    """The board so far, in which a hole that is not painted yet is a floe by itself."""
    near: dict[str, list[str]] = {name: [] for name in names}
    for one, other in pairs:
        near[one].append(other)
        near[other].append(one)
    return Board(
        [
            Spot.model_construct(
                name=name, floe=hole.floe or f" {name}", x=0, y=0, neighbours=tuple(near[name])
            )
            for hole, name in zip(holes, names, strict=True)
        ]
    )


def _play_of(rules: Ruleset) -> BoxPlay:
    return BoxPlay(move=rules.move, fish=rules.fish, weather=rules.weather, end=rules.end)


def _plays_alike(one: Ruleset, other: Ruleset) -> bool:
    return _play_of(one) == _play_of(other) and bool(one.dice.blue) == bool(other.dice.blue)


def _places(holes: Sequence[BoxHole]) -> list[tuple[float, float]]:
    return [(hole.x, hole.y) for hole in holes]


def _on_record(hole: BoxHole) -> tuple[int, int]:
    return round(hole.x * STEP), round(hole.y * STEP)


def _ordered(one: int, other: int) -> Link:
    return min(one, other), max(one, other)


def flaws_of(board: Board) -> Iterator[Notice]:
    """A notice for each flaw, with its holes in `these`. A lone hole is reported only once."""
    linked = board.around(board.everywhere)
    if lonely := board.everywhere & ~linked:
        yield notice("no-neighbour", these=board.named(lonely))
    for label, floe in board.floes.items():
        if apart := _apart(board, floe & linked):
            yield notice("floe-in-pieces", floe=label, these=board.named(apart))
    if apart := _apart(board, linked):
        yield notice("ice-falls-apart", these=board.named(apart))


def _apart(board: Board, holes: Holes) -> Holes:
    """Those of `holes` that are not connected to the largest piece of them."""
    pieces, left = [0], holes
    while left:
        piece = left & -left
        while (grown := piece | board.around(piece) & holes) != piece:
            piece = grown
        pieces.append(piece)
        left &= ~piece
    return holes & ~max(pieces, key=int.bit_count)
