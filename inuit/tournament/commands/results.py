"""Commands on the games and results of tables, and keeping a result in step with its game."""

from collections.abc import Callable, Iterable, Sequence

from pydantic import Field, InstanceOf

from inuit.base.models import Count
from inuit.base.refusal import Refusal
from inuit.game.findings import check_head, faults_among, read_head
from inuit.game.game import Game
from inuit.game.projector import project as project_game
from inuit.log.chain import length_at
from inuit.tournament import table_games
from inuit.tournament.commands import Author, TournamentCommand
from inuit.tournament.decider import allow, decide
from inuit.tournament.events import TournamentEvent
from inuit.tournament.events.results import (
    DisputeSettled,
    GameLinked,
    SlipEntered,
    TableCleared,
    TableGameStarted,
)
from inuit.tournament.game_ids import new_game_id
from inuit.tournament.state import Round, Source, Table
from inuit.tournament.tournament import Tournament


class TableCommand(TournamentCommand):
    """A command on one table of a round, by default of the latest."""

    round: int | None = None
    table: int

    def place_in(self, tournament: Tournament) -> tuple[Round, Table]:
        """The round and the table that it means."""
        return tournament.round(self.round), tournament.table(self.round, self.table)


class ResultCommand(TableCommand):
    """A command that gives a table a result."""

    game_head: str | None = Field(default=None, description="The game's head, from the slip.")
    corrects: bool = Field(default=False, description="It replaces a result, and needs a reason.")

    @property
    def needs_reason(self) -> bool:
        return self.corrects

    @property
    def slip_head(self) -> str | None:
        """The head that was typed, in the form in which it is stored."""
        return read_head(self.game_head) if self.game_head else None


class StartGame(TableCommand):
    """Give a table the id of its game, unless it has one. Who is not in the room is left out."""

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        seated, table = self.place_in(tournament)
        if table.game:
            return []
        left_out = tournament.left_out_at(seated, table)
        game = new_game_id(tournament.id, seated.number, table._replace(left_out=left_out))
        return [
            TableGameStarted(round=seated.number, table=self.table, game=game, left_out=left_out)
        ]


class EnterSlip(ResultCommand):
    """Enter a slip's points in seat order, with null for a child who did not play."""

    points: tuple[Count | None, ...] = ()

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        head, (seated, table) = self.slip_head, self.place_in(tournament)
        counting = table.result if table.kind == "slip" and not table.disputed else None
        is_same = counting and counting.points == self.points and head in (None, counting.head)
        if self.corrects and is_same:
            return []
        slip = SlipEntered(
            round=seated.number,
            table=self.table,
            points=self.points,
            head=head,
            corrects=self.corrects,
        )
        return [slip]


class LinkGame(ResultCommand):
    """Make a recorded game a table's result. It must hold the head on its slip, if there is one."""

    game: InstanceOf[Game]
    relatives: Callable[[Tournament], Iterable[Game]] = lambda _tournament: ()
    """Finds the tournament's games that have the same first event as this one, as forks do."""

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        head, game, (seated, table) = self.slip_head, self.game, self.place_in(tournament)
        for fault in faults_among(check_head(game.events, head) if head else ()):
            raise Refusal.of(fault)
        counted: table_games.CountedPlay = {}
        for other in self.relatives(tournament):
            if other.id != game.id and other.id in tournament.games:
                counted |= table_games.play_at(*tournament.games[other.id], other)
        linked = table_games.link(tournament, seated, table, game, counted, corrects=self.corrects)
        if not self.corrects:
            if game.id != table.game:
                _require_everyone(tournament, seated, table, linked)
            return [linked]
        counting = table.record if table.kind == "record" and not table.disputed else None
        if counting and (counting.head, counting.seats) == (linked.head, linked.seats):
            return []
        if table.slip and table.slip.points != linked.points:
            return [linked, DisputeSettled(round=seated.number, table=self.table, counts="record")]
        return [linked]


class Settle(TableCommand):
    """Say whether a table's slip or its record counts, where the two differ. It needs a reason."""

    route = "verdicts"

    counts: Source

    @property
    def needs_reason(self) -> bool:
        return True

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        seated, table = self.place_in(tournament)
        if table.verdict == self.counts:
            return []
        return [DisputeSettled(round=seated.number, table=self.table, counts=self.counts)]


class Clear(TableCommand):
    """Take back a table's result, or set its game aside if it has none. It needs a reason.

    A game that counted is set aside too, or it would count again at once. One that is under way
    stays when only a slip is taken back.
    """

    route = "clearings"

    keep_record: bool = Field(default=False, description="Take back only the slip beside a record.")

    @property
    def needs_reason(self) -> bool:
        return True

    def decide(self, tournament: Tournament) -> Sequence[TournamentEvent]:
        seated, table = self.place_in(tournament)
        if self.keep_record and not (table.slip and table.record):
            raise Refusal("no-slip-beside-record", table=self.table)
        with_game = bool(table.game and (table.record or not table.slip)) and not self.keep_record
        return [TableCleared(round=seated.number, table=self.table, with_game=with_game)]


def follow_game(
    tournament: Tournament, round_number: int, number: int, game: Game
) -> list[TournamentEvent]:
    """The events that update a table's result from its game, or a refusal if that cannot count.

    A game first counts when its result is declared, and then again whenever its play has changed.
    """
    seated, table = tournament.round(round_number), tournament.table(round_number, number)
    if table.record is None:
        command = LinkGame(round=round_number, table=number, game=game)
        return decide(tournament, command, Author()) if game.declared else []
    if table.overruled or table.record.head == game.head:
        return []
    if game.position.end is None:
        raise Refusal("game-reopened")
    length = length_at(game.events, table.record.head)
    if length is None:
        raise Refusal("game-rewritten", round=round_number, table=number)
    linked = table_games.link(tournament, seated, table, game, {}, corrects=True)
    withdrawn = not game.declared and project_game(game.events[:length]).declared
    if withdrawn and linked.points == table.record.points:
        # The points are the same, so only a refusal shows that the result was taken back.
        raise Refusal("result-withdrawn")
    played_on = faults_among(check_head(game.events, table.record.head))
    return allow(tournament, *_author_of_change(game, length).sign(linked)) if played_on else []


def _require_everyone(
    tournament: Tournament, seated: Round, table: Table, linked: GameLinked
) -> None:
    """Refuse a game that lacks a child, unless she is known not to have played at this table."""
    lacking = [
        tournament.labels[number]
        for number, seat in zip(table.seats, linked.seats, strict=True)
        if seat is None
        and seated.table_of(number) is table
        and not tournament.entrants[number].is_gone
    ]
    if lacking:
        raise Refusal("game-lacks-players", table=table.number, items=lacking)


def _author_of_change(game: Game, length: int) -> Author:
    """Who last corrected a game after its first `length` events, and why."""
    since = [correction for correction in game.history.corrections if correction.seq > length]
    # A scribe who mends a turn then takes back the result, which is not why the points change.
    since = [correction for correction in since if correction.reason != "undo"] or since
    return Author(since[-1].by, since[-1].reason) if since else Author(reason="played on")
