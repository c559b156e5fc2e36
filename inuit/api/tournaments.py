"""`inuit.Tournament`."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Self, Unpack, cast, get_args

from inuit.api.calls import Immutable, explained, log, opened
from inuit.api.games import Game, game_of
from inuit.api.rulesets import Ruleset
from inuit.api.tournament_commands import Settings, TournamentCommands, day_target
from inuit.app.records import TournamentRef
from inuit.app.repository import Repository
from inuit.base.files import LARGEST_TYPED_FILE, read_bytes
from inuit.base.refusal import WrongCall, notice
from inuit.features.rulesets.keeping import finder_in
from inuit.features.tournaments import opening, printouts, running
from inuit.features.tournaments.days import is_day_file, look_up
from inuit.features.tournaments.rankings import StandingView, standing_views
from inuit.features.tournaments.status import TournamentStatus, status_of
from inuit.features.tournaments.views import EntrantView, RoundView, entrants_view, round_view
from inuit.game import game, projector
from inuit.tournament.commands.days import ChangeSettings, NewTournament
from inuit.tournament.rosters.reader import read_rosters, with_names
from inuit.tournament.rosters.roster import Layout, Roster, RosterFile
from inuit.tournament.tournament import dispute_at


class Tournament(Immutable, TournamentCommands):
    """A tournament with its games, as it stood at one moment. A command gives another."""

    _how_to_get_one = "Tournament.create() or Tournament.load()"
    _open_store: Repository | None = None
    """That of the `Store` which it came from, whose cache has most of its games."""
    _lengths: Mapping[str, int]
    """How many events each of its games had at that moment, since they are loaded later."""

    @classmethod
    def create(
        cls,
        name: str,
        *,
        roster: str | Path | Sequence[str | Path] = (),
        columns: str | None = None,
        sheets: Sequence[str] = (),
        skip: int = 0,
        encoding: str | None = None,
        earlier: Tournament | str | Path | None = None,
        title: str | None = None,
        rules: Ruleset | str | Path | None = None,
        seed: int | None = None,
        db: str | Path | None = None,
        **settings: Unpack[Settings],
    ) -> Tournament:
        """Open a tournament in the store, as `inuit tournament new` does.

        `roster` is a file, or a list in which each text is a name and each `Path` a file.
        """
        with opened(db, stores=True) as repository:
            tabs = [sheets] if isinstance(sheets, str) else sheets
            read = _roster(roster, Layout([columns] if columns else (), skip, tabs, encoding))
            before = look_up(repository, day_target(earlier)).tournament if earlier else None
            finder = finder_in(repository, Path())
            if isinstance(rules, str | Path):
                rules = Ruleset._made(_rules=finder.find(str(rules)))
            named = rules._rules if rules else None
            changes = ChangeSettings.model_validate(settings)
            ruleset, wanted = opening.rules_and_settings(before, named, changes, finder)
            new = NewTournament(read.children, ruleset, wanted, title, seed, before)
            log(opening.opening_warnings(opening.create(repository, name, new), read, before))
            return stored_tournament(repository, running.find(repository, name))

    @classmethod
    def load(cls, name: str | Path, *, db: str | Path | None = None) -> Tournament:
        """The tournament of that name in the store, or the one in an archive."""
        with opened(db) as repository:
            status = look_up(repository, name).with_games_loaded()
            log(status.troubles())
            store = None if is_day_file(name) else repository.locator.full_address
            return cls._made(_day=status.tournament, _name=str(name), _db=store, _status=status)

    @property
    def id(self) -> str:
        """What tells it from every other tournament."""
        return self._day.id

    @property
    def title(self) -> str | None:
        """The title, if it has one."""
        return self._day.title

    @property
    def head(self) -> str:
        """The last hash, which stands for the tournament and every game that counts in it."""
        return self._day.head

    @property
    def rules(self) -> Ruleset:
        """The ruleset of its games."""
        return Ruleset._made(_rules=self._day.opened.ruleset)

    @property
    def entrants(self) -> tuple[EntrantView, ...]:
        """Everyone who entered, and was not removed."""
        return tuple(entrants_view(self._day).entrants)

    @property
    def rounds(self) -> tuple[RoundView, ...]:
        """Each round's `tables`, with their players and results."""
        return tuple(round_view(self._status, seated.number) for seated in self._day.rounds)

    @property
    def games(self) -> Mapping[tuple[int, int], Game]:
        """The recorded games, by round and table."""
        return {
            (seated.number, table.number): game_of(game)
            for seated, table in self._day.games.values()
            if (game := self._status.game_at(table))
        }

    @explained()
    def standings(
        self, *, round: int | None = None, group: str | None = None
    ) -> list[StandingView]:
        """The standings now or after a round, of everyone or of one age group."""
        if not self._db:
            self._status.require_no_faults()
        return standing_views(self._day, round, group)

    @explained()
    def print(
        self, kind: printouts.Printout, *, round: int | None = None, group: str | None = None
    ) -> str:
        """A page to print from a browser, as HTML."""
        if kind not in (kinds := get_args(printouts.Printout)):
            raise WrongCall("bad-argument", key="kind", problem=notice("not-among", choices=kinds))
        return printouts.printout(self._status, kind, self._name, round, group)

    @cached_property
    @explained()
    def _status(self) -> TournamentStatus:
        def as_it_was(now: game.Game) -> game.Game:
            events = now.events[: self._lengths.get(now.id)]
            return now if len(events) == len(now.events) else projector.project(events)

        store = self._open_store
        with contextlib.nullcontext(store) if store else opened(self._db) as repository:
            return status_of(repository, self._day, as_it_was).with_games_loaded()

    def _write(self, write: Callable[[Repository, TournamentRef], object]) -> Self:
        if not self._db:
            raise WrongCall("day-not-stored").at(source=self._name)
        with opened(self._db) as repository:
            write(repository, running.find(repository, self.id))
            ref = running.find(repository, self.id)
            now = repository.load(ref)
            log(status_of(repository, now).troubles())
            log(dispute_at(*dispute) for dispute in now.disputes())
            return cast("Self", stored_tournament(repository, ref))

    def __repr__(self) -> str:
        now = self._day
        counts = f"entrants={len(now.entrants)} rounds={len(now.rounds)}"
        return f"<Tournament {now.title or now.id!r} {counts}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tournament) and self.head == other.head

    def __hash__(self) -> int:
        return hash(self.head)


def stored_tournament(
    repository: Repository, ref: TournamentRef, *, stays_open: bool = False
) -> Tournament:
    """Wrap a stored tournament. Its games are loaded only if they are asked for."""
    day = repository.load(ref)
    lengths = {key: now.length for key, now in repository.store.versions(day.games).items()}
    store = repository.locator.full_address
    return Tournament._made(
        _day=day,
        _name=ref.stream.label,
        _db=store,
        _lengths=lengths,
        _open_store=repository if stays_open else None,
    )


def _roster(given: str | Path | Sequence[str | Path], layout: Layout) -> Roster:
    """The children in the files, and then those who are named."""
    items = [Path(given)] if isinstance(given, str | Path) else list(given)
    names = [item for item in items if not isinstance(item, Path)]
    for name in names:
        if not isinstance(name, str) or (Path(name).suffix and os.path.isfile(name)):  # noqa: PTH113 (this never raises)
            raise TypeError(
                f"A roster's list has names as texts, and files as Paths, not {name!r}."
            )
    paths = (item for item in items if isinstance(item, Path))
    files = [RosterFile(str(path), read_bytes(path, LARGEST_TYPED_FILE)) for path in paths]
    return with_names(read_rosters(files, layout), names)
