"""Matching entrants by name and class, for days whose events do not say who is who."""

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from inuit.base.budget import checkpoint
from inuit.base.spelling import given_name_first, is_alike, parts_of, spellings
from inuit.base.text import normalise_name
from inuit.tournament.competitors import Competitor, Competitors
from inuit.tournament.entries import Child
from inuit.tournament.state import Entrant
from inuit.tournament.tournament import Tournament

_MOST_WITH_ONE_WORD = 100
"""A word that more children than this share makes no two of them alike."""


class DayEntrant(NamedTuple):
    """An entrant, with the place of her day in the season."""

    day: int
    entrant: Entrant


class Doubt(NamedTuple):
    """An entrant who may be one of some entrants of an earlier day."""

    who: DayEntrant
    other_day: int
    choices: Sequence[Entrant]


def match_by_name(days: Sequence[Tournament], competitors: Competitors) -> None:
    """Join the entrants who have one name and class, wherever that leaves no choice."""
    named = _named_entrants(days)
    ways: list[Callable[[Child], Iterable[Hashable]]] = [
        lambda it: [(normalise_name(given_name_first(it.name)), it.class_key)],
        lambda it: [(spelling, it.class_key) for spelling in sorted(it.spellings)],
        lambda it: sorted(it.spellings),
    ]
    for keys_of in ways:
        for group in _grouped(named, keys_of):
            if len({Child.of(it.entrant).class_key for it in group} - {None}) < 2:
                competitors.join([competitors.of(days[at].id, it.number) for at, it in group])


def doubts_in(days: Sequence[Tournament], competitors: Competitors) -> list[Doubt]:
    """Who may still be one child: namesakes, and like names within a class."""
    latest: dict[Competitor, DayEntrant] = {}
    owners: dict[DayEntrant, Competitor] = {}
    for it in _named_entrants(days):
        owners[it] = competitors.of(days[it.day].id, it.entrant.number)
        latest[owners[it]] = it
    # A child whom every day lists can be nobody else.
    ids = {day.id for day in days}
    unsettled = [it for it, owner in owners.items() if ids - owner.numbers.keys()]
    choices: dict[tuple[DayEntrant, int], dict[int, Entrant]] = {}
    for one, other in _pairs_with_a_word_in_common(unsettled):
        if owners[one].may_be(owners[other]) and _are_alike(
            Child.of(one.entrant), Child.of(other.entrant)
        ):
            earlier, later = sorted((latest[owners[one]], latest[owners[other]]), key=_order)
            choices.setdefault((later, earlier.day), {})[earlier.entrant.number] = earlier.entrant
    doubts = (
        Doubt(who, day, [own[number] for number in sorted(own)])
        for (who, day), own in choices.items()
    )
    return sorted(doubts, key=lambda it: (_order(it.who), it.other_day))


def _named_entrants(days: Sequence[Tournament]) -> list[DayEntrant]:
    everyone = (DayEntrant(at, it) for at, day in enumerate(days) for it in day.listed.values())
    return [it for it in everyone if it.entrant.given_name]


def _grouped(
    entrants: Iterable[DayEntrant], keys_of: Callable[[Child], Iterable[Hashable]]
) -> Iterable[list[DayEntrant]]:
    groups: dict[Hashable, list[DayEntrant]] = {}
    for it in entrants:
        checkpoint()
        for key in keys_of(Child.of(it.entrant)):
            groups.setdefault(key, []).append(it)
    return groups.values()


def _pairs_with_a_word_in_common(
    entrants: Sequence[DayEntrant],
) -> Iterator[tuple[DayEntrant, DayEntrant]]:
    def words_of(child: Child) -> set[str]:
        return {*child.spellings, *(it for part in parts_of(child.name) for it in spellings(part))}

    for group in _grouped(entrants, words_of):
        if len({it.entrant.given_name for it in group}) <= _MOST_WITH_ONE_WORD:
            for one, other in itertools.combinations(group, 2):
                checkpoint()
                if one.day != other.day:
                    yield one, other


def _are_alike(one: Child, other: Child) -> bool:
    has_one_name = not one.spellings.isdisjoint(other.spellings)
    return has_one_name or (one.fits_class_of(other) and is_alike(one.name, other.name))


def _order(it: DayEntrant) -> tuple[int, int]:
    return it.day, it.entrant.number
