"""What an erasure is asked for, and which people and records that comes to."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from inuit.app.locator import check_store_name, is_archive, is_page, is_path
from inuit.app.repository import Repository
from inuit.base.refusal import Missing, WrongCall
from inuit.base.text import LONGEST_NAME, tidy
from inuit.features.privacy.choosing import meant_by, with_class
from inuit.features.privacy.people import People, Person
from inuit.features.privacy.planning import Plan, Search, plan_for
from inuit.features.privacy.texts import RecordTexts, days_in, texts_in_store, with_relatives
from inuit.game.findings import check_erasures
from inuit.log.file import FileStream
from inuit.tournament.matching import before_erasing
from inuit.tournament.proposals import WhoIsWho
from inuit.tournament.state import EntrantRef
from inuit.tournament.unpacked import games_beside

if TYPE_CHECKING:
    from inuit.log.store import Store

_NUMBERED = re.compile(r"\d+|.* \(\d+\)")


class ErasureRequest(NamedTuple):
    """Whom to erase from which records; with none, from the whole store."""

    name: str
    targets: Sequence[str] = ()
    chosen: Collection[str] = ()
    """The marks of the doubtful items that shall go too."""
    in_store: bool = False
    """Whether the targets are names in the store, even if a file has the same."""
    entries: Collection[EntrantRef] = ()
    """The entrants who are meant, where no name is typed."""
    everywhere: bool = False
    """Whether it is for the whole store, and the targets only say whose a number is."""

    def is_file(self, target: str) -> bool:
        """Whether a target is a file."""
        return not self.in_store and is_path(target)

    @property
    def files(self) -> list[FileStream]:
        """The files, with an unpacked archive's games, in the order in which they are locked."""
        given = [Path(target) for target in self.targets if self.is_file(target)]
        paths = {path.resolve(): path for own in given for path in (own, *games_beside(own))}
        return [FileStream(paths[path]) for path in sorted(paths)]

    @property
    def reaches_store(self) -> bool:
        """Whether anything in the store is asked for."""
        return not self.targets or not all(map(self.is_file, self.targets))


def plan_now(repository: Repository, request: ErasureRequest, shown: Plan | None) -> Plan:
    """The plan as the records stand: for the people of one that was `shown`, or else as asked."""
    name = tidy(request.name, 2 * LONGEST_NAME)
    files = [texts_in_file(file) for file in request.files]
    store = repository.locator.sql_store if request.reaches_store else None
    stored = texts_in_store(store) if store else []
    who = WhoIsWho(days_in([*stored, *files]))
    people = People([*files, *stored], who.children)
    asked = [
        _stored(store, stored, target)
        for target in request.targets
        if store and not request.is_file(target)
    ]
    if request.entries:
        meant = [person for person in people if not person.entries.isdisjoint(request.entries)]
    elif shown is None:
        in_files = any(next(check_erasures(record.events()), None) for record in files)
        exactly = in_files or bool(store and store.has_erasures())
        named = [*files, *asked] if request.targets else None
        # Namesakes in the targets are refused first, so that their numbers are those to type.
        meant = meant_by(name, people, named, request.chosen, exactly=exactly or request.everywhere)
        if request.everywhere and not _NUMBERED.fullmatch(name):
            meant = meant_by(name, people, None, request.chosen, exactly=exactly)
    else:
        keys = {appearance.key for person in shown.people for appearance in person.appearances}
        meant = [
            person
            for person in people
            if any(appearance.key in keys for appearance in person.appearances)
        ]
    in_doubt = _in_doubt(who, meant)
    is_whole_store = request.everywhere or not request.targets
    if not is_whole_store and any(record.tournament for record in asked):
        if not request.entries:
            _require_clear(who, meant, [*files, *asked])
        asked += _days_that_may_list(meant, in_doubt, people)
    records = dict.fromkeys(
        [*files, *(stored if is_whole_store else with_relatives(asked, stored))]
    )
    by_id = {record.id: record for record in records if record.stored}
    paths: dict[Path, RecordTexts | None] = {}
    if store:
        paths |= {path: by_id[key] for key, path in store.origins().items() if key in by_id}
        paths |= dict.fromkeys(store.upkeep.backups_made() if is_whole_store else ())
    planned = plan_for(name, meant, people, Search(records, paths, request.chosen, in_doubt))
    return _with_matches(planned, who)


def _require_clear(who: WhoIsWho, meant: Sequence[Person], named: Sequence[RecordTexts]) -> None:
    """Refuse to go beyond the named days on a bare first name, or if one side has no class."""
    ids = {record.id for record in named}
    for person in meant:
        own = [entry for entry in person.entries if entry[0] in ids and entry in who.named]
        known = {who.recorded.of(*entry) for entry in own}
        classes = {who.named[entry].class_key for entry in own}
        for other in (other for other in person.in_order if other.entrant and other.current):
            entry = (other.record.id, other.entrant or 0)
            if own and entry in who.named and who.recorded.of(*entry) not in known:
                class_key = who.named[entry].class_key
                is_weak = class_key not in classes and None in {class_key, *classes}
                if is_weak or (class_key is None and " " not in other.name):
                    day = other.record.label
                    raise WrongCall(
                        "match-unclear", name=with_class(other), day=day, number=other.entrant
                    )


def _in_doubt(who: WhoIsWho, meant: Sequence[Person]) -> set[EntrantRef]:
    """The entrants who may be one of these people, while nobody has said so."""
    children = {who.children.of(*entry) for person in meant for entry in person.entries}
    days = (day for day in who.days.values() if any(day.id in own.numbers for own in children))
    doubts = [
        *(who.doubts(who.named, children.__contains__) if children else ()),
        *(doubt for day in days for doubt in who.respellings(day)),
    ]
    return {
        entry
        for doubt in doubts
        if any(entry in who.named and who.children.of(*entry) in children for entry in doubt)
        for entry in doubt
    }


def _days_that_may_list(
    meant: Sequence[Person], in_doubt: Collection[EntrantRef], people: People
) -> Iterator[RecordTexts]:
    """The stored days that list these people or one in doubt, or once had such a name."""
    names = {name for person in meant for name in person.names}
    for record, appearances in people.appearances.items():
        if (
            record.stored
            and record.tournament
            and any(
                own.person in meant
                or (record.id, own.entrant) in in_doubt
                or (own.name in names and not own.takes_part)
                for own in appearances
            )
        ):
            yield record


def _with_matches(planned: Plan, who: WhoIsWho) -> Plan:
    """The plan, with what must be recorded so that no child's points move."""
    digests = planned.digests
    names = (own for person in planned.people for own in person.appearances if own.key in digests)
    holders = {own.holder: own.current for own in names if own.holder and own.is_latest}
    going = [(holder.day, holder.number) for holder, is_listed in holders.items() if is_listed]
    children = {who.children.of(*holder) for holder in holders}
    return planned._replace(
        matches=before_erasing(who, going),
        holders=[holder for child in children for holder in child.held],
        is_matched_by_name=len({who.recorded.of(*holder) for holder in holders}) > len(children),
    )


def texts_in_file(file: FileStream) -> RecordTexts:
    """The texts of a record file, which must be sound and no archive."""
    if is_archive(file.label):
        raise WrongCall("erase-in-archive").at(source=file.label)
    if is_page(file.label):
        raise WrongCall("is-a-page").at(source=file.label)
    return RecordTexts.of(file.label, file.read().sound(file.label))


def _stored(store: Store, stored: Sequence[RecordTexts], name: str) -> RecordTexts:
    if found := next((record for record in stored if record.label == name), None):
        return found
    refusal = Missing("not-in-store", name=check_store_name(name), store=store.label)
    raise refusal.hint("quote-the-name")
