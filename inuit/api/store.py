"""`inuit.Store`. What only one method needs is imported there, so that a script starts sooner."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Self

from inuit.api.calls import as_target, explained, log, new_repository
from inuit.api.changes import Change
from inuit.api.games import Game, game_of
from inuit.app.loading import load_game
from inuit.app.locator import records_in
from inuit.base.refusal import WrongCall, notice
from inuit.base.text import tidy
from inuit.features.auditing import auditing
from inuit.features.following import following
from inuit.features.listing import listing
from inuit.features.listing.listing import (
    ListedGameView,
    ListedTournamentView,
    listed_game_view,
    listed_tournament_view,
)
from inuit.features.privacy import erasing
from inuit.features.privacy.requests import ErasureRequest
from inuit.features.privacy.views import ErasureView, erasure_view
from inuit.features.tournaments.days import days_to_rank
from inuit.views.typed import AuditView, audit_view

if TYPE_CHECKING:
    from inuit.api.tournaments import Tournament
    from inuit.features.seasons.views import SeasonView
    from inuit.features.statistics.views import StatisticsView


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
        return game_of(load_game(self._repository, game), game)

    @explained()
    def audit(
        self, game: str | Path, *, head: str | None = None, strict: bool = False
    ) -> AuditView:
        """The audit of any game, tournament or archive, also of one too damaged to load."""
        return audit_view(auditing.audit(self._repository, game, head), strict=strict)

    def follow(self, after: str | None = None, *, wait: bool = False) -> Iterator[Change]:
        """Each change after that cursor, or from the beginning, until there is none.

        With `wait`, it then waits for more.
        """
        with explained():
            for entry in following.follow(self._repository, after, wait=wait):
                yield Change._made(_entry=entry, _repository=self._repository)

    @explained()
    def stats(self, *games: str | Path, forks: bool = False) -> StatisticsView:
        """Rolls and catches in some games, folders and tournaments, or else in the whole store."""
        from inuit.features.statistics.collecting import GameCollection
        from inuit.features.statistics.counting import statistics_of
        from inuit.features.statistics.views import statistics_view

        targets = [str(as_target(game)) for game in games]
        found = GameCollection(self._repository, targets, whole_store=not games, forks=forks)
        counted = statistics_of(self._repository, found)
        log([*counted.refused, *counted.notices])
        return statistics_view(counted)

    @explained()
    def season(
        self, day: Tournament | str | Path, *later: Tournament | str | Path, best: int | None = None
    ) -> SeasonView:
        """The standings over some tournaments in their order, or over each child's `best` days."""
        from inuit.api.tournament_commands import day_target
        from inuit.features.seasons.days import season_of
        from inuit.features.seasons.views import season_view

        if best is not None and best < 1:
            raise WrongCall("bad-argument", key="best", problem=notice("too-small", ge=1))
        days = days_to_rank(self._repository, [str(day_target(name)) for name in (day, *later)])
        return season_view(season_of(self._repository, days), days, best, None)

    @explained()
    def erase(
        self, name: str | int, *games: str | Path, also: Collection[str] = (), dry_run: bool = False
    ) -> ErasureView:
        """Erase a person from some records, or from the whole store, for good and without asking.

        `also` has the marks of doubtful texts that shall go too.
        """
        if not isinstance(name, str | int):
            raise TypeError(f"This takes a name or a number, not a {type(name).__name__}.")
        if not tidy(str(name)):
            raise WrongCall("empty-name")
        request = ErasureRequest(str(name), records_in(str(as_target(game)) for game in games))
        marks = [also] if isinstance(also, str) else also
        request, plan = erasing.plan_with(self._repository, request, marks)
        if dry_run:
            return erasure_view(erasing.Erasure(plan, {}), erased=False)
        every = [item.mark for item in plan.items]
        done = erasing.erase_as_shown(self._repository, request, plan, every)
        return erasure_view(done, erased=True)

    def close(self) -> None:
        """Close its connections."""
        self._repository.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
