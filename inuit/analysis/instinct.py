"""Ways to choose without looking ahead: at random, or greedily."""

import random

from inuit.game.playing import Choice, View
from inuit.rules import engine
from inuit.rules.board import Hole, Holes, each
from inuit.rules.position import OFF_BOARD, Position

_WEATHER = ("freeze", "thaw", "melt", "refreeze")


def random_bot(view: View, whim: random.Random) -> Choice:
    """Any legal verb on any of its holes, for as long as there is one."""
    legal = engine.options(view.position)
    if not legal:
        return None
    verb = whim.choice(list(legal))
    return verb, whim.choice(each(legal[verb]))


def greedy_bot(view: View, whim: random.Random | None = None) -> Choice:
    """Dip wherever fish may be, hack to get such holes, and walk to where there are most."""
    position, emptied = view
    legal = engine.options(position)
    if not legal:
        return None
    if promising := legal.get("fish", 0) & ~emptied:
        return "fish", _first(promising)
    if "hack" in legal:
        return "hack", _first(legal["hack"])
    if "move" in legal:
        return "move", best_places(view, _near_ends(position, legal["move"]))[0]
    if "place" in legal:
        places = best_places(view, legal["place"])
        return "place", whim.choice(places[: len(places) // 4 + 1]) if whim else places[0]
    for verb in _WEATHER:
        if verb in legal:
            return verb, _first(weather_targets(view, verb, legal[verb]))
    return None


def best_places(view: View, holes: Holes) -> list[Hole]:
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


def _first(holes: Holes) -> Hole:
    return (holes & -holes).bit_length() - 1
