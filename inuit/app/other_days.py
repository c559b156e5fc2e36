"""Holding a tournament's matches against the other days that are at hand."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from inuit.app.locator import is_archive, is_path
from inuit.app.records import TOURNAMENT
from inuit.app.repository import Repository
from inuit.base.refusal import Refusal
from inuit.features.importing.archive import open_archive
from inuit.game.findings import Finding, Report, fault
from inuit.log.reading import Reading
from inuit.tournament.tournament import Tournament


class OtherDays:
    """The tournaments in the store and among some targets. None is read before it is needed."""

    def __init__(self, repository: Repository, targets: Sequence[str] = ()) -> None:
        self._repository, self._targets = repository, targets

    def checked(self, report: Report) -> Report:
        """The report, with a fault for each match with an entrant whom the other day lacks."""
        faults = list(self._faults(report))
        return replace(report, findings=(*report.findings, *faults)) if faults else report

    def _faults(self, report: Report) -> Iterator[Finding]:
        for day_id, pairs in report.matches.items():
            copies = [(name, day) for name, day in self._in_files if day.id == day_id]
            if copies := [*copies, *self._stored(day_id)]:
                # A day only gains entrants, so the copy with the most is the latest.
                count, name = max((len(day.entrants), name) for name, day in copies)
                for own, theirs in pairs:
                    if own and theirs and theirs > count:
                        yield fault(
                            "no-such-match", number=own, other=theirs, name=name, count=count
                        )

    @cached_property
    def _in_files(self) -> list[tuple[str, Tournament]]:
        days = []
        for target in filter(is_path, self._targets):
            with contextlib.suppress(Refusal):  # It is a game, or its own audit says what is wrong.
                days.append((target, TOURNAMENT.read(self._reading_of(target), target)))
        return days

    def _reading_of(self, target: str) -> Reading:
        if is_archive(target):
            return open_archive(target).tournament
        return self._repository.locator.stream(target).read()

    def _stored(self, day_id: str) -> list[tuple[str, Tournament]]:
        repository = self._repository
        with contextlib.suppress(Refusal):  # A store that is out of reach is not at hand.
            if repository.locator.has_store and (version := repository.store.version(day_id)):
                return [(version.name, repository.load(repository.cached_ref(TOURNAMENT, version)))]
        return []
