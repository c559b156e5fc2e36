"""Matching entrants by name and class, for days whose events do not say who is who."""

import itertools
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from inuit.budget import checkpoint
from inuit.spelling import given_name_first, is_alike, is_spelt_like, parts_of, spellings
from inuit.text import normalise_name
from inuit.tournament.entries import label_key
from inuit.tournament.seasons.competitors import Competitor, Competitors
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


def may_be_one_child(one: Entrant, other: Entrant) -> bool:
    """Whether two entrants have one name, however it is spelt, and no different classes."""
    is_named = one.given_name and other.given_name
    return bool(is_named) and is_spelt_like(_name(one), _name(other)) and _classes_fit(one, other)


def match_by_name(days: Sequence[Tournament], competitors: Competitors) -> None:
    """Join the entrants who have one name and class, wherever that leaves no choice."""
    named = _named_entrants(days)
    ways: list[Callable[[Entrant], Iterable[Hashable]]] = [
        lambda it: [(normalise_name(_name(it)), _class(it))],
        lambda it: [(spelling, _class(it)) for spelling in sorted(spellings(_name(it)))],
        lambda it: sorted(spellings(_name(it))),
    ]
    for keys_of in ways:
        for group in _grouped(named, keys_of):
            if len({_class(it.entrant) for it in group} - {None}) < 2:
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
        if owners[one].may_be(owners[other]) and _are_alike(one.entrant, other.entrant):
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
    entrants: Iterable[DayEntrant], keys_of: Callable[[Entrant], Iterable[Hashable]]
) -> Iterable[list[DayEntrant]]:
    groups: dict[Hashable, list[DayEntrant]] = {}
    for it in entrants:
        checkpoint()
        for key in keys_of(it.entrant):
            groups.setdefault(key, []).append(it)
    return groups.values()


def _pairs_with_a_word_in_common(
    entrants: Sequence[DayEntrant],
) -> Iterator[tuple[DayEntrant, DayEntrant]]:
    def words_of(entrant: Entrant) -> set[str]:
        return {it for part in (_name(entrant), *parts_of(entrant.name)) for it in spellings(part)}

    for group in _grouped(entrants, words_of):
        if len({it.entrant.given_name for it in group}) <= _MOST_WITH_ONE_WORD:
            for one, other in itertools.combinations(group, 2):
                checkpoint()
                if one.day != other.day:
                    yield one, other


def _are_alike(one: Entrant, other: Entrant) -> bool:
    names = _name(one), _name(other)
    return is_spelt_like(*names) or (_classes_fit(one, other) and is_alike(*names))


def _classes_fit(one: Entrant, other: Entrant) -> bool:
    return len({_class(one), _class(other)} - {None}) < 2


def _name(entrant: Entrant) -> str:
    return given_name_first(entrant.name)


def _class(entrant: Entrant) -> str | None:
    return label_key(entrant.class_label) if entrant.class_label else None


def _order(it: DayEntrant) -> tuple[int, int]:
    return it.day, it.entrant.number
