"""Ways to choose without looking ahead: at random, or greedily."""

import random
from collections.abc import Iterable

from inuit.game.dice.playing import Choice, View
from inuit.rules import engine
from inuit.rules.actions import WEATHER
from inuit.rules.board import Hole, Holes, each, first_of, nth
from inuit.rules.position import OFF_BOARD, Position


def random_bot(view: View, rng: random.Random) -> Choice:
    """Any legal verb on any of its holes, for as long as there is one."""
    legal = engine.options(view.position)
    if not legal:
        return None
    verb = rng.choice(list(legal))
    holes = legal[verb]
    return verb, nth(holes, rng.choice(range(holes.bit_count())))


def greedy_bot(view: View, rng: random.Random | None = None) -> Choice:
    """Dip wherever fish may be, hack to get such holes, and walk to where there are most."""
    position, emptied = view.position, view.emptied
    legal = engine.options(position)
    if not legal:
        return None
    if promising := legal.get("fish", 0) & ~emptied:
        return "fish", first_of(promising)
    if "hack" in legal:
        return "hack", first_of(legal["hack"])
    if "move" in legal:
        worth = _worth_of_places(view, ends := each(_near_ends(position, legal["move"])))
        return "move", ends[worth.index(max(worth))]
    if "place" in legal:
        worth = _worth_of_places(view, range(len(position.board.names)))
        places = sorted(each(legal["place"]), key=worth.__getitem__, reverse=True)
        return "place", rng.choice(places[: len(places) // 4 + 1]) if rng else places[0]
    return weather_choice(view, legal)


def weather_choice(view: View, legal: dict[str, Holes]) -> Choice:
    """A weather action among the legal ones, if there is any."""
    for verb in WEATHER:
        if verb in legal:
            return verb, first_of(weather_targets(view, verb, legal[verb]))
    return None


def _worth_of_places(view: View, holes: Iterable[Hole]) -> list[int]:
    """How good each hole is to stand on. An open hole that may have fish is worth two closed."""
    position, near = view.position, view.position.board.near
    fresh = position.open & ~view.emptied
    useful = fresh | position.closed
    return [(near[hole] & useful).bit_count() + (near[hole] & fresh).bit_count() for hole in holes]


def weather_targets(view: View, verb: str, holes: Holes) -> Holes:
    """Those of the holes where weather helps the player most, or harms them least."""
    position = view.position
    own = position.board.near[position.here]
    if verb in ("thaw", "refreeze"):
        return holes & own or holes
    theirs = 0
    for seat, figure in enumerate(position.figures):
        if seat != position.seat and figure != OFF_BOARD:
            theirs |= position.board.near[figure]
    return holes & theirs & ~own & ~view.emptied or holes & ~(own & ~view.emptied) or holes


def _near_ends(position: Position, ends: Holes) -> Holes:
    """With a question mark, a single step leaves the most dots for hacking and fishing."""
    if position.roll and position.roll.symbol == "choose":
        return ends & position.board.near[position.here]
    return ends
