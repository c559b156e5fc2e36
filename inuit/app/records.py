"""Auditing a record of either kind, and finding the stored tournaments that hold a game."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from inuit.app.loading import ANY_GAME
from inuit.app.repository import RecordRef, RecordType, Repository
from inuit.game.audit import audit_game
from inuit.game.findings import Report
from inuit.game.game import Game
from inuit.log.chain import ids_in
from inuit.log.reading import Reading
from inuit.tournament import projector
from inuit.tournament.audit import Games, audit_tournament
from inuit.tournament.tournament import Tournament, is_tournament

TournamentRef: TypeAlias = RecordRef[Tournament]

# Many tables write to one tournament at once, and what one says does not depend on the others.
TOURNAMENT = RecordType(
    Tournament, projector.read_tournament, projector.project, projector.evolve, decides_again=True
)


def type_of(reading: Reading) -> RecordType[Any]:
    """The kind of record that was read."""
    return TOURNAMENT if is_tournament(reading.events) else ANY_GAME


def examine(
    reading: Reading, source: str, head: str | None = None, games: Games | None = None
) -> tuple[Report, Game | Tournament | None]:
    """Audit one record, and give it as far as it could be rebuilt."""
    if is_tournament(reading.events):
        return audit_tournament(reading, source, head, games)
    return audit_game(reading, source, head)


def tournaments_of(repository: Repository, game: Game) -> list[TournamentRef]:
    """The stored tournaments that have this game at one of their tables."""
    found = _mentioning(repository, [game.id])
    return [ref for ref in found if game.id in repository.load(ref).games]


def tournaments_behind(repository: Repository, games: Sequence[Game]) -> list[Tournament]:
    """The stored tournaments that these games, or those that they were forked from, belong to."""
    if not repository.locator.has_store:
        return []
    ids = [game_id for game in games for game_id in ids_in(game.events)]
    return [repository.load(ref) for ref in _mentioning(repository, ids)]


def _mentioning(repository: Repository, game_ids: Sequence[str]) -> list[TournamentRef]:
    store = repository.store
    ids = [day_id for game_id in game_ids for day_id in store.mentioning("tournament", game_id)]
    return [repository.cached_ref(TOURNAMENT, version) for version in store.versions(ids).values()]
