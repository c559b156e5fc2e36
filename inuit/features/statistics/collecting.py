"""Many games at once, from files, folders, archives and the store. One is in memory at a time.

Each record is read twice. The first reading notes only its id and length, so that the second can
hand out each game once, and a fork after its parent.
"""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from inuit.app.loading import GAME
from inuit.app.locator import is_archive, records_in
from inuit.app.repository import Repository
from inuit.base.budget import checkpoint
from inuit.base.refusal import Missing, Notice, Refusal, Unavailable, notice
from inuit.features.tournaments.days import Day, open_day
from inuit.game.game import Game
from inuit.log.chain import Sealed, count_texts, ids_in
from inuit.log.file import FileStream, PipedStream
from inuit.log.reading import Reading
from inuit.log.streams import Stream
from inuit.tournament.seats import entrants_in
from inuit.tournament.state import Round, Table
from inuit.tournament.tournament import is_tournament


class TablePlace(NamedTuple):
    """Where in a tournament a game was played."""

    day: Day
    round: Round
    table: Table


class CollectedGame(NamedTuple):
    """A game, with its round and table if its tournament was collected too."""

    source: str
    game: Game
    place: TablePlace | None
    entrants: Mapping[int, int]
    """The entrant in each seat."""


class _Copy(NamedTuple):
    """What the first reading notes of a record, to choose among copies and to order the games."""

    family: int
    """Games that begin with the same event have the same number."""
    forks: int
    events: int
    texts: int
    source: str
    is_stored: bool


class GameCollection:
    """Each game once, however many copies of it were named, and each fork after its parent.

    A name that is not there is refused. A record that cannot be used is left out, and `refused`
    says why.
    """

    def __init__(
        self,
        repository: Repository,
        targets: Sequence[str] = (),
        stored: Sequence[str] = (),
        *,
        whole_store: bool = False,
        forks: bool = False,
    ) -> None:
        """`targets` are as a user types them. The `stored` names are never taken for paths.

        Without `forks`, a fork counts only if it is named itself, or is a table's game.
        """
        self._repository = repository
        self.days: dict[str, Day] = {}
        self._refused: dict[object, Notice] = {}
        self._copies: dict[str, _Copy] = {}
        self._doubles: list[str] = []
        self._families: dict[int, int] = {}
        self._readers: dict[str, Callable[[], Reading]] = {}
        """How to read a piped game or a table's game again, since the locator cannot find those."""
        locator = repository.locator
        for target in targets:
            for record in self._records_in(target):
                self._attempt(partial(self._take, record, locator.stream))
        for name in itertools.chain(stored, repository.store.names() if whole_store else ()):
            self._attempt(partial(self._take, name, locator.stored))
        self._places = {
            game_id: TablePlace(day, *place)
            for day in self.days.values()
            for game_id, place in day.tournament.games.items()
        }
        named = {*targets, *stored}
        self._forks_left_out = [
            self._copies.pop(game_id).source
            for game_id, copy in list(self._copies.items())
            if copy.forks > 1 and not (forks or copy.source in named or game_id in self._places)
        ]

    def __len__(self) -> int:
        return len(self._copies)

    def __iter__(self) -> Iterator[CollectedGame]:
        for copy in sorted(self._copies.values(), key=lambda copy: (copy.family, copy.forks)):
            checkpoint()
            try:
                game = GAME.read(self._read(copy), copy.source)
            except Unavailable:
                raise
            except Refusal as refusal:
                self._leave_out(refusal)
                continue
            place = self._places.get(game.id)
            entrants = entrants_in(game, place.day.tournament, place.table) if place else {}
            yield CollectedGame(copy.source, game, place, entrants)

    @property
    def sources(self) -> Iterator[str]:
        """Where its games and tournaments are."""
        yield from (day.name for day in self.days.values())
        yield from (copy.source for copy in self._copies.values())

    @property
    def refused(self) -> list[Notice]:
        """Why some records were left out. All are known once the games have been gone through."""
        return list(self._refused.values())

    def notices(self) -> Iterator[Notice]:
        """What is not counted, though no record was refused: forks, copies, slips, lost games."""
        if self._forks_left_out:
            yield notice("forks-left-out", keys=self._forks_left_out)
        if self._doubles:
            yield notice("copies-left-out", keys=self._doubles)
        for day in self.days.values():
            tables = [table for seated in day.tournament.rounds for table in seated.tables]
            if count := sum(bool(table.slip and not table.game) for table in tables):
                yield notice("slips-have-no-rolls", count=count).at(source=day.name)
            lost = [game_id for game_id in day.tournament.games if game_id not in self._copies]
            if lost:
                yield notice("games-not-at-hand", count=len(lost)).at(source=day.name)

    def _records_in(self, target: str) -> list[str]:
        """The records that a target stands for.

        A folder with no records, as after `publish cup -o cup`, means the stored one of its name.
        """
        try:
            return records_in([target])
        except Missing:
            if self._repository.locator.means_a_folder(target):
                raise
            return [target]

    def _leave_out(self, refusal: Refusal) -> None:
        """Note why a record is left out: once, even if it was named beside its tournament."""
        self._refused[refusal.place.source or refusal] = refusal.notice.hint("game-left-out")

    def _attempt(self, take: Callable[[], None]) -> None:
        checkpoint()
        try:
            take()
        except (Missing, Unavailable):
            raise
        except Refusal as refusal:
            self._leave_out(refusal)

    def _take(self, target: str, find: Callable[[str], Stream]) -> None:
        stream = find(target)
        if is_archive(target) or is_tournament((reading := stream.read()).events):
            self._take_day(open_day(self._repository, stream))
            return
        if isinstance(stream, PipedStream):
            self._readers[target] = stream.read
        self._take_game(target, reading, is_stored=not isinstance(stream, FileStream))

    def _take_day(self, day: Day) -> None:
        known = self.days.get(day.tournament.id)
        if known is None or _fullness(known.tournament.events) < _fullness(day.tournament.events):
            self.days[day.tournament.id] = day
        for seated, table in day.tournament.games.values():
            self._attempt(partial(self._take_table, day, seated, table))

    def _take_table(self, day: Day, seated: Round, table: Table) -> None:
        if found := day.games(seated, table):
            self._readers[found.source] = lambda: day.record_at(seated, table).reading
            self._take_game(found.source, found.reading, is_stored=False)

    def _take_game(self, source: str, reading: Reading, *, is_stored: bool) -> None:
        ids = ids_in(reading.events)
        if reading.flaws or not ids:
            GAME.read(reading, source)  # This refuses it, and says why.
        first = int(reading.events[0]["hash"][:15], 16)
        family = self._families.setdefault(first, len(self._families))
        copy = _Copy(family, len(ids), *_fullness(reading.events), source, is_stored)
        known = self._copies.setdefault(ids[-1], copy)
        if known.source != source:
            longer, shorter = sorted((known, copy), key=lambda copy: (-copy.events, -copy.texts))
            self._copies[ids[-1]] = longer
            self._doubles.append(shorter.source)

    def _read(self, copy: _Copy) -> Reading:
        if reader := self._readers.get(copy.source):
            return reader()
        locator = self._repository.locator
        return (locator.stored if copy.is_stored else locator.stream)(copy.source).read()


def _fullness(events: Sequence[Sealed]) -> tuple[int, int]:
    """A key for choosing between copies: more events win, and then more unerased texts."""
    return len(events), count_texts(events)
