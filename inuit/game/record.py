"""Reads a game's record for use. An audit lists every fault; this stops at the first."""

from inuit.base.refusal import Refusal
from inuit.game import projector
from inuit.game.faults import require_legal
from inuit.game.findings import faults_among
from inuit.game.game import Game
from inuit.log.reading import Reading


def read_game(reading: Reading, source: str, *, legal: bool = True) -> Game:
    """The game in what was read. A damaged record is refused, and by default an illegal one."""
    try:
        events = reading.sound(source)
    except Refusal as refusal:
        raise refusal.hint("see-audit") if reading.events else refusal from None
    try:
        game = projector.project(events)
        if legal:
            require_sound(game)
    except Refusal as refusal:
        raise reading.placed(refusal, source) from None
    return game


def require_sound(game: Game) -> None:
    """Refuse a game that breaks a rule, or whose dice do not follow from their secret."""
    require_legal(game.stages, game.names)
    if game.history.dealings:
        from inuit.game.dice.dealer import verify  # A game from a table has no need of it.

        if faults := faults_among(verify(game)):
            raise Refusal.of(faults[0])
