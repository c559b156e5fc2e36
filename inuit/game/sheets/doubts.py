"""Lines that were taken as they stand, though their writer may have meant something else."""

from collections.abc import Iterator

from inuit.game.game import Game
from inuit.game.sheets.names import parted
from inuit.refusal import Notice, notice


def doubts_about(game: Game, added: int) -> Iterator[Notice]:
    """How such lines were read, of those in the last `added` events."""
    known = len(game.events) - added
    new = [stage for stage in game.stages if stage.entry.seqs[-1] > known]
    if game.stages[0].entry.seqs[0] > known:
        for name in game.names:
            if parted([name]) != [name] and " " in name:
                yield notice("one-player", name=name, count=len(game.names))
    faces = game.rules.dice.blue
    rolls = [(it.turn, it.entry.roll) for it in new if it.entry.roll and not it.entry.dealt]
    totals = [(turn, roll) for turn, roll in rolls if roll.blue == 0 and not roll.sign]
    if totals and faces and "0" not in faces:
        turn, roll = totals[0]
        doubt = notice("dots-as-total", roll=f"{roll.symbol} {roll.white}", dots=roll.white or 0)
        yield (doubt.hint("more-like-it", count=len(totals) - 1) if totals[1:] else doubt).at(
            turn=turn
        )
