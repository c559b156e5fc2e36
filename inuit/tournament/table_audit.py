"""The audit of the games at a tournament's tables."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

from inuit.base.refusal import Refusal
from inuit.game.audit import audit_game
from inuit.game.findings import (
    Finding,
    Report,
    check_head,
    fault,
    faults_among,
    warning,
)
from inuit.game.game import Game
from inuit.log.chain import length_at
from inuit.log.reading import Reading
from inuit.tournament import table_games
from inuit.tournament.events.results import GameLinked
from inuit.tournament.seats import seats_in
from inuit.tournament.state import Round, Table
from inuit.tournament.tournament import Tournament

_TURNS_BEYOND_CHANCE = 8


class TableRecord(NamedTuple):
    """What was read of a table's game, and what to call that."""

    source: str
    reading: Reading


Games: TypeAlias = Callable[[Round, Table], TableRecord | None]
"""Finds the record of a table's game."""


class TableAuditor:
    """Audits the tables' games. Each is read once, and only its report is kept."""

    def __init__(self, tournament: Tournament, games: Games | None) -> None:
        self.reports: list[Report] = []
        self._tournament, self._games = tournament, games
        self._counted: table_games.CountedPlay = {}
        self._plays: dict[int, tuple[int, int]] = {}

    def on_uncounted(self, seated: Round, table: Table) -> Iterator[Finding]:
        """The findings on a table's game that has not been tied to it."""
        findings, _, game = self._look_at(seated, table)
        yield from findings
        if game:
            yield from (objections := self._objections(self._tournament, seated, table, game))
            if game.declared and not objections and not self.reports[-1].faults:
                yield warning("game-not-counted")

    def on_link(
        self, before: Tournament, seated: Round, table: Table, tied: GameLinked
    ) -> Iterator[Finding]:
        """The findings on the game that counts at a table, given the tournament before its tie."""
        findings, reading, latest = self._look_at(seated, table)
        yield from findings
        if reading is None:
            return
        if (length := length_at(reading.events, tied.head)) is None:
            yield fault("game-rewritten")
            return
        report, game = self.reports[-1], latest
        if length < len(reading.events):
            report, game = audit_game(Reading(reading.events[:length], reading.lines[:length]), "")
        # Release 2 counted a game with an impossible result. Its own report has that fault.
        if (
            game is None
            or reading.flaws
            or {it.code for it in report.faults} - {"impossible-result"}
        ):
            yield fault("game-faulty")
            return
        as_it_was = before.table(seated.number, table.number)
        yield from (objections := self._objections(before, seated, as_it_was, game, tied))
        if seats_in(game, before, as_it_was, tied.seats) not in (None, tied.seats):
            # Release 1 followed a corrected order of the players only if it knew every name.
            was_right = game.id == as_it_was.game and game.setup_corrected
            yield fault("seats-changed" if was_right else "seats-differ")
        if not _gives(game, tied):
            yield fault("game-differs", points=tied.points)
        if game.history.forks:
            yield warning("game-is-a-fork", after=game.history.forks[-1].event.turn)
        if faults_among(check_head(reading.events, tied.head)):
            yield warning("game-moved-on")
            if latest and not objections:
                yield from self._objections(self._tournament, seated, table, latest, tied)
        yield from self._same_play(seated, table, game)

    def _same_play(self, seated: Round, table: Table, game: Game) -> Iterator[Finding]:
        """Warn of one game typed in for two tables: its hashes differ, but its turns do not."""
        play = [event for turn in game.turns for event in (turn.entry.roll, *turn.entry.actions)]
        if len(game.turns) >= _TURNS_BEYOND_CHANCE and not game.history.forks:
            place = seated.number, table.number
            other = self._plays.setdefault(hash((frozenset(table.seats), *play)), place)
            if other != place:
                yield warning("same-play", other_round=other[0], other_table=other[1])

    def _look_at(
        self, seated: Round, table: Table
    ) -> tuple[list[Finding], Reading | None, Game | None]:
        if self._games is None:
            return [], None, None
        if (found := self._games(seated, table)) is None:
            return [fault("game-missing")], None, None
        report, game = audit_game(found.reading, found.source)
        self.reports.append(report)
        if game and game.id != table.game:
            return [fault("other-game", path=found.source)], None, None
        slip_head = table.slip and table.slip.head
        differs = slip_head and length_at(found.reading.events, slip_head) is None
        return [warning("slip-head-differs")] if differs else [], found.reading, game

    def _objections(
        self,
        then: Tournament,
        seated: Round,
        table: Table,
        game: Game,
        tied: GameLinked | None = None,
    ) -> list[Finding]:
        stated = tied.seats if tied else None
        found = table_games.objections(then, seated, table, game, self._counted, stated)
        findings = [Finding.of(it) for it in found]
        self._counted |= table_games.play_at(seated, table, game)
        return findings


def _gives(game: Game, tied: GameLinked) -> bool:
    try:
        points = table_games.points_at_the_end(game)
    except Refusal:
        return False
    taken = {it: own for it, own in zip(tied.seats, tied.points, strict=True) if it is not None}
    return (game.id, len(points)) == (tied.game, len(taken)) and all(
        own == points[seat] or (own is None and table_games.never_played(game, seat))
        for seat, own in taken.items()
    )
