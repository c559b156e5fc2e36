"""Ways to choose without looking ahead: at random, or greedily."""

import random

from inuit.game.dice.playing import Choice, View
from inuit.rules import engine
from inuit.rules.actions import WEATHER
from inuit.rules.board import Hole, Holes, each
from inuit.rules.position import OFF_BOARD, Position


def random_bot(view: View, rng: random.Random) -> Choice:
    """Any legal verb on any of its holes, for as long as there is one."""
    legal = engine.options(view.position)
    if not legal:
        return None
    verb = rng.choice(list(legal))
    return verb, rng.choice(each(legal[verb]))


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
        return "move", _best_places(view, _near_ends(position, legal["move"]))[0]
    if "place" in legal:
        places = _best_places(view, legal["place"])
        return "place", rng.choice(places[: len(places) // 4 + 1]) if rng else places[0]
    return weather_choice(view, legal)


def weather_choice(view: View, legal: dict[str, Holes]) -> Choice:
    """A weather action among the legal ones, if there is any."""
    for verb in WEATHER:
        if verb in legal:
            return verb, first_of(weather_targets(view, verb, legal[verb]))
    return None


def _best_places(view: View, holes: Holes) -> list[Hole]:
    """Holes to stand on, best first: an open hole that may have fish is worth two closed ones."""
    position, near = view.position, view.position.board.near
    fresh, closed = position.open & ~view.emptied, position.closed
    return sorted(
        each(holes),
        key=lambda h: -2 * (near[h] & fresh).bit_count() - (near[h] & closed).bit_count(),
    )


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


def first_of(holes: Holes) -> Hole:
    """The first of some holes, in board order."""
    return (holes & -holes).bit_length() - 1
