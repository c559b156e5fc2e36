"""Puts the application together. Commands, routes and the library all get their repository here."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from inuit.app.locator import RecordLocator
from inuit.app.repository import Change, Repository

if TYPE_CHECKING:
    from inuit.app.results import ResultsUpdate


def open_repository(
    locator: RecordLocator, tell: Callable[[ResultsUpdate], object] = lambda _update: None
) -> Repository:
    """A repository whose games' results reach their tournaments. `tell` hears what came of that."""
    repository = Repository(locator)

    def pass_on_results(change: Change[Any]) -> None:
        from inuit.app import results  # Whoever only reads a game need not load tournaments.

        if update := results.after_write(repository, change):
            tell(update)

    repository.subscribers.append(pass_on_results)
    return repository
