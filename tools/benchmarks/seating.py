"""Five rounds of seating, beside the best of 1,000 random seatings."""

import itertools
import random
import time

from inuit.tournament.events.rounds import RoundSeated
from inuit.tournament.seating import seat_round, table_sizes
from tests.stories import cup_of, then, with_results


def pairs(tables):
    return [(min(it), max(it)) for table in tables for it in itertools.combinations(table, 2)]


def best_of_1000(cup):
    met = {pair for it in cup.rounds for pair in pairs(table.seats for table in it.tables)}
    rng, sizes = random.Random(len(cup.rounds)), table_sizes(len(cup.entrants))

    def seating():
        waiting = iter(rng.sample(list(cup.entrants), len(cup.entrants)))
        return tuple(tuple(itertools.islice(waiting, size)) for size in sizes)

    tables = min((seating() for _ in range(1000)), key=lambda it: len(met.intersection(pairs(it))))
    return RoundSeated(round=len(cup.rounds) + 1, tables=tables)


def five_rounds(count, seat):
    cup, rng, slowest = cup_of(count), random.Random(0), 0
    for _ in range(5):
        start = time.perf_counter()
        seated = seat(cup)
        slowest = max(slowest, time.perf_counter() - start)
        cup = with_results(then(cup, seated), rng)
    meetings = [pair for it in cup.rounds for pair in pairs(table.seats for table in it.tables)]
    return len(meetings) - len(set(meetings)), slowest


def run(_folder):
    for count in (23, 200, 2000):
        (ours, own), (theirs, base) = (
            five_rounds(count, seat_round),
            five_rounds(count, best_of_1000),
        )
        print(
            f"  {count:>4} entrants: {ours} repeats beside {theirs}; slowest round {own:.2f} s beside {base:.2f} s ({own / base:.2f}x)"
        )
