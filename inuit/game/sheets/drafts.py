"""A start or a turn that is still being typed or tapped: where it leads, and what may come next."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from inuit.base.models import Event
from inuit.base.refusal import Illegal, Impossible, Refusal
from inuit.game.faults import with_names
from inuit.game.game import Game
from inuit.game.sheets.actions import Typed, actions_from
from inuit.game.sheets.checking import repairs_for
from inuit.game.sheets.lines import facts_in
from inuit.game.sheets.names import BODY
from inuit.game.sheets.statements import statement
from inuit.game.sheets.table import read_start
from inuit.game.sheets.turns import UNFINISHED, read_turn
from inuit.game.sheets.words import Words
from inuit.rules import engine, turns, walking
from inuit.rules.actions import PAID, SYMBOLS, WEATHER
from inuit.rules.board import Holes
from inuit.rules.position import Position

_OPENINGS = (*SYMBOLS, "skip", "unseen", *(f"{key}:" for key in BODY))


class DraftLine(NamedTuple):
    """The first part of a line. Broken rules stand in `position`, as a ruling may come."""

    position: Position
    steps: Holes
    """Where the walk that the line ends with may go on."""
    broken: Illegal | None
    """The first rule that it breaks, however it goes on."""
    owed: Illegal | None
    """What keeps the turn from ending here."""


def read_draft(game: Game, typed: str, turn: int | None = None) -> DraftLine:
    """Read the beginning of the next line, or of one that replaces `turn` (0 is the start)."""
    position, events, actions = _read(game, typed, turn)
    fouls: list[Illegal] = []
    before, earlier = position, 0
    for event in events:
        before, earlier = position, len(fouls)
        try:
            position = engine.apply(position, event, fouls.append)
        except Impossible as refusal:
            raise with_names(refusal, game.names, before.seat) from None
    steps, owed = 0, turns.unfinished(position)
    if actions and actions[-1].verb == "move":
        steps = _next_holes(before, actions[-1].holes)
        if steps and fouls[earlier:]:  # The walk is wrong only if it ends here.
            owed, fouls = fouls[earlier], fouls[:earlier]
    broken, owed = (
        breach and with_names(breach, game.names, before.seat)
        for breach in (next(iter(fouls), None), owed)
    )
    return DraftLine(position, steps, broken, owed)


def judge_draft(game: Game, typed: str, turn: int | None) -> DraftLine:
    """The same, and if it is the next turn, with repairs for the rule that it breaks."""

    def offer_repairs(broken: Illegal | None) -> None:
        line = statement(typed, names=game.names)
        if broken and line and turn in (None, game.position.turn + 1):
            broken.repairs = repairs_for(game, line)

    try:
        draft = read_draft(game, typed, turn)
    except Impossible as refusal:
        offer_repairs(refusal)
        raise
    offer_repairs(draft.broken)
    return draft


def _read(game: Game, typed: str, turn: int | None) -> tuple[Position, list[Event], list[Typed]]:
    """The position that the line meets, its events, and its actions as they were typed."""
    position, line = game.position, statement(typed, names=game.names)
    if not line:
        return position, [], []
    if turn == 0 or not position.started:
        placings = read_start(line.text, game.names, position.board, whole=False)
        return game.stages[0].before, facts_in(placings), []
    seat = position.seat
    if turn is not None and turn != position.turn + 1:
        position, seat = game.turn(turn).before, game.turn(turn).seat or 0
    read = read_turn(f"{typed} {UNFINISHED}", game.names, game.rules, position.roll)
    seat = seat if read.seat is None else read.seat
    events: list[Event] = []
    if read.opening:
        position = game.stages[-1].before if position.in_turn else position
        events.append(read.opening.model_copy(update={"seat": seat}))
    events += actions_from(read.actions, position.board.names[position.figures[seat]])
    return position, events, read.actions


def _next_holes(position: Position, holes: Sequence[str]) -> Holes:
    """The holes that may follow in a walk. After only the figure's own, any end may follow."""
    path = holes[1:] if holes[0] == position.board.names[position.here] else holes
    steps = walking.next_steps(position, path)
    return steps if path or not steps else steps | walking.walk_ends(position)


def next_words(game: Game, typed: str) -> list[str]:
    """The words that could follow `typed`, which ends between two words."""
    with contextlib.suppress(Refusal):
        if not game.position.started:
            position = read_draft(game, typed).position
            return position.board.named(engine.options(position).get("place", 0))
        if typed.strip() or game.position.in_turn:
            return _next_in_turn(game, typed)
        return list(_OPENINGS)
    return list(game.names) if typed.strip().lower() in ("leave:", "seen:") else []


def _next_in_turn(game: Game, typed: str) -> list[str]:
    said = list(Words(typed, game.rules.board.numbers))
    words = [word.means for word in said]
    weather = words[-1] if said and words[-1] in WEATHER and not said[-1].hole else None
    complete = typed[: typed.lower().rfind(said[-1].typed)] if weather else typed
    position = read_draft(game, complete).position
    legal = engine.options(position)
    symbol = position.roll.symbol if position.roll else None
    verb = weather or next((word for word in reversed(words) if word in PAID), symbol)
    holes = position.board.named(legal.get(verb or "", 0))
    others = [] if weather else [other for other in legal if other != verb]
    return [f"{hole}=" if verb == "fish" else hole for hole in holes] + others


def next_dealt_words(position: Position, typed: str) -> list[str]:
    """The words that could follow `typed` where the program rolls, so that no catch is typed."""
    legal, said = engine.options(position), typed.lower().split()
    usual = position.roll.symbol if position.roll else "place"
    holes = position.board.named(legal.get(said[-1] if said and said[-1] in legal else usual, 0))
    return holes if said or not position.roll else [*holes, *legal, "done"]
