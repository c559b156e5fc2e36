"""What happens at a real table between turns: sightings, leaving and stopping."""

from inuit.refusal import Impossible
from inuit.rules.events import GameStopped, PlayerLeft, PlayerSeen, TableSighted
from inuit.rules.position import OFF_BOARD, Foul, Position
from inuit.rules.turns import clear_turn, ending, require_at_table, require_between_turns


def sight(position: Position, event: TableSighted, _: Foul) -> Position:
    """Set what was seen, which must be possible. What is not named stays."""
    require_between_turns(position)
    after = position.copy()
    _see_players(after, event.players)
    _see_ice(after, event)
    _require_within_the_box(after)
    after.end = ending(after)
    return after


def leave(position: Position, event: PlayerLeft, _: Foul) -> Position:
    """Take a player's figure off. They keep their points."""
    require_between_turns(position)
    require_at_table(position, event.seat)
    if position.taken.bit_count() == 1:
        raise Impossible("last-player")
    after = position.copy()
    after.put_figure(event.seat, OFF_BOARD)
    if position.seat == event.seat:
        after.seat = after.seat_after(event.seat)
    return after


def stop(position: Position, _: GameStopped, __: Foul) -> Position:
    """End an unfinished game where it stands, even within a turn."""
    if position.end:
        raise Impossible("already-over")
    after = position.copy()
    after.end, after.stopped = "stopped", True
    clear_turn(after)
    return after


def _see_players(fresh: Position, players: tuple[PlayerSeen, ...]) -> None:
    if len({seen.seat for seen in players}) < len(players):
        raise Impossible("seen-twice")
    for seen in players:
        if seen.hole is not None or seen.seat >= len(fresh.figures):
            require_at_table(fresh, seen.seat)
            # All are lifted before any is put down, so that two figures can change places.
            fresh.put_figure(seen.seat, OFF_BOARD)
        if seen.tub is not None:
            fresh.put_tub(seen.seat, seen.tub.tub)
            fresh.unsure -= {seen.seat}
    for seen in players:
        if seen.hole is not None:
            hole = fresh.board.find(seen.hole)
            if fresh.taken >> hole & 1:
                raise Impossible("hole-taken", hole=seen.hole, other=fresh.figures.index(hole))
            fresh.put_figure(seen.seat, hole)


def _see_ice(fresh: Position, event: TableSighted) -> None:
    board = fresh.board
    opened, frozen, closed = map(board.find_all, (event.open, event.frozen, event.closed))
    melting, solid = (board.whole_floes(board.find_all(n)) for n in (event.melting, event.solid))
    if opened & frozen or closed & (opened | frozen) or melting & solid:
        raise Impossible("seen-twice")
    fresh.open = fresh.open & ~(frozen | closed) | opened
    fresh.frozen = fresh.frozen & ~(opened | closed) | frozen
    fresh.melting = fresh.melting & ~solid | melting


def _require_within_the_box(position: Position) -> None:
    fish, weather = position.rules.fish, position.rules.weather
    if min(position.sea) < 0:
        raise Impossible("not-in-the-box", big=fish.big, small=fish.small)
    if position.drops_out > weather.drops:
        raise Impossible("no-drop-left", most=weather.drops)
    if position.frozen.bit_count() > weather.crystals:
        raise Impossible("no-crystal-left", most=weather.crystals)
