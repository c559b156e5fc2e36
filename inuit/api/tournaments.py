"""`inuit.Tournament`."""

from collections.abc import Mapping
from pathlib import Path

from inuit.api.calls import Immutable, explained, opened
from inuit.api.games import Game, game_of
from inuit.api.rulesets import Ruleset
from inuit.features.tournaments.days import look_up
from inuit.features.tournaments.rankings import StandingView, standing_views
from inuit.features.tournaments.status import TournamentStatus
from inuit.features.tournaments.views import EntrantView, RoundView, entrants_view, round_view


class Tournament(Immutable):
    """A tournament with its games, as it stood when it was loaded."""

    _how_to_get_one = "Tournament.load()"
    _status: TournamentStatus

    @classmethod
    def load(cls, name: str | Path, *, db: str | Path | None = None) -> "Tournament":
        """The tournament of that name in the store, or the one in an archive."""
        with opened(db) as repository:
            return cls._made(_status=look_up(repository, name).with_games_loaded())

    @property
    def title(self) -> str | None:
        """The title, if it has one."""
        return self._status.tournament.title

    @property
    def head(self) -> str:
        """The last hash, which stands for the tournament and every game that counts in it."""
        return self._status.tournament.head

    @property
    def rules(self) -> Ruleset:
        """The ruleset of its games."""
        return Ruleset._made(_rules=self._status.tournament.opened.ruleset)

    @property
    def entrants(self) -> tuple[EntrantView, ...]:
        """Everyone who entered, and was not removed."""
        return tuple(entrants_view(self._status.tournament).entrants)

    @property
    def rounds(self) -> tuple[RoundView, ...]:
        """Each round's `tables`, with their players and results."""
        return tuple(
            round_view(self._status, seated.number) for seated in self._status.tournament.rounds
        )

    @property
    def games(self) -> Mapping[tuple[int, int], Game]:
        """The recorded games, by round and table."""
        return {
            (seated.number, table.number): game_of(game)
            for seated, table in self._status.tournament.games.values()
            if (game := self._status.game_at(table))
        }

    @explained()
    def standings(
        self,
        *,
        round: int | None = None,  # noqa: A002 (as in the JSON and on the command line)
        group: str | None = None,
    ) -> list[StandingView]:
        """The standings now or after a round, of everyone or of one age group."""
        self._status.require_no_faults()
        return standing_views(self._status.tournament, round, group)

    def __repr__(self) -> str:
        now = self._status.tournament
        counts = f"entrants={len(now.entrants)} rounds={len(now.rounds)}"
        return f"<Tournament {now.title or now.id!r} {counts}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tournament) and self.head == other.head

    def __hash__(self) -> int:
        return hash(self.head)
