"""Hacking holes open, and dipping into them."""

from inuit.base.refusal import Illegal, Impossible
from inuit.rules.board import Hole, Holes
from inuit.rules.dots import check_dots, spend
from inuit.rules.events import Fish, HoleFished, HoleHacked, Tub
from inuit.rules.position import Foul, Position

_DOTS_A_HOLE = 1


def hack(position: Position, event: HoleHacked, foul: Foul) -> None:
    """Open a closed hole next to the figure."""
    hole = position.board.find(event.hole)
    if position.frozen >> hole & 1:
        raise Impossible("frozen", hole=event.hole)
    if position.open >> hole & 1:
        raise Impossible("already-open", hole=event.hole)
    check_dots(position, "hack", _DOTS_A_HOLE, foul)
    _check_reach(position, hole, foul)
    open_hole(position, hole)


def fish(position: Position, event: HoleFished, foul: Foul) -> None:
    """Dip into an open hole next to the figure, and keep the catch."""
    hole = position.board.find(event.hole)
    require_open(position, hole)
    check_dots(position, "fish", _DOTS_A_HOLE, foul)
    _check_reach(position, hole, foul)
    if position.dipped >> hole & 1:
        foul(Illegal("fished-twice", hole=event.hole))
    dip(position, hole)
    if (catch := event.catch) is None:
        position.unsure |= {position.seat}
    elif catch.big or catch.small:
        sea = position.sea
        if catch.big > sea.big or catch.small > sea.small:
            raise Impossible("not-in-the-sea", big=sea.big, small=sea.small)
        keep(position, catch)


def open_hole(position: Position, hole: Hole) -> None:
    """What a hack does."""
    spend(position, _DOTS_A_HOLE)
    position.open |= 1 << hole


def dip(position: Position, hole: Hole) -> None:
    """What a dip does, whatever it brings."""
    spend(position, _DOTS_A_HOLE)
    position.dipped |= 1 << hole


def keep(position: Position, catch: Fish) -> None:
    """Put a catch into the tub of the player whose turn it is."""
    big, small = position.tubs[position.seat]
    position.put_tub(position.seat, Tub(big + catch.big, small + catch.small))


def hackable(position: Position) -> Holes:
    """The closed holes within reach."""
    return within_reach(position) & ~(position.open | position.frozen)


def fishable(position: Position) -> Holes:
    """The open holes within reach that this turn has not dipped into yet."""
    return within_reach(position) & position.open & ~position.dipped


def within_reach(position: Position) -> Holes:
    """The holes next to the figure that no other figure covers."""
    return position.board.near[position.figures[position.seat]] & ~position.taken


def require_open(position: Position, hole: Hole) -> None:
    """Only an open hole can be fished or frozen."""
    if not position.open >> hole & 1:
        code = "frozen" if position.frozen >> hole & 1 else "not-open"
        raise Impossible(code, hole=position.board.names[hole])


def _check_reach(position: Position, hole: Hole, foul: Foul) -> None:
    if within_reach(position) >> hole & 1:
        return
    names = position.board.names
    if position.taken >> hole & 1:
        foul(Illegal("under-figure", hole=names[hole], other=position.figures.index(hole)))
    else:
        foul(Illegal("not-adjacent", hole=names[hole], origin=names[position.here]))
