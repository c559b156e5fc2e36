"""Whom a typed name or number means."""

from collections.abc import Collection, Sequence
from typing import TypeAlias

from inuit.app.erasure.people import Appearance, People, Person
from inuit.app.erasure.texts import RecordTexts
from inuit.refusal import WrongCall
from inuit.spelling import is_spelt_like, without_label
from inuit.text import normalise_name

_Candidates: TypeAlias = dict[Person, list[Appearance]]


def meant_by(
    typed: str, people: People, named: Collection[RecordTexts] | None, *, exactly: bool
) -> list[Person]:
    """The people of that name in the records that were `named`, or in all.

    If nobody has it, another spelling or an entrant's first name will do, but not `exactly`: once
    someone has been erased, that would take a second child when a command is run twice.
    """
    candidates = _candidates(people, named)
    for fits in (_is_called,) if exactly else (_is_called, _may_be_called):
        found = {
            person: matching
            for person, own in candidates.items()
            if (matching := [it for it in own if fits(it, typed)])
        }
        if found:
            _require_one(typed, found, spelt_alike=fits is _may_be_called)
            return list(found)
    if exactly and not typed.isdecimal():
        return []
    return [person for record in named or () for person in _entrant_in(record, typed, people)]


def _candidates(people: People, named: Collection[RecordTexts] | None) -> _Candidates:
    """An entrant goes by the name in the tournament, whatever a table's game calls them."""
    candidates: _Candidates = {}
    for record in people.appearances if named is None else named:
        for appearance in people.appearances[record]:
            if appearance.name:
                candidates.setdefault(appearance.person, []).append(appearance)
    return {
        person: [it for it in own if it.entrant and it.current] or own
        for person, own in candidates.items()
    }


def _is_called(appearance: Appearance, typed: str) -> bool:
    here = (it for it in appearance.person.appearances if it.record is appearance.record)
    if not appearance.current and any(it.current for it in here):
        return False  # It is an old spelling, and may be another child's name.
    return normalise_name(typed) in map(normalise_name, (appearance.name, label_of(appearance)))


def _may_be_called(appearance: Appearance, typed: str) -> bool:
    return appearance.current and is_spelt_like(typed, without_label(appearance.name))


def label_of(appearance: Appearance) -> str:
    """A name as its record shows it, with the class or number that tells namesakes apart."""
    tournament = appearance.record.tournament
    if tournament and appearance.entrant and appearance.current:
        return tournament.labels[appearance.entrant]
    return appearance.name


def _require_one(typed: str, found: _Candidates, *, spelt_alike: bool) -> None:
    by_record: dict[RecordTexts, dict[Person, Appearance]] = {}
    for person, own in found.items():
        for appearance in (it for it in own if it.current):
            by_record.setdefault(appearance.record, {})[person] = appearance
    for record, present in by_record.items():
        if len(present) > 1 and record.is_tournament:
            choices = [f"{it.entrant} = {label_of(it)}" for it in present.values()]
            refusal = WrongCall("which-entrant", name=typed, choices=choices)
            raise refusal.hint("erase-by-number", name=record.label)
    names = {normalise_name(person.names[0]): person.names[0] for person in found}
    if spelt_alike and len(names) > 1:
        raise WrongCall("which-person", name=typed, choices=sorted(names.values()))


def _entrant_in(record: RecordTexts, typed: str, people: People) -> Sequence[Person]:
    """In a tournament that was named, a number or a first name will do."""
    if record.tournament is None:
        return []
    try:
        number = record.tournament.find(typed).number
    except WrongCall as refusal:
        if refusal.code == "which-entrant":
            raise
        return []
    return [it.person for it in people.appearances[record] if it.entrant == number and it.current]
