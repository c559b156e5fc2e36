"""What happens at a real table between turns: sightings, leaving and stopping."""

from inuit.base.refusal import Impossible
from inuit.rules.events import GameStopped, PlayerLeft, PlayerSeen, TableSighted
from inuit.rules.position import OFF_BOARD, Foul, Position
from inuit.rules.turns import clear_turn, ending, require_at_table, require_between_turns


def sight(position: Position, event: TableSighted, _: Foul) -> None:
    """Set what was seen, which must be possible. What is not named stays."""
    require_between_turns(position)
    _see_players(position, event.players)
    _see_ice(position, event)
    _require_within_the_box(position)
    position.end = ending(position)


def leave(position: Position, event: PlayerLeft, _: Foul) -> None:
    """Take a player's figure off. They keep their points."""
    require_between_turns(position)
    require_at_table(position, event.seat)
    if position.taken.bit_count() == 1:
        raise Impossible("last-player")
    position.put_figure(event.seat, OFF_BOARD)
    if position.seat == event.seat:
        position.seat = position.seat_after(event.seat)


def stop(position: Position, _: GameStopped, __: Foul) -> None:
    """End an unfinished game where it stands, even within a turn."""
    if position.end:
        raise Impossible("already-over")
    position.end, position.stopped = "stopped", True
    clear_turn(position)


def _see_players(position: Position, players: tuple[PlayerSeen, ...]) -> None:
    if len({seen.seat for seen in players}) < len(players):
        raise Impossible("seen-twice")
    for seen in players:
        if seen.hole is not None or seen.seat >= len(position.figures):
            require_at_table(position, seen.seat)
            # All are lifted before any is put down, so that two figures can change places.
            position.put_figure(seen.seat, OFF_BOARD)
        if seen.tub is not None:
            position.put_tub(seen.seat, seen.tub.tub)
            position.unsure -= {seen.seat}
    for seen in players:
        if seen.hole is not None:
            hole = position.board.find(seen.hole)
            if position.taken >> hole & 1:
                raise Impossible("hole-taken", hole=seen.hole, other=position.figures.index(hole))
            position.put_figure(seen.seat, hole)


def _see_ice(position: Position, event: TableSighted) -> None:
    board = position.board
    opened, frozen, closed = map(board.find_all, (event.open, event.frozen, event.closed))
    melting, solid = (board.whole_floes(board.find_all(n)) for n in (event.melting, event.solid))
    if opened & frozen or closed & (opened | frozen) or melting & solid:
        raise Impossible("seen-twice")
    position.open = position.open & ~(frozen | closed) | opened
    position.frozen = position.frozen & ~(opened | closed) | frozen
    position.melting = position.melting & ~solid | melting


def _require_within_the_box(position: Position) -> None:
    fish, weather = position.rules.fish, position.rules.weather
    if min(position.sea) < 0:
        raise Impossible("not-in-the-box", big=fish.big, small=fish.small)
    if position.drops_out > weather.drops:
        raise Impossible("no-drop-left", most=weather.drops)
    if position.frozen.bit_count() > weather.crystals:
        raise Impossible("no-crystal-left", most=weather.crystals)
