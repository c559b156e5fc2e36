"""How the commands that take many games collect them."""

from collections.abc import Iterator, Sequence

import click

from inuit.base.language import _
from inuit.cli import printing, shell
from inuit.features.statistics.collecting import CollectedGame, GameCollection


def collect(games: Sequence[str], *, whole_store: bool, forks: bool) -> GameCollection:
    """The games that a user named."""
    if not games and not whole_store:
        raise click.UsageError("Name a game, a folder or a tournament, or give --all.")
    repository = shell.repository()
    if whole_store:
        shell.warn_if_store_is_empty()
    return GameCollection(repository, games, whole_store=whole_store, forks=forks)


def with_progress(collection: GameCollection) -> Iterator[CollectedGame]:
    """Its games, with a progress bar if there are many."""
    return printing.with_progress(collection, len(collection), _("Reading"))
