"""The program's side of the table: it rolls and dips from a secret, and can be checked later."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile

from inuit.base.refusal import Notice, notice
from inuit.game.dice.chance import Sea, commitment_to, drawing_from, empties, roll_dice
from inuit.game.entry import Entry, Stage, Step
from inuit.game.findings import Finding, fault, warning
from inuit.game.game import Game
from inuit.game.history import Dealing, Fork
from inuit.game.projector import stages_of
from inuit.rules.board import Board, Hole, Holes
from inuit.rules.events import DiceRolled, Fish, HoleFished
from inuit.rules.position import Position

_ALLOWANCE, _ALLOWANCE_AN_EVENT = 20_000, 4
"""In events played again and fish dealt. It covers fifty forks of forks of a usual game."""


class Dealer:
    """Knows every roll and catch of one dealing."""

    def __init__(self, secret: str, dealing: Dealing, stages: Sequence[Stage]) -> None:
        """`stages` are the game's. Those from the commitment on are what `catch_up` checks."""
        begun = [stage for stage in stages[1:] if stage.entry.seqs[0] < dealing.since]
        earlier = [step for stage in begun for step in stage.steps() if step.seq < dealing.since]
        # The last of those may be a turn that was begun at a table, and went on with the program.
        self._stages, self._since = stages[max(1, len(begun)) :], dealing.since
        self._draw, self._parent = drawing_from(secret), dealing.same_as
        self._position = earlier[-1].after if earlier else stages[0].after
        self._emptied = emptied_by(earlier)
        self.dips_checked = 0

    @cached_property
    def sea(self) -> Sea:
        """The fish that wait. Most of a dealing's cost lies here, so it is put off until a dip."""
        foreseen = _later_catches(self._parent, self._position.board) if self._parent else ()
        return Sea.deal(self._draw, self._position, self._emptied, foreseen)

    def roll(self, position: Position) -> DiceRolled:
        """The roll for the next turn: with the same dice, the parent's if it was seen."""
        turns = self._parent.parent_turns if self._parent else ()
        seen = turns[position.turn].roll if position.turn < len(turns) else None
        if seen and seen.dots is not None:
            return seen.model_copy(update={"seat": position.seat})
        return roll_dice(self._draw, position)

    def catch_up(self) -> list[Notice]:
        """Go through what was played, and return each roll or catch that is not the dealer's."""
        faults = []
        for stage in self._stages:
            for seq, event in stage.played():
                if seq < self._since:
                    continue
                # Comparing the fields alone is several times quicker than pydantic's `==`.
                if type(event) is DiceRolled and vars(event) != vars(self.roll(stage.before)):
                    faults.append(notice("roll-differs").at(seq=seq, turn=stage.before.turn + 1))
                elif type(event) is HoleFished and (fault := self._check_catch(event)):
                    faults.append(fault.at(seq=seq, turn=stage.before.turn + 1))
        return faults

    def _check_catch(self, dip: HoleFished) -> Notice | None:
        self.dips_checked += 1
        dealt = self.sea.dip(self._position.board.find(dip.hole))
        if dip.catch and vars(dip.catch) == vars(dealt):
            return None
        return notice("catch-differs", hole=dip.hole, big=dealt.big, small=dealt.small)


def emptied_by(steps: Iterable[Step]) -> Holes:
    """The holes that anyone who watched knows to have no more fish."""
    return sum(
        {
            1 << before.board.find(event.hole)
            for _, event, before, _ in steps
            if isinstance(event, HoleFished) and empties(before, event.catch)
        }
    )


def verify(game: Game) -> Iterator[Finding]:
    """Work out every roll and catch of each revealed dealing again, and yield what is wrong.

    A few lines can fork a game, and ask for all of it and its sea to be dealt anew. So the work is
    held to the record's size: the latest dealings come first, and any beyond get a warning.
    """
    allowance = _ALLOWANCE + _ALLOWANCE_AN_EVENT * len(game.events)
    for dealing in reversed(game.history.dealings):
        if dealing.revealed is None:
            continue
        seq, secret, entries = dealing.revealed
        if commitment_to(secret) != dealing.dice.digest:
            yield fault("wrong-secret").at(seq=seq)
        elif allowance <= 0:
            yield warning("too-many-dealings").at(seq=seq)
        else:
            stages = stages_of(entries, _still_the_same(game.stages, entries))
            dealer = Dealer(secret, dealing, stages)
            yield from map(Finding.of, dealer.catch_up())
            if not stages[-1].after.end:
                yield fault("early-reveal").at(seq=seq)
            allowance -= sum(len(entry.events) for entry in entries)
            allowance -= sum(stages[0].after.sea) if dealer.dips_checked else 0


def _still_the_same(stages: Sequence[Stage], entries: Sequence[Entry]) -> list[Stage]:
    """The first stages, as far as they are those of these very entries."""
    pairs = takewhile(lambda pair: pair[0].entry is pair[1], zip(stages, entries, strict=False))
    return [stage for stage, _ in pairs]


def _later_catches(fork: Fork, board: Board) -> Iterator[tuple[Hole, Fish]]:
    for turn in fork.parent_turns[fork.event.turn - fork.event.redo :]:
        for action in turn.actions:
            if isinstance(action, HoleFished) and action.catch and action.hole in board.numbers:
                yield board.find(action.hole), action.catch
