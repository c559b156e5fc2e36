"""Keeping an erased person out of the store when an older or a later copy comes in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from inuit.app.erasure.naming import Naming, Verdict
from inuit.app.erasure.people import People
from inuit.app.erasure.planning import STORE_NAME, Search, plan_for
from inuit.app.erasure.texts import RecordTexts, texts_in_store
from inuit.log.chain import Sealed, digest_of, is_name, personal_values, without
from inuit.log.streams import ERASED_NAME, Streams

if TYPE_CHECKING:
    from inuit.log.sql.restoring import Contents
    from inuit.log.store import Store


class Screened(NamedTuple):
    """A record as the store may keep it."""

    events: Sequence[Sealed]
    left_out: int
    """How many of its texts were left out."""
    label: str


class ErasureScreen:
    """Leaves out the names that the store has erased, and the texts that mention them.

    A game that the store has never seen is followed from its tournament by the entrants' numbers.
    One screen serves one unit of work, and remembers the tournaments that pass it.
    """

    def __init__(self, streams: Streams) -> None:
        self._streams = streams
        self._tournaments: dict[str, tuple[RecordTexts, set[int]]] = {}

    def screened(self, events: Sequence[Sealed], label: str = "") -> Screened:
        """What may be kept of a record, and of the `label` that it would be stored under."""
        if not self._streams.has_erasures():
            return Screened(events, 0, label)
        record = RecordTexts.of(label, events)
        erased = self._streams.erased_among([value.digest for value in record.values])
        its_own = () if record.is_tournament else self._streams.mentioning("tournament", record.id)
        cups = {cup: numbers for cup, numbers in map(self._tournament, its_own) if numbers}
        if erased or cups:
            people = People([record, *cups])
            own = people.appearances[record]
            meant = [it.person for it in own if any(v.digest in erased for v in it.values)]
            for cup, numbers in cups.items():
                entrants = (it for it in people.appearances[cup] if it.current)
                meant += [it.person for it in entrants if it.entrant in numbers]
            planned = plan_for(None, meant, people, Search([record]))
            self._streams.keep_out(planned.digests - erased)
            erased |= planned.digests
            names = [name for person in planned.people for name in person.names]
            if Naming(names, planned.people, people).of_label(record, label) is Verdict.YES:
                label = ERASED_NAME
        if record.is_tournament:
            self._tournaments[record.id] = record, self._erased_entrants(events)
        return Screened([without(event, erased) for event in events], len(erased), label)

    def _tournament(self, tournament_id: str) -> tuple[RecordTexts, set[int]]:
        if tournament_id not in self._tournaments:
            name = str(self._streams.name_of(tournament_id))
            events = self._streams.stream(name).read().events
            texts = RecordTexts.of(name, events)
            self._tournaments[tournament_id] = texts, self._erased_entrants(events)
        return self._tournaments[tournament_id]

    def _erased_entrants(self, events: Sequence[Sealed]) -> set[int]:
        latest = {key: digest_of(it) for _, key, it in personal_values(events) if is_name(key)}
        erased = self._streams.erased_among(list(latest.values()))
        return {int(key.rpartition(".")[2]) for key, digest in latest.items() if digest in erased}


def returning_in(backup: Store, now: Contents) -> tuple[set[str], set[str]]:
    """The digests and stored names by which a backup would bring an erased person back.

    A backup may go further than the store, as after an earlier restore. What the store holds stays.
    """
    digests, labels = set[str](), set[str]()
    if not now.erased:
        return digests, labels
    records, known = texts_in_store(backup), now.held | now.erased
    unseen = {it for it in records if any(value.digest not in known for value in it.values)}
    for person in (people := People(records if unseen else ())):
        own = person.appearances
        reached = {it.record for it in own if any(v.digest in now.erased for v in it.values)}
        if any(it.is_tournament for it in reached):
            reached = {it.record for it in own}
        if reached & unseen:
            plan = plan_for(None, [person], people, Search(reached & unseen))
            digests |= plan.digests - now.held
            labels |= {it.text for it in plan.items if it.kind == STORE_NAME}
    return digests, labels & {it.label for it in records if it.id not in now.names}
