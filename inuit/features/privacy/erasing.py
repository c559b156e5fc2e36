"""The use cases that erase one person from some records, or from the whole store."""

from __future__ import annotations

import contextlib
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from inuit.app.locator import check_store_name, is_archive, is_path
from inuit.app.repository import Repository
from inuit.base.refusal import Conflict, Missing, Refusal, WrongCall
from inuit.base.text import LONGEST_NAME, tidy
from inuit.features.privacy.choosing import days_with_a_namesake, meant_by
from inuit.features.privacy.people import People
from inuit.features.privacy.planning import PATH, STORE_NAME, Plan, Search, plan_for
from inuit.features.privacy.texts import RecordTexts, texts_in_store, with_relatives
from inuit.game.findings import check_erasures
from inuit.log import scratch
from inuit.log.file import FileStream

if TYPE_CHECKING:
    from inuit.log.sql.erasure import Eraser
    from inuit.log.store import Store


class ErasureRequest(NamedTuple):
    """Whom to erase from which records; with none, from the whole store."""

    name: str
    targets: Sequence[str] = ()
    chosen: Collection[str] = ()
    """The marks of the doubtful items that shall go too."""
    in_store: bool = False
    """Whether the targets are names in the store, even if a file has the same."""

    def is_file(self, target: str) -> bool:
        """Whether a target is a file."""
        return not self.in_store and is_path(target)

    @property
    def files(self) -> list[FileStream]:
        """The targets that are files, each once, in the order in which they are locked."""
        paths = {
            Path(target).resolve(): Path(target) for target in self.targets if self.is_file(target)
        }
        return [FileStream(paths[path]) for path in sorted(paths)]

    @property
    def reaches_store(self) -> bool:
        """Whether anything in the store is asked for."""
        return not self.targets or not all(map(self.is_file, self.targets))


class Erasure(NamedTuple):
    """What an erasure did, and where the name is still to be found."""

    plan: Plan
    renamed: dict[str, str]
    backups: Sequence[Path] = ()
    files: Sequence[Path] = ()
    """Files that were handed in, and torn lines that were set aside."""


def plan(repository: Repository, request: ErasureRequest) -> Plan:
    """What an erasure would do now. Nothing is changed."""
    found = _plan(repository, request, None)
    unknown = sorted(set(request.chosen) - {item.mark for item in found.items})
    # An interrupted erasure has removed the marked items, and the same command must finish it.
    if unknown and (found.items or not _is_unfinished(repository, request)):
        raise WrongCall("no-such-mark", word=unknown[0])
    return found


def finish_interrupted(repository: Repository, request: ErasureRequest) -> Erasure | None:
    """Clear away what an earlier erasure left when it was cut short. None if it left nothing."""
    swept = [file.remove_drafts() for file in request.files]
    nothing = Plan((), (), (), (), (), ())
    scratch.sweep()
    if _is_unfinished(repository, request):
        return Erasure(nothing, {}, repository.locator.sql_store.erasure.scrub())
    return Erasure(nothing, {}) if any(swept) else None


def require_any(repository: Repository, request: ErasureRequest, planned: Plan) -> None:
    """Refuse an erasure that would erase nothing, and say where the name may be all the same."""
    if planned.items:
        return
    if planned.doubtful:
        raise Refusal("only-doubtful", name=request.name)
    refusal = Refusal("erased-already" if planned.people else "nobody-to-erase", name=request.name)
    for name in planned.spared:
        refusal.hint("give-it-whole", name=name)
    if planned.people:
        refusal.hint("seek-by-name")
    if request.reaches_store:
        store = repository.locator.sql_store
        if store.is_empty():
            refusal.hint("store-is-empty", store=store.label)
        copies = (path for path in store.upkeep.copies() if not path.name.endswith("-wal"))
        if backups := [str(path) for path in copies if path.exists()]:
            refusal.hint("backups-not-searched", keys=backups)
    raise refusal


def erase(repository: Repository, request: ErasureRequest, shown: Plan) -> Erasure:
    """Erase the people of a plan that was shown, as the records stand now.

    Writers are locked out from the final planning to the end, so no new text is missed.
    """
    store = repository.locator.sql_store if request.reaches_store else None
    with contextlib.ExitStack() as stack:
        rewrites = {file.label: stack.enter_context(file.erasing()) for file in request.files}
        eraser = stack.enter_context(store.erasure.begin()) if store else None
        now = _plan(repository, request, shown)
        in_files = {item.record for item in now.items if item.record and not item.record.stored}
        # Tournaments come last: if this is cut short, they still show whose each seat is.
        for record in sorted(in_files, key=lambda record: record.is_tournament):
            rewrites[record.label](now.digests)
        forgotten, files = _files_with(now, store, request)
        renamed = _erase_from_store(now, eraser) if eraser else {}
    if store:
        scratch.sweep()
    backups = store.erasure.scrub() if store else []
    return Erasure(now, renamed, sorted({*backups, *forgotten}), files)


def erase_as_shown(
    repository: Repository, request: ErasureRequest, marks: Collection[str]
) -> Erasure:
    """Erase the items with these marks, shown earlier. Refused if the plan has changed since."""
    planned = plan(repository, request)
    if not planned.items and (finished := finish_interrupted(repository, request)):
        return finished
    require_any(repository, request, planned)
    if {item.mark for item in planned.items} != set(marks):
        raise Conflict("erasure-changed")
    return erase(repository, request, planned)


def _is_unfinished(repository: Repository, request: ErasureRequest) -> bool:
    return request.reaches_store and bool(repository.locator.sql_store.erasure.unfinished())


def _plan(repository: Repository, request: ErasureRequest, shown: Plan | None) -> Plan:
    name = tidy(request.name, 2 * LONGEST_NAME)
    files = [_texts_in_file(file) for file in request.files]
    store = repository.locator.sql_store if request.reaches_store else None
    stored = texts_in_store(store) if store else []
    people = People([*files, *stored])
    asked = [
        _stored(store, stored, target)
        for target in request.targets
        if store and not request.is_file(target)
    ]
    if shown is None:
        in_files = any(next(check_erasures(record.events()), None) for record in files)
        exactly = in_files or bool(store and store.has_erasures())
        meant = meant_by(
            name, people, [*files, *asked] if request.targets else None, exactly=exactly
        )
    else:
        keys = {appearance.key for person in shown.people for appearance in person.appearances}
        meant = [
            person
            for person in people
            if any(appearance.key in keys for appearance in person.appearances)
        ]
    asked += days_with_a_namesake(name, meant, asked, stored)
    records = dict.fromkeys(
        [*files, *(with_relatives(asked, stored) if request.targets else stored)]
    )
    by_id = {record.id: record for record in records if record.stored}
    paths: dict[Path, RecordTexts | None] = {}
    if store:
        paths |= {path: by_id[key] for key, path in store.origins().items() if key in by_id}
        paths |= {} if request.targets else dict.fromkeys(store.upkeep.backups_made())
    return plan_for(name, meant, people, Search(records, paths, request.chosen))


def _texts_in_file(file: FileStream) -> RecordTexts:
    if is_archive(file.label):
        raise WrongCall("erase-in-archive").at(source=file.label)
    return RecordTexts.of(file.label, file.read().sound(file.label))


def _stored(store: Store, stored: Sequence[RecordTexts], name: str) -> RecordTexts:
    if found := next((record for record in stored if record.label == name), None):
        return found
    refusal = Missing("not-in-store", name=check_store_name(name), store=store.label)
    raise refusal.hint("quote-the-name")


def _erase_from_store(planned: Plan, eraser: Eraser) -> dict[str, str]:
    items = [item for item in planned.items if item.record is None or item.record.stored]
    eraser.erase({item.digest for item in items if item.digest})
    renamed = {}
    for item in items:
        if item.kind == STORE_NAME:
            renamed[item.text] = eraser.rename(item.text)
        elif item.kind == PATH:
            eraser.forget_path(Path(item.text))
    return renamed


def _files_with(
    planned: Plan, store: Store | None, request: ErasureRequest
) -> tuple[list[Path], list[Path]]:
    """The backups whose paths will be forgotten, and the other files that keep the name."""
    records = {item.record for item in planned.items if item.record and item.digest}
    origins = (
        store.origins([record.id for record in records if record.stored]).values() if store else ()
    )
    torn = (FileStream(Path(record.label)).torn_lines for record in records if not record.stored)
    erased = {file.path.resolve() for file in request.files}
    backups = [
        Path(item.text) for item in planned.items if item.kind == PATH and item.record is None
    ]
    return backups, sorted(path for path in {*origins, *torn} - erased if path.exists())
