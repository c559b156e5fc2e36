"""`inuit.Store`."""

from datetime import date
from pathlib import Path
from typing import Self

from inuit.api.calls import explained, new_repository
from inuit.api.games import Game, game_of
from inuit.app.loading import load_game
from inuit.features.auditing import auditing
from inuit.features.listing import listing
from inuit.features.listing.listing import (
    ListedGameView,
    ListedTournamentView,
    listed_game_view,
    listed_tournament_view,
)
from inuit.views.typed import AuditView, audit_view


class Store:
    """A store that stays open for many calls. Close it, or use it in a `with` statement."""

    def __init__(self, db: str | Path | None = None) -> None:
        """`db` is a path or a URL. The default is the store of the command line."""
        self._repository = new_repository(db)

    @explained()
    def games(
        self,
        *,
        player: str | None = None,
        state: str | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        forks: bool = False,
    ) -> list[ListedGameView]:
        """The stored games, newest first, as `inuit games` lists them."""
        first, last = (
            listing.read_day(f"{day:%Y-%m-%d}" if isinstance(day, date) else day)
            for day in (since, until)
        )
        wanted = listing.GameFilter(player, state, first, last, forks)
        return [listed_game_view(row) for row in listing.games(self._repository, wanted)]

    @explained()
    def tournaments(self) -> list[ListedTournamentView]:
        """The stored tournaments, newest first."""
        return [listed_tournament_view(row) for row in listing.tournaments(self._repository)]

    @explained()
    def load(self, game: str | Path) -> Game:
        """The same as `inuit.load`, without opening the store again."""
        return game_of(load_game(self._repository, game))

    @explained()
    def audit(
        self, game: str | Path, *, head: str | None = None, strict: bool = False
    ) -> AuditView:
        """The audit of any game, tournament or archive, also of one too damaged to load."""
        return audit_view(auditing.audit(self._repository, game, head), strict=strict)

    def close(self) -> None:
        """Close its connections."""
        self._repository.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
