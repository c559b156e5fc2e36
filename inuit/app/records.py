"""What can be done with a record without knowing first whether it is a game or a tournament."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from inuit.app.loading import ANY_GAME
from inuit.app.repository import RecordRef, RecordType, Repository
from inuit.game.audit import audit_game
from inuit.game.findings import Report
from inuit.game.game import Game
from inuit.log.reading import Reading
from inuit.tournament import projector
from inuit.tournament.audit import audit_tournament
from inuit.tournament.table_audit import Games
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
    versions = repository.store.versions(repository.store.mentioning("tournament", game.id))
    found = (repository.cached_ref(TOURNAMENT, version) for version in versions.values())
    return [ref for ref in found if game.id in repository.load(ref).games]


def tournaments_behind(repository: Repository, games: Sequence[Game]) -> list[Tournament]:
    """The stored tournaments that these games, or those that they were forked from, belong to."""
    if not repository.locator.has_store:
        return []
    store = repository.store
    ids = {
        it for game in games for key in ids_of(game) for it in store.mentioning("tournament", key)
    }
    return [
        repository.load(repository.cached_ref(TOURNAMENT, it))
        for it in store.versions(ids).values()
    ]


def ids_of(game: Game) -> list[str]:
    """The ids of the games that one was forked from, and last its own."""
    return [str(it["data"]["id"]) for it in game.events if "id" in it["data"]]
