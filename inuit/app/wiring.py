"""Puts the application together. Commands, routes and the library all get their repository here."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from inuit.app.locator import RecordLocator
from inuit.app.repository import Change, Repository

if TYPE_CHECKING:
    from inuit.app.results import News


def open_repository(
    locator: RecordLocator, tell: Callable[[News], object] = lambda _news: None
) -> Repository:
    """A repository whose games' results reach their tournaments. `tell` hears what came of that."""
    repository = Repository(locator)

    def pass_on_results(change: Change[Any]) -> None:
        from inuit.app import results  # Whoever only reads a game need not load tournaments.

        if news := results.pass_on(repository, change):
            tell(news)

    repository.subscribers.append(pass_on_results)
    return repository
