"""Decisions on who an entrant is on another day."""

from collections import Counter
from collections.abc import Sequence

from inuit.models import Event
from inuit.refusal import Refusal, WrongCall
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
    children = [Child(it.name, it.class_label, it.group_label) for it in carried]
    known, newcomers = Counter(it.key for it in children), []
    for child in roster:
        if known[child.key]:
            known[child.key] -= 1
        else:
            newcomers.append(child)
    decided = enter(empty, [*children, *newcomers])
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
