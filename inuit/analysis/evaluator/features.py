"""The numbers that the evaluator is told. None names a hole, so they fit any board.

After a change here, `make evaluator` fits the weights again.
"""

import math
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from inuit.game.dice.chance import roll_of
from inuit.game.dice.playing import View
from inuit.rules.actions import SYMBOLS
from inuit.rules.board import Board, Holes
from inuit.rules.position import Position
from inuit.rules.ruleset import Ruleset

_KNOWN_KEYS = {
    "dice": {"white", "blue", "seen"},
    "move": {"exact"},
    "fish": {"big", "small", "big_points", "small_points", "per_dip"},
    "weather": {"drops", "crystals", "required", "thaw"},
    "end": {"fish", "all_floes"},
    "symbols": {"figure", "choice"},
}
"""The keys of a ruleset that the fitting varies, or that make no difference to play."""


class BoxFeatures(NamedTuple):
    """What a ruleset is like for some number of players."""

    players: float
    holes: float
    floes: float
    neighbours: float
    in_three_steps: float
    fewest_in_three_steps: float
    move_share: float
    hack_share: float
    fish_share: float
    choose_share: float
    move_dots: float
    hack_dots: float
    fish_dots: float
    choose_dots: float
    drop_share: float
    crystal_share: float
    drops: float
    crystals: float
    walks_exactly: float
    fish_a_hole: float
    per_dip: float
    big_share: float
    big_worth: float
    """In average fish, as all points are here."""
    full_tub: float
    tubs_of_sea: float
    """The share of all fish that would fill every tub."""
    ends_by_floes: float


class TableFeatures(NamedTuple):
    """What is the same for all players. A fresh hole is one that is open and may have fish."""

    lateness: float
    """Near 0 at the start, and 1 when some tub lacks one fish. A lead counts in proportion."""
    floes_ending: float
    fresh: float
    closed_share: float
    fish_a_dip: float
    big_share: float
    melting_share: float


class SeatFeatures(NamedTuple):
    """How one player stands between two turns."""

    lead: float
    late_lead: float
    lead_on_average: float
    lacking: float
    almost_full: float
    is_next: float
    waiting: float
    fresh_in_reach: float
    late_fresh_in_reach: float
    fresh_taken_first: float
    """Fresh holes in reach that a rival who plays earlier can reach too."""
    closed_in_reach: float
    fresh_in_two_steps: float
    fresh_in_four_steps: float
    closed_in_two_steps: float
    closed_in_four_steps: float
    room_in_four_steps: float


def can_be_described(rules: Ruleset) -> bool:
    """Whether a ruleset has fish that are worth something, and no switch that is unknown here."""
    tables = rules.tables(defaults=False).items()
    is_known = all(keys.keys() <= _KNOWN_KEYS.get(name, set()) for name, keys in tables)
    return is_known and rules.fish.small * rules.fish.small_points > 0


def box_features(rules: Ruleset, players: int) -> BoxFeatures:
    """The features of a ruleset that can be described."""
    board, fish, dice = rules.board, rules.fish, rules.dice
    rolls = [roll_of(0, white, blue) for white in dice.white for blue in dice.blue or ["0"]]
    dots = {
        symbol: [roll.dots or 0 for roll in rolls if roll.symbol == symbol] for symbol in SYMBOLS
    }
    in_three = [_grown(board, near, 2, board.everywhere).bit_count() for near in board.near]
    total = fish.big + fish.small
    return BoxFeatures(
        players=players,
        holes=len(board.names),
        floes=len(board.floes),
        neighbours=fmean(near.bit_count() for near in board.near),
        in_three_steps=fmean(in_three),
        fewest_in_three_steps=min(in_three),
        **{f"{symbol}_share": len(own) / len(rolls) for symbol, own in dots.items()},
        **{f"{symbol}_dots": fmean(own or [0]) for symbol, own in dots.items()},
        drop_share=fmean(roll.sign == "drop" for roll in rolls),
        crystal_share=fmean(roll.sign == "crystal" for roll in rolls),
        drops=rules.weather.drops,
        crystals=rules.weather.crystals,
        walks_exactly=rules.move.exact,
        fish_a_hole=total / len(board.names),
        per_dip=fish.per_dip,
        big_share=fish.big / total,
        big_worth=fish.big_points / _average_points(rules),
        full_tub=rules.end.fish,
        tubs_of_sea=players * rules.end.fish / total,
        ends_by_floes=rules.end.all_floes,
    )


def position_features(view: View) -> tuple[TableFeatures, list[SeatFeatures]]:
    """The features between two turns of a game that goes on, and that nobody has left."""
    position, board, end = view.position, view.position.board, view.position.rules.end
    fresh, closed, (big, small) = position.open & ~view.emptied, position.closed, position.sea
    untouched = sum([floe & closed == floe for floe in board.floes.values()])
    table = TableFeatures(
        1 / math.sqrt(end.fish - max(map(sum, position.tubs))),
        1 / untouched if end.all_floes else 0,
        math.sqrt(fresh.bit_count()),
        closed.bit_count() / len(board.names),
        (big + small) / max(1, len(board.names) - view.emptied.bit_count()),
        big / max(1, big + small),
        position.melting.bit_count() / len(board.names),
    )
    return table, _seat_features(position, fresh, table)


def _seat_features(position: Position, fresh: Holes, table: TableFeatures) -> list[SeatFeatures]:
    board, closed, players = position.board, position.closed, len(position.figures)
    unit, solid = _average_points(position.rules), board.everywhere ^ position.melting
    points = [points / unit for points in position.points]
    *_, second, best = sorted(points)
    average, seats, earlier = sum(points) / players, {}, 0
    for waiting in range(players):
        seat = (position.seat + waiting) % players
        own, lacking = points[seat], position.rules.end.fish - sum(position.tubs[seat])
        lead = own - (second if own == best else best)
        reach = board.near[position.figures[seat]] & ~position.taken
        (in_two, in_four), dips = _surroundings(board, reach, solid), (reach & fresh).bit_count()
        seats[seat] = SeatFeatures(
            lead,
            lead * table.lateness,
            (own - average) * table.lateness,
            lacking,
            1 / lacking,
            not waiting,
            waiting,
            dips,
            min(dips, 4) * table.fish_a_dip * table.lateness,
            (reach & fresh & earlier).bit_count(),
            (reach & closed).bit_count(),
            math.sqrt((in_two & fresh).bit_count()),
            math.sqrt((in_four & fresh).bit_count()),
            math.sqrt((in_two & closed).bit_count()),
            math.sqrt((in_four & closed).bit_count()),
            math.sqrt(in_four.bit_count()),
        )
        earlier |= reach
    return [seats[seat] for seat in range(players)]


def _average_points(rules: Ruleset) -> float:
    fish = rules.fish
    return (fish.big * fish.big_points + fish.small * fish.small_points) / (fish.big + fish.small)


@lru_cache(maxsize=4096)
def _surroundings(board: Board, reach: Holes, solid: Holes) -> tuple[Holes, Holes]:
    """The holes within two and within four steps of a figure that has these in reach."""
    in_two = _grown(board, reach, 1, solid)
    return in_two, _grown(board, in_two, 2, solid)


def _grown(board: Board, holes: Holes, steps: int, solid: Holes) -> Holes:
    """These holes, and all that are so many more steps away over solid ice."""
    for _ in range(steps):
        holes |= board.around(holes & solid)
    return holes
