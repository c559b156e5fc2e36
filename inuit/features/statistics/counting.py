"""The statistics of many games, by player and by table."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from inuit.analysis.statistics.fairness import Fairness, judge
from inuit.analysis.statistics.tallies import Tally, tally_of
from inuit.app.days import stored_days
from inuit.app.repository import Repository
from inuit.base.refusal import Notice, notice
from inuit.base.text import normalise_name
from inuit.features.seasons.season import Season
from inuit.features.statistics.collecting import CollectedGame, GameCollection
from inuit.game.game import Game
from inuit.rules.ruleset import Ruleset, Symbols
from inuit.rules.rulesets.writer import changed_rules


class PlayerName(NamedTuple):
    """What a player is called. The label tells her from her namesakes."""

    name: str
    label: str


class TableName(NamedTuple):
    """A tournament's table through all rounds, or with no number the table of a single game."""

    source: str
    number: int | None = None


class Statistics(NamedTuple):
    """What some games show. The verdict has players and tables in the same order."""

    games: int
    everyone: Tally
    tables: Sequence[tuple[TableName, Tally]]
    players: Sequence[tuple[PlayerName, Tally]]
    verdict: Fairness
    symbols: Symbols
    """The pictures of the first game's box."""
    notices: Sequence[Notice]
    refused: Sequence[Notice]
    """Why some records were left out."""


def statistics_of(
    repository: Repository, collection: GameCollection, games: Iterable[CollectedGame] | None = None
) -> Statistics:
    """The statistics of a collection. `games` may wrap it, such as in a progress bar."""
    everyone, shared, people = Tally(), _SharedTurns(), _Players(repository, collection)
    tables: dict[TableName, Tally] = {}
    players: dict[Hashable, tuple[PlayerName, Tally]] = {}
    rulesets: list[Ruleset] = []
    count = 0
    for found in collection if games is None else games:
        game, place, count = found.game, found.place, count + 1
        tally = tally_of(game, shared.counted_already(game))
        everyone.add(tally.table)
        table = TableName(place.day.name, place.table.number) if place else TableName(found.source)
        tables.setdefault(table, Tally()).add(tally.table)
        for (key, name), own in zip(people.in_game(found), tally.seats, strict=True):
            players.setdefault(key, (name, Tally()))[1].add(own)
        if len(rulesets) < 2 and all(changed_rules(ruleset, game.rules) for ruleset in rulesets):
            rulesets.append(game.rules)
    # Entrants come by their numbers, and after them all others as they were met.
    named = [
        players[key]
        for key in sorted(players, key=lambda key: key if isinstance(key, int) else math.inf)
    ]
    verdict = judge(everyone, list(tables.values()), [tally for _, tally in named])
    notices = [*collection.notices(), *people.notices()]
    if len(rulesets) > 1:
        notices.append(notice("games-differ", keys=changed_rules(*rulesets)))
    symbols = rulesets[0].symbols if rulesets else Symbols()
    return Statistics(
        count, everyone, list(tables.items()), named, verdict, symbols, notices, collection.refused
    )


class _SharedTurns:
    """Finds the turns that forks share, to count them once. Related games must come together."""

    def __init__(self) -> None:
        self._family, self._turns = "", set[Hashable]()

    def counted_already(self, game: Game) -> set[int]:
        """The numbers of the turns that an earlier game had too.

        A fork that keeps its parent's dice also repeats rolls after the turn at which it forked.
        """
        if (family := game.events[0]["hash"]) != self._family:
            self._family, self._turns = family, set()
        forks, dealing = game.history.forks, game.history.dealing
        repeats = forks and dealing and (dealing.same_as or dealing.since < forks[-1].seq)
        counted, own = set(), set[Hashable]()
        for stage in game.turns:
            entry = stage.entry
            line = (game.events[entry.ref[0] - 1]["hash"], entry.ref)
            roll = (stage.turn, entry.roll)
            if line in self._turns or (repeats and entry.dealt and roll in self._turns):
                counted.add(stage.turn)
            own.update((line, roll))
        self._turns |= own
        return counted


class _Players:
    """Tells players apart. An entrant is one player on all her days, and others go by name."""

    def __init__(self, repository: Repository, collection: GameCollection) -> None:
        days = {day.name: day.tournament for day in collection.days.values()}
        self._season = Season(days, stored_days(repository) if days else ())
        self._bearers: dict[str, set[int]] = {}
        for number, child in self._season.children.items():
            for name in self._season.names_of(child):
                self._bearers.setdefault(normalise_name(name), set()).add(number)

    def in_game(self, found: CollectedGame) -> Iterator[tuple[Hashable, PlayerName]]:
        """For each seat, a key that identifies its player across games, and her name."""
        texts = found.game.history.setup.personal
        for seat, name in enumerate(found.game.names):
            if number := self._number(found, seat):
                child = self._season.children[number].details
                yield number, PlayerName(child.name, self._season.labels[number])
            elif texts.get(f"name.{seat}"):
                yield normalise_name(name), PlayerName(name, name)
            else:  # Erased players of unrelated games count apart, even in the same seat.
                yield (
                    (found.game.events[0]["hash"], seat),
                    PlayerName(name, f"{name} ({found.source})"),
                )

    def notices(self) -> Iterator[Notice]:
        """Who may be counted as two players."""
        return self._season.unsettled()

    def _number(self, found: CollectedGame, seat: int) -> int | None:
        if found.place and seat in found.entrants:
            at = self._season.names.index(found.place.day.name)
            return self._season.numbers[at].get(found.entrants[seat])
        bearers = self._bearers.get(normalise_name(found.game.names[seat]), set())
        return min(bearers) if len(bearers) == 1 else None
