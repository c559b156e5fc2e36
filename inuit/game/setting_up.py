"""Decides the events that turn a game's position into one that a teacher has arranged."""

from collections.abc import Sequence
from typing import NamedTuple

from inuit.base.models import Event
from inuit.base.refusal import Refusal, WrongCall
from inuit.game import projector
from inuit.game.decider import allow
from inuit.game.dice.chance import roll_of
from inuit.game.game import Game
from inuit.rules.events import Fish, PlayerSeen, TableSighted, Tub, TurnEnded, TurnSkipped
from inuit.rules.position import Position
from inuit.rules.turns import require_at_table, require_between_turns


class Arrangement(NamedTuple):
    """A whole position. A figure is None if it stays, and a floe goes by any of its holes."""

    figures: Sequence[str | None]
    tubs: Sequence[Tub]
    open: Sequence[str] = ()
    frozen: Sequence[str] = ()
    melting: Sequence[str] = ()
    seat: int | None = None
    """Who is to play, if not the next."""
    faces: tuple[str, str] | None = None
    """What that player has rolled, as faces of the white die and the blue one."""


def set_up(game: Game, wanted: Arrangement) -> list[Event]:
    """A sighting of what differs, a skipped turn for each who is passed over, and the roll."""
    position, seats = game.position, len(game.names)
    require_between_turns(position)
    for found in (len(wanted.figures), len(wanted.tubs)):
        if found != seats:
            raise WrongCall("start-count", found=found, expected=seats)
    seen = _sighting(position, wanted)
    events: list[Event] = [] if seen == TableSighted() else allow(game, seen)
    if projector.evolve(game, events).position.end:
        raise Refusal("position-is-over")
    seat = position.seat
    if wanted.seat is not None:
        require_at_table(position, wanted.seat)
        while seat != wanted.seat:
            events += [TurnSkipped(seat=seat), TurnEnded()]
            seat = position.seat_after(seat)
    if wanted.faces:
        white, blue = wanted.faces
        if white not in game.rules.dice.white or blue not in (game.rules.dice.blue or ("0",)):
            raise WrongCall("no-such-face")
        events.append(roll_of(seat, white, blue))
    if not events:
        raise Refusal("position-unchanged")
    return allow(game, *events)


def last_set_up(game: Game) -> int | None:
    """The last of the entries that a fork was given before the program began to roll in it."""
    history = game.history
    if not (history.forks and history.dealing):
        return None
    between = range(history.forks[-1].seq, history.dealing.since)
    return max((at for at, it in enumerate(history.entries) if it.seqs[0] in between), default=None)


def _sighting(position: Position, wanted: Arrangement) -> TableSighted:
    board = position.board
    opened, frozen = board.find_all(wanted.open), board.find_all(wanted.frozen)
    melting = board.whole_floes(board.find_all(wanted.melting))
    players = []
    for seat, (hole, tub) in enumerate(zip(wanted.figures, wanted.tubs, strict=True)):
        moves = hole is not None and board.find(hole) != position.figures[seat]
        fish = None if tub == position.tubs[seat] else Fish(big=tub.big, small=tub.small)
        if moves or fish:
            players.append(PlayerSeen(seat=seat, hole=hole if moves else None, tub=fish))
    changes = {
        "open": opened & ~position.open,
        "frozen": frozen & ~position.frozen,
        "closed": ~(opened | frozen) & ~position.closed & board.everywhere,
        "melting": melting & ~position.melting & board.one_per_floe,
        "solid": position.melting & ~melting & board.one_per_floe,
    }
    ice = {state: tuple(board.named(holes)) for state, holes in changes.items()}
    return TableSighted(players=tuple(players), **ice)
