"""Decisions on who an entrant is on another day."""

from collections.abc import Iterator, Sequence

from inuit.base.models import Event
from inuit.base.refusal import Refusal, WrongCall
from inuit.tournament import projector
from inuit.tournament.decider.allowing import allow
from inuit.tournament.decider.entrants import enter
from inuit.tournament.entries import Child
from inuit.tournament.events import EntrantPinned, EntrantsMatched, Pair
from inuit.tournament.seasons.competitors import Competitors
from inuit.tournament.tournament import Tournament


def carry_over(empty: Tournament, earlier: Tournament, roster: Sequence[Child]) -> list[Event]:
    """Enter an earlier day's children as the same people, and whoever else is on a roster.

    A child whose name was erased is not brought back.
    """
    carried = [it for it in earlier.listed.values() if it.given_name]
    children = [Child.of(it) for it in carried]
    decided = enter(empty, [*children, *_newcomers(roster, children)])
    numbered = list(enumerate(carried, 1))
    if pairs := tuple((number, it.number) for number, it in numbered):
        decided.append(EntrantsMatched(tournament=earlier.id, pairs=pairs))
    decided += (EntrantPinned(entrant=number, table=it.pin) for number, it in numbered if it.pin)
    return allow(empty, *decided)


def match(
    day: Tournament, other: Tournament, pair: Pair, related: Sequence[Tournament]
) -> list[Event]:
    """Say who an entrant is on another day, unless that cannot be by what `related` days say."""
    if day.id == other.id:
        raise WrongCall("match-within-a-day")
    if pair in day.matches.get(other.id, ()):
        return []
    decided = allow(day, EntrantsMatched(tournament=other.id, pairs=(pair,)))
    projector.apply(after := day.copy(), decided[0])
    others = {it.id: it for it in (*related, other) if it.id != day.id}.values()
    was, now = (Competitors([it, *others]).contradictions for it in (day, after))
    if len(now) > len(was):
        raise Refusal("match-contradicts")
    return decided


def _newcomers(roster: Sequence[Child], carried: Sequence[Child]) -> Iterator[Child]:
    """Those on a roster who are not carried over. Each carried child accounts for one row."""
    bearers: dict[str, list[int]] = {}
    for at, child in enumerate(carried):
        for spelling in child.spellings:
            bearers.setdefault(spelling, []).append(at)
    taken: set[int] = set()
    for child in roster:
        namesakes = {at for it in child.spellings for at in bearers.get(it, ())} - taken
        if same := [at for at in namesakes if carried[at].may_be(child)]:
            taken.add(min(same, key=lambda at: (carried[at].class_key != child.class_key, at)))
        else:
            yield child
