"""Walks: from neighbour to neighbour, a dot a step."""

from collections.abc import Sequence

from inuit.base.refusal import Illegal, Impossible
from inuit.rules.board import Hole, Holes
from inuit.rules.dots import allows, check_dots, require_roll, spend
from inuit.rules.events import DiceRolled, FigureWalked
from inuit.rules.position import Foul, Position


def walk(position: Position, event: FigureWalked, foul: Foul) -> None:
    """Move the figure along its steps, or to the end of a walk whose steps are not known."""
    roll = require_roll(position)
    end = position.board.find(event.hole)
    if end != position.here and position.taken >> end & 1:
        raise Impossible("hole-taken", hole=event.hole, other=position.figures.index(end))
    if roll.symbol == "move" and position.walked:
        foul(Illegal("one-walk"))
        steps = 0
    elif not allows(roll, "move"):
        position.board.find_all(event.via)
        steps = 0
    elif event.via:
        steps = _check_steps(position, roll, (*event.via, event.hole), foul)
    else:
        steps = _check_end(position, roll, end, foul)
    check_dots(position, "move", steps, foul)
    _arrive(position, end, steps)


def walk_to(position: Position, end: Hole) -> None:
    """What a legal walk does that takes the shortest way that is allowed."""
    roll = require_roll(position)
    fewest = _dots_to_walk(position, roll)
    steps = fewest if fewest == position.dots_left else _fewest_steps(position, roll, end)
    _arrive(position, end, steps)


def walk_ends(position: Position) -> Holes:
    """Every hole on which a walk may end now, if the white die allows one."""
    roll = require_roll(position)
    if roll.symbol == "move" and position.walked:
        return 0
    ends = 0
    for reached in _reach_by_steps(position)[(_dots_to_walk(position, roll) or 1) - 1 :]:
        ends |= reached
    return ends


def next_steps(position: Position, path: Sequence[str]) -> Holes:
    """Where a walk may go on that has taken these steps; nowhere if they are not allowed."""
    roll, fouls = require_roll(position), list[Illegal]()
    _check_steps(position, roll, path, fouls.append)
    has_gone_wrong = any(foul.code != "walk-too-short" for foul in fouls)
    may_walk = allows(roll, "move") and not (roll.symbol == "move" and position.walked)
    if has_gone_wrong or not may_walk or len(path) >= position.dots_left:
        return 0
    last = position.board.find(path[-1]) if path else position.here
    return position.board.near[last] & _free(position)


def must_walk(position: Position, roll: DiceRolled) -> bool:
    """Whether the turn cannot end before the figure has walked."""
    return not position.walked and _dots_to_walk(position, roll) > 0 and walk_ends(position) > 0


def _free(position: Position) -> Holes:
    others = position.taken ^ 1 << position.figures[position.seat]
    return position.board.everywhere ^ (position.melting | others)


def _dots_to_walk(position: Position, roll: DiceRolled) -> int:
    if roll.symbol == "move" and position.rules.move.exact:
        return (roll.white or 0) + (roll.blue or 0)
    return 0


def _arrive(position: Position, end: Hole, steps: int) -> None:
    spend(position, steps)
    position.put_figure(position.seat, end)
    position.walked = True


def _reach_by_steps(position: Position, goal: Holes = 0) -> list[Holes]:
    """Where a walk can be after 1, 2, … steps, until the dots run out or it is at a `goal`."""
    board, free = position.board, _free(position)
    reach = [reached := board.near[position.here] & free] if position.dots_left else []
    for _ in range(position.dots_left - 1):
        if reached & goal:
            break
        reach.append(reached := board.around(reached) & free)
    return reach


def _fewest_steps(position: Position, roll: DiceRolled, end: Hole) -> int:
    """The length of the shortest allowed walk to a hole, or 0 if there is none."""
    fewest = _dots_to_walk(position, roll)
    for steps, reached in enumerate(_reach_by_steps(position, 0 if fewest else 1 << end), 1):
        if steps >= fewest and reached >> end & 1:
            return steps
    return 0


def _check_end(position: Position, roll: DiceRolled, end: Hole, foul: Foul) -> int:
    if steps := _fewest_steps(position, roll, end):
        return steps
    names = position.board.names
    if position.melting >> end & 1:
        foul(Illegal("step-on-melting", hole=names[end]))
    else:
        exact = _dots_to_walk(position, roll) == position.dots_left
        code = "no-exact-walk" if exact else "no-walk"
        foul(Illegal(code, hole=names[end], origin=names[position.here], dots=position.dots_left))
    return 0


def _check_steps(position: Position, roll: DiceRolled, path: Sequence[str], foul: Foul) -> int:
    board, last = position.board, position.here
    for name in path:
        hole = board.find(name)
        if not board.near[last] >> hole & 1:
            foul(Illegal("step-too-far", hole=name, origin=board.names[last]))
        elif position.melting >> hole & 1:
            foul(Illegal("step-on-melting", hole=name))
        elif hole != position.here and position.taken >> hole & 1:
            foul(Illegal("step-on-figure", hole=name, other=position.figures.index(hole)))
        last = hole
    if len(path) < (dots := _dots_to_walk(position, roll)):
        foul(Illegal("walk-too-short", steps=len(path), dots=dots))
    return len(path)
