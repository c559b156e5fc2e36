"""Whether rolls are unusual. docs/statistics.md gives the method, and how well it does.

Fair dice may raise an alarm in one look out of twenty. That allowance is shared out evenly, by
Bonferroni's rule: among the pairs of dice; among everyone together, the tables and the players;
among those; and among the tests of each.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from inuit.analysis.statistics.dice import PARTS, Dice, Face
from inuit.analysis.statistics.tails import binomial_tail, fisher_tail
from inuit.analysis.statistics.tallies import RollTally, Run, Tally
from inuit.budget import checkpoint

FALSE_ALARMS = 1 / 20
POWER = 4 / 5
"""How often a die must be noticed for that to count as noticing it."""
_MOST_ROLLS = 5000
_FISH = Face("symbol", "fish")


class OddCount(NamedTuple):
    """A face that came up too often or too rarely. With guessed dice, the others set `expected`."""

    chance: float
    face: Face
    seen: int
    rolls: int
    expected: float
    known: bool


Oddity: TypeAlias = OddCount | Run


class Verdict(NamedTuple):
    """What is unusual for everyone together, at each table, and in each player's turns."""

    everyone: list[Oddity]
    tables: list[list[Oddity]]
    players: list[list[Oddity]]
    rolls_needed: int | None
    """Of one table, to notice a die that shows the fish twice as often. None if it cannot."""

    @property
    def is_unusual(self) -> bool:
        """Whether there is any alarm."""
        return any([self.everyone, *self.tables, *self.players])


def judge(everyone: Tally, tables: Sequence[Tally], players: Sequence[Tally]) -> Verdict:
    """The verdict on some games, given as a whole, by table and by player."""
    verdict = Verdict([], [[] for _ in tables], [[] for _ in players], None)
    needed: dict[int, int | None] = {}
    for dice, pool in everyone.by_dice.items():
        levels = [(tables, verdict.tables), (players, verdict.players)]
        levels += [([everyone], [verdict.everyone])] if dice.known else []
        faces = list(dice.chances if dice.known else pool.faces)
        # Each face can be too frequent or too rare, and there is the longest run.
        allowance = FALSE_ALARMS / len(everyone.by_dice) / len(levels) / (2 * len(faces) + 1)
        for tallies, oddities in levels:
            own = {at: it.by_dice[dice] for at, it in enumerate(tallies) if dice in it.by_dice}
            limit = allowance / len(own)
            for at, oddity in _odd_counts(dice, faces, own, pool, limit):
                oddities[at].append(oddity)
            for at in own if tallies is tables or tallies is players else ():
                oddities[at] += _odd_run(dice, own[at], limit, verdict.tables)
            if tallies is tables:
                needed[pool.rolls()] = rolls_to_notice(dice.chances.get(_FISH, 0), limit)
    return verdict._replace(rolls_needed=needed[max(needed)] if needed else None)


def rolls_to_notice(chance: float, limit: float) -> int | None:
    """After how many rolls, in tens, a face with twice its chance is noticed often enough."""
    for rolls in range(10, _MOST_ROLLS + 1, 10) if 0 < chance < 1 / 2 else ():
        checkpoint()
        counts = range(math.floor(rolls * chance) + 1, math.floor(rolls * 2 * chance) + 1)
        alarm = next((it for it in counts if binomial_tail(it, rolls, chance) <= limit), None)
        if alarm and binomial_tail(alarm - 1, rolls, 2 * chance) <= 1 - POWER:
            return rolls
    return None


def _odd_counts(
    dice: Dice, faces: Sequence[Face], own: Mapping[int, RollTally], pool: RollTally, limit: float
) -> Iterator[tuple[int, OddCount]]:
    """The oddest face of each who has one.

    Beside one who is odd, all others look a little odd too. So each is held against the others
    without those who are odder. Of just two, the one further from the guess comes first.
    """
    oddest = {at: _oddest(dice, faces, it, pool) for at, it in own.items()}
    suspects = [at for at, it in oddest.items() if it.chance <= limit]
    rest = RollTally(pool.faces.copy())
    for at in sorted(suspects, key=lambda at: _rank(oddest[at], dice)):
        if (found := _oddest(dice, faces, own[at], rest)).chance <= limit:
            rest.faces.subtract(own[at].faces)
            yield at, found


def _oddest(dice: Dice, faces: Sequence[Face], own: RollTally, pool: RollTally) -> OddCount:
    """`pool` has her own rolls too."""
    checkpoint()
    rolls = {part: own.rolls(part) for part in PARTS}
    others = {part: pool.rolls(part) - rolls[part] for part in PARTS}

    def tested(face: Face) -> OddCount:
        count, n = own.faces[face], rolls[face.part]
        if dice.known:
            share = dice.chances[face]
            return OddCount(binomial_tail(count, n, share), face, count, n, n * share, known=True)
        theirs, m = pool.faces[face] - count, others[face.part]
        chance = fisher_tail(count, n, theirs, m)
        return OddCount(chance, face, count, n, n * theirs / max(1, m), known=False)

    return min(map(tested, faces), key=lambda it: (*_rank(it, dice), it.seen < it.expected))


def _rank(found: OddCount, dice: Dice) -> tuple[float, float]:
    by_the_guess = binomial_tail(found.seen, found.rolls, dice.chances.get(found.face, 0))
    return float(f"{found.chance:.6g}"), by_the_guess  # Equal chances may differ in a last digit.


def _odd_run(
    dice: Dice, own: RollTally, limit: float, at_tables: Sequence[Sequence[Oddity]]
) -> list[Oddity]:
    """A run can begin at any roll. One that is part of a table's longer run is no player's."""
    run = own.longest_run
    if not run.length or own.rolls() * dice.chance_of_repeating ** (run.length - 1) > limit:
        return []
    longer = (it for table in at_tables for it in table if isinstance(it, Run))
    return [] if any(it[1:] == run[1:] and it.length > run.length for it in longer) else [run]
