"""Forks: a game that goes on differently from some turn."""

from inuit.game.events import GameForked
from inuit.game.game import Game
from inuit.log.chain import new_id
from inuit.refusal import WrongCall


def fork(game: Game, turn: int, *, redo: bool = False) -> Game:
    """A new game that branches after `turn`, or with `redo` after that turn's roll."""
    if not redo:
        game.up_to(turn)
        return game.then(GameForked(id=new_id(), turn=turn))
    stage = game.turn(turn)
    if stage.entry.roll is None:
        raise WrongCall("no-roll-to-redo", turn=turn, before=turn - 1)
    needs_ruling = any(breach.place == 0 for breach in stage.breaches)
    return game.then(GameForked(id=new_id(), turn=turn, redo=True, ruling=needs_ruling))
