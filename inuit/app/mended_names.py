"""The subscriber through which an entrant's mended name reaches the game that she is playing.

What it has not yet taken shows in the game itself, which still has a former name. So it runs after
each mending, and before each read of a tournament. A game that is over keeps its names: its head
may stand on a signed slip, and a correction would spoil that.
"""

import contextlib

from inuit.app.loading import GAME
from inuit.app.repository import Repository
from inuit.base.models import Event
from inuit.base.refusal import Refusal
from inuit.game import corrections, decider
from inuit.game.game import Game
from inuit.log.chain import texts_of
from inuit.log.streams import StreamVersion
from inuit.tournament.events.entrants import EntrantListed
from inuit.tournament.seats import mended_names
from inuit.tournament.state import Table
from inuit.tournament.tournament import Tournament


def catch_up(repository: Repository, tournament: Tournament) -> None:
    """Correct each game under way that calls an entrant by a former name."""
    tables = {
        game: table
        for game, (_, table) in tournament.games.items()
        if not table.record and any(tournament.entrants[it].former_names for it in table.seats)
    }
    for game, version in repository.store.versions(tables).items() if tables else ():
        # If a scribe writes first, or the store cannot be written, the next read tries again.
        with contextlib.suppress(Refusal):
            _rename(repository, version, tournament, tables[game])


def _rename(
    repository: Repository, version: StreamVersion, tournament: Tournament, table: Table
) -> None:
    def decide(game: Game) -> list[Event]:
        if game.position.end or not (mended := mended_names(game, tournament, table)):
            return []
        entrants = {it.entrant for it in mended}
        texts = next(
            texts_of(it)
            for it in reversed(tournament.events)
            if it["type"] == EntrantListed.type and it["data"]["entrant"] in entrants
        )
        edits = corrections.renaming(game, {it.seat: it.name for it in mended})
        return decider.correct(game, edits, texts.get("reason") or "renamed", texts.get("by"))

    repository.execute(repository.cached_ref(GAME, version), decide)
