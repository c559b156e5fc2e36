"""Seats a round: who is there, how large the tables are, and who begins."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator, Sequence

from inuit.base.refusal import Notice, Refusal, WrongCall, notice
from inuit.tournament.events.rounds import RoundSeated
from inuit.tournament.shuffle import Shuffle, Wishes
from inuit.tournament.standings import Standing, standings
from inuit.tournament.state import Entrant, Round
from inuit.tournament.tournament import Tournament

_FINALISTS = 4


def table_sizes(count: int) -> list[int]:
    """Tables of four, then as few of three as needed, and of two only when nothing else fits."""
    threes = -count % 4
    if 3 * threes <= count:
        return [4] * ((count - 3 * threes) // 4) + [3] * threes
    return [3] * (count // 3) + [2]


def seat_round(tournament: Tournament, *, again: bool = False, final: bool = False) -> RoundSeated:
    """The next round, or the latest once more. The same events always give the same seating."""
    latest = tournament.round() if again else None
    if latest is None:
        tournament.require_next_round()
    elif busy := next((table for table in latest.tables if table.in_play), None):
        raise Refusal("table-in-play", table=busy.number)
    earlier = tournament.rounds[:-1] if latest else tournament.rounds
    final |= bool(latest and latest.final)
    present = _to_be_seated(tournament, latest)
    rows = [row for row in standings(tournament) if row.entrant.number in present]
    if len(rows) < 2:
        raise Refusal("too-few-present", count=len(rows))
    if final and not earlier:
        raise WrongCall("no-round-yet")
    number = len(earlier) + 1
    rng = random.Random(f"{tournament.opened.seed}/{number}/{latest.seatings if latest else 0}")
    rng.shuffle(rows)
    rows.sort(key=lambda row: row.rank)
    pools = _pools(tournament, [row.entrant for row in rows])
    if final:
        order = {row.entrant.number: place for place, row in enumerate(rows)}
        in_order = (
            sorted((entrant.number for entrant in pool), key=order.__getitem__) for pool in pools
        )
        tables = [numbers[:_FINALISTS] for numbers in in_order]
    else:
        tables = _seat_pools(pools, wishes := _wishes(tournament, earlier, rows), rng)
        if latest and set(map(frozenset, tables)) == {
            frozenset(table.seats) for table in latest.tables
        }:
            now = {number: table.number for table in latest.tables for number in table.seats}
            tables = _seat_pools(pools, wishes._replace(tables_now=now), rng)
        _share_first_seats(tables, earlier, rng)
    return RoundSeated(round=number, tables=tuple(map(tuple, tables)), final=final)


def is_regular(tournament: Tournament, event: RoundSeated) -> bool:
    """Whether `seat_round` could give this seating with some seed, or a swap in release 1 could.

    Who sits in a final is left to `has_top_four`.
    """
    latest = _seated_before(tournament, event)
    if latest and _is_swap(latest, event):
        return True
    if latest and (latest.final > event.final or any(table.in_play for table in latest.tables)):
        return False
    if event.final:
        return event.round > 1
    tables = iter(event.tables)
    for pool in _pools(tournament, list(_to_be_seated(tournament, latest).values())):
        sizes = table_sizes(len(pool))
        own = list(itertools.islice(tables, len(sizes)))
        everyone = set(itertools.chain(*own)) == {entrant.number for entrant in pool}
        if not everyone or sorted(map(len, own)) != sorted(sizes):
            return False
    return next(tables, None) is None


def has_top_four(tournament: Tournament) -> bool:
    """Whether the final seats the best of those present, by the results before it and any seed."""
    final = tournament.round()
    present = _to_be_seated(tournament, final)
    ranks = {
        row.entrant.number: row.rank for row in standings(tournament, final.number - 1 or None)
    }
    pools = _pools(tournament, list(present.values()))
    return len(pools) == len(final.tables) and all(
        set(table.seats) <= {entrant.number for entrant in pool}
        and sorted(map(ranks.__getitem__, table.seats))
        == sorted(ranks[entrant.number] for entrant in pool)[:_FINALISTS]
        for table, pool in zip(final.tables, pools, strict=True)
    )


def unmet_wishes(tournament: Tournament, seated: Round) -> Iterator[Notice]:
    """What the seating of a round could not avoid."""
    entrants, labels, settings = tournament.entrants, tournament.labels, tournament.settings
    for table in (table for table in seated.tables if len(table.seats) == 1):
        yield notice("sits-alone", name=labels[table.seats[0]], table=table.number)
    if seated.final:
        yield from _final_cut(tournament, seated)
        return
    met = _meetings(tournament, tournament.rounds[: seated.number - 1])
    for table in seated.tables:
        for one, other in itertools.combinations(map(entrants.__getitem__, table.players), 2):
            pair = {"table": table.number, "items": [labels[one.number], labels[other.number]]}
            if met[one.number][other.number]:
                yield notice("meet-again", **pair)
            if (
                settings.classes_apart
                and one.class_number
                and one.class_number == other.class_number
            ):
                yield notice("classmates-meet", **pair)
        if (
            settings.groups_separate
            and len({entrants[number].group_number for number in table.seats}) > 1
        ):
            yield notice("groups-mixed", table=table.number)
        for entrant in map(entrants.__getitem__, table.seats):
            if entrant.pin not in (None, table.number) and seated.number == len(tournament.rounds):
                yield notice("pin-not-met", name=labels[entrant.number], table=entrant.pin)


def _final_cut(tournament: Tournament, final: Round) -> Iterator[Notice]:
    rows = standings(tournament, final.number - 1) if final.number > 1 else []
    seated = {number for table in final.tables for number in table.seats}
    ranks = {row.entrant.number: row.rank for row in rows}
    for pool in _pools(
        tournament, [row.entrant for row in rows if row.entrant.presence == "present"]
    ):
        in_order = sorted(ranks[entrant.number] for entrant in pool)
        last, first_out = (in_order[at : at + 1] for at in (_FINALISTS - 1, _FINALISTS))
        for number in (entrant.number for entrant in pool if entrant.number not in seated):
            if last == first_out == [ranks[number]]:
                yield notice("out-by-lot", name=tournament.labels[number])
            elif ranks[number] in in_order[:_FINALISTS]:
                missed = notice("other-finalists", items=[tournament.labels[number]])
                is_begun = any(table.in_play for table in final.tables)
                yield missed.hint("final-stands" if is_begun else "seat-final-again")


def _seated_before(tournament: Tournament, event: RoundSeated) -> Round | None:
    return tournament.round() if event.round == len(tournament.rounds) else None


def _to_be_seated(tournament: Tournament, again: Round | None) -> dict[int, Entrant]:
    resting = again.resting if again else frozenset()
    entrants = tournament.entrants.items()
    return {
        n: entrant for n, entrant in entrants if entrant.presence == "present" and n not in resting
    }


def _is_swap(latest: Round, event: RoundSeated) -> bool:
    was = [table.seats for table in latest.tables]
    places = zip(itertools.chain(*was), itertools.chain(*event.tables), strict=False)
    exchange = next(({one: other, other: one} for one, other in places if one != other), {})
    now = tuple(tuple(exchange.get(number, number) for number in seats) for seats in was)
    return bool(exchange) and (now, latest.final) == (event.tables, event.final)


def _pools(tournament: Tournament, entrants: list[Entrant]) -> list[list[Entrant]]:
    """Those who may meet. A child alone in a group joins the next one, as nobody has a bye."""
    if not tournament.settings.groups_separate:
        return [entrants]
    pools: list[list[Entrant]] = []
    for group in sorted({entrant.group_number or 0 for entrant in entrants}):
        members = [entrant for entrant in entrants if (entrant.group_number or 0) == group]
        if pools and (len(members) < 2 or len(pools[-1]) < 2):
            pools[-1] += members
        else:
            pools.append(members)
    return pools


def _meetings(tournament: Tournament, rounds: Sequence[Round]) -> dict[int, Counter[int]]:
    met: dict[int, Counter[int]] = {number: Counter() for number in tournament.entrants}
    for players in _played_tables(rounds):
        for one, other in itertools.permutations(players, 2):
            met[one][other] += 1
    return met


def _played_tables(rounds: Sequence[Round]) -> Iterator[tuple[int, ...]]:
    """Who played together at each table."""
    tables = (table.players for seated in rounds for table in seated.tables)
    return (players for players in tables if len(players) > 1)


def _wishes(tournament: Tournament, earlier: Sequence[Round], rows: Sequence[Standing]) -> Wishes:
    apart = tournament.settings.classes_apart
    return Wishes(
        met=_meetings(tournament, earlier),
        classes={
            number: entrant.class_number if apart else None
            for number, entrant in tournament.entrants.items()
        },
        points={row.entrant.number: float(row.points) for row in rows},
        small_tables=Counter(
            n for players in _played_tables(earlier) if len(players) < 4 for n in players
        ),
    )


def _seat_pools(
    pools: Sequence[Sequence[Entrant]], wishes: Wishes, rng: random.Random
) -> list[list[int]]:
    tables: list[list[int]] = []
    for pool in pools:
        tables += _seat_pool(pool, len(tables), wishes, rng)
    return tables


def _seat_pool(
    pool: Sequence[Entrant], tables_before: int, wishes: Wishes, rng: random.Random
) -> list[list[int]]:
    sizes = table_sizes(len(pool))
    rng.shuffle(sizes)
    tables: list[list[int]] = [[] for _ in sizes]
    for entrant in sorted(entrant for entrant in pool if entrant.pin):
        index = (entrant.pin or 0) - tables_before - 1
        if 0 <= index < len(tables) and len(tables[index]) < sizes[index]:
            tables[index].append(entrant.number)
    pinned = {number for table in tables for number in table}
    waiting = (entrant.number for entrant in pool if entrant.number not in pinned)
    for table, size in zip(tables, sizes, strict=True):
        table += itertools.islice(waiting, size - len(table))
    return Shuffle(tables, pinned, wishes, rng).run()


def _share_first_seats(
    tables: list[list[int]], earlier: Sequence[Round], rng: random.Random
) -> None:
    began = Counter(players[0] for players in _played_tables(earlier))
    for table in tables:
        rng.shuffle(table)
        table.insert(0, table.pop(table.index(min(table, key=began.__getitem__))))
