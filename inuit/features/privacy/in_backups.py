"""Screening a backup, whose copy is searched as a whole before it takes the store's place."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from inuit.app.days import append_to_days
from inuit.app.locator import RecordLocator
from inuit.app.repository import Repository
from inuit.features.privacy.erased import Erased
from inuit.features.privacy.planning import STORE_NAME
from inuit.features.privacy.texts import RecordTexts, days_in, texts_in_store
from inuit.log.streams import ErasedTextInBackup
from inuit.tournament.matching import Decision, before_erasing
from inuit.tournament.proposals import WhoIsWho

if TYPE_CHECKING:
    from inuit.log.sql.carrying import Contents
    from inuit.log.store import Store


def screen_backup(copy: Store, now: Contents) -> ErasedTextInBackup:
    """Find whom the store has erased in a backup's copy, which is about to take its place.

    What the store holds stays, unless the backup has more of a tournament, which may show more.
    """
    erased = now.erased or set()
    if not (since := erased - copy.erased()):
        return ErasedTextInBackup(set(), set(), may_be_more=False)
    records = texts_in_store(copy)
    digests = {value.digest for record in records for value in record.values}
    held = digests - erased if now.held is None else now.held
    known = Erased(erased, held.intersection)
    if matches := _lost_matches(records, known):
        append_to_days(Repository(RecordLocator(store=copy)), matches)
        records = texts_in_store(copy)
    going, names = set[str](), set[str]()
    for person, items in known.traces(records):
        days = days_in(appearance.record for appearance in person.appearances)
        is_longer = any(len(day.events) > now.heads.get(day.id, (0,))[0] for day in days)
        for item in items:
            if item.digest and (is_longer or item.digest not in held):
                going.add(item.digest)
            elif item.kind == STORE_NAME and item.record and item.record.id not in now.names:
                names.add(item.text)
    return ErasedTextInBackup(
        going, names, now.held is None or bool(digests - held - since - going)
    )


def _lost_matches(records: Sequence[RecordTexts], known: Erased) -> Decision:
    """What rested on the erased names, and was recorded only after the backup was made."""
    who = WhoIsWho(days := days_in(records))
    erased = known.children(days, who.recorded)
    going = [entry for entry in who.named if who.recorded.of(*entry) in erased]
    spared = {
        (record.id, value.number)
        for record in records
        for value in record.values
        if value.number and known.held_among([value.digest])
    }
    hers = {entry for own in going for entry in who.children.of(*own).numbers.items()}
    return before_erasing(who, going, (spared & hers).difference(going))
