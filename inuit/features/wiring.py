"""Puts the application together. Commands, routes and the library all get their repository here."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from inuit.app.locator import RecordLocator, is_stored
from inuit.app.repository import Change, Repository
from inuit.game.game import Game

if TYPE_CHECKING:
    from inuit.features.tournaments.subscribers import ResultsUpdate

_LINKS = ("entrants_matched", "table_game_started", "game_tied")


def open_repository(
    locator: RecordLocator, tell: Callable[[ResultsUpdate], object] = lambda _update: None
) -> Repository:
    """A repository whose games' results reach their tournaments. `tell` is given each update."""
    repository = Repository(locator)
    repository.subscribers.append(partial(pass_on_results, repository, tell))
    repository.subscribers.append(partial(pass_on_names, repository))
    repository.subscribers.append(partial(pass_on_erasures, repository, tell))
    return repository


def pass_on_results(
    repository: Repository, tell: Callable[[ResultsUpdate], object], change: Change[Any]
) -> None:
    """Give the change of a game that is or was over to the subscriber for results."""
    before, after = change.before, change.after
    if isinstance(before, Game) and (before.position.end or after.position.end):
        # Until then, tournaments need not be loaded.
        from inuit.features.tournaments import subscribers

        if update := subscribers.after_write(repository, change):
            tell(update)


def pass_on_names(repository: Repository, change: Change[Any]) -> None:
    """Give a tournament whose entrants have changed to the subscriber for names."""
    # The type is spelt out, so that a game's write loads no tournament code.
    if change.before and change.after.events[-1]["type"] == "entrant_listed":
        from inuit.features.tournaments import subscribers

        if is_stored(change.stream):
            subscribers.pass_on_names(repository, change.after)


def pass_on_erasures(
    repository: Repository, tell: Callable[[ResultsUpdate], object], change: Change[Any]
) -> None:
    """Give a stored tournament with new matches or games to the subscriber for erasures."""
    if isinstance(change.after, Game) or not is_stored(change.stream):
        return
    new = change.after.events[len(change.after.events) - change.added :]
    if any(event["type"] in _LINKS for event in new) and repository.store.has_erasures():
        from inuit.features.tournaments import subscribers

        if update := subscribers.after_link(repository, change):
            tell(update)
