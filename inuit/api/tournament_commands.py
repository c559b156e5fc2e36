"""The commands of `inuit.Tournament`. Each is named after that of the command line."""

from __future__ import annotations

from collections.abc import Callable, Sequence, Set
from functools import partial
from pathlib import Path
from typing import Self, TypedDict, Unpack

from inuit.api.calls import as_target, explained, log
from inuit.api.games import Game
from inuit.app.loading import stream_of
from inuit.app.records import TournamentRef
from inuit.app.repository import Repository
from inuit.base.refusal import Conflict, Several
from inuit.features.seasons.days import match_entrant
from inuit.features.tournaments import running
from inuit.features.tournaments.handing_in import HandIn, RefusedSheet
from inuit.tournament import tournament
from inuit.tournament.commands import Author, TournamentCommand, Who
from inuit.tournament.commands.days import ChangeSettings, End
from inuit.tournament.commands.entrants import Amend, CheckIn, Enter, Pin, Remove, SetPresence
from inuit.tournament.commands.results import Clear, EnterSlip, ResultCommand, Settle, StartGame
from inuit.tournament.commands.rounds import Move, Seat, SetClock, Swap, Unseat
from inuit.tournament.state import Source, TieBreak


class Signed(TypedDict, total=False):
    """Who makes a change, and why."""

    by: str | None
    reason: str | None


class Settings(TypedDict, total=False):
    """The tie-breaks in their order, and what the seating keeps apart."""

    tie_breaks: Sequence[TieBreak]
    classes_apart: bool
    groups_separate: bool


class Details(TypedDict, total=False):
    """What can be mended of an entrant."""

    name: str
    school_class: str
    group: str
    short_name: str
    same_child: bool


class TournamentCommands:
    """Each acts on the tournament as the store has it now, and returns it as it is afterwards."""

    _day: tournament.Tournament
    _name: str
    _db: str | Path | None
    """Its store, or None if it comes from a file."""

    def _write(self, write: Callable[[Repository, TournamentRef], object]) -> Self:
        raise NotImplementedError

    def _run(self, command: TournamentCommand, signed: Signed) -> Self:
        return self._write(partial(running.execute, command=command, author=Author(**signed)))

    @explained()
    def settings(
        self, *, by: str | None = None, reason: str | None = None, **changes: Unpack[Settings]
    ) -> Self:
        """Change the tie-breaks, or what the seating keeps apart."""
        return self._run(ChangeSettings.model_validate(changes), Signed(by=by, reason=reason))

    @explained()
    def enter(
        self,
        name: str,
        *,
        school_class: str | None = None,
        group: str | None = None,
        **signed: Unpack[Signed],
    ) -> Self:
        """Add a late entrant."""
        return self._run(Enter(name=name, school_class=school_class, group=group), signed)

    @explained()
    def amend(
        self, child: Who, *, reason: str, by: str | None = None, **details: Unpack[Details]
    ) -> Self:
        """Mend an entrant's name, class or group."""
        return self._run(Amend(entrant=child, **details), Signed(by=by, reason=reason))

    @explained()
    def remove(self, child: Who, **signed: Unpack[Signed]) -> Self:
        """Take a child off the list who is on it by mistake, and has never played."""
        return self._run(Remove(entrant=child), signed)

    @explained()
    def match(
        self,
        child: Who,
        other_day: TournamentCommands | str,
        other_child: Who | None,
        *,
        erase: bool = False,
        **signed: Unpack[Signed],
    ) -> Self:
        """Say which entrant of another stored day is the same child; with None, that none is."""

        def write(repository: Repository, ref: TournamentRef) -> None:
            others = [(running.find(repository, str(day_target(other_day))), other_child)]
            match_entrant(repository, ref, child, others, Author(**signed), may_erase=erase)

        return self._write(write)

    @explained()
    def check_in(
        self, child: Who, *more: Who, others_absent: bool = False, **signed: Unpack[Signed]
    ) -> Self:
        """Say who is here."""
        return self._run(CheckIn(entrants=(child, *more), others_absent=others_absent), signed)

    @explained()
    def sit_out(self, *children: Who, **signed: Unpack[Signed]) -> Self:
        """Leave children out of the next seating only."""
        return self._run(SetPresence(entrants=children, presence="sitting-out"), signed)

    @explained()
    def withdraw(self, *children: Who, **signed: Unpack[Signed]) -> Self:
        """Seat children no more. They keep their points."""
        return self._run(SetPresence(entrants=children, presence="withdrawn"), signed)

    @explained()
    def return_(self, *children: Who, **signed: Unpack[Signed]) -> Self:
        """Seat children again who were absent or had withdrawn."""
        return self._run(SetPresence(entrants=children, presence="present"), signed)

    @explained()
    def pin(self, child: Who, *, table: int | None = None, **signed: Unpack[Signed]) -> Self:
        """Keep a child at one table from the next seating on; with no table, no longer."""
        return self._run(Pin(entrant=child, table=table), signed)

    @explained()
    def seat(self, *, again: bool = False, final: bool = False, **signed: Unpack[Signed]) -> Self:
        """Seat the next round or the final, or the latest round `again`."""
        return self._run(Seat(again=again, final=final), signed)

    @explained()
    def unseat(self, **signed: Unpack[Signed]) -> Self:
        """Take back the latest round or the final, as long as nobody has begun it."""
        return self._run(Unseat(), signed)

    @explained()
    def move(self, child: Who, *, table: int, **signed: Unpack[Signed]) -> Self:
        """Seat a child at a table of the latest round."""
        return self._run(Move(entrant=child, table=table), signed)

    @explained()
    def swap(self, one: Who, other: Who, **signed: Unpack[Signed]) -> Self:
        """Let two children change seats in the latest round."""
        return self._run(Swap(one=one, other=other), signed)

    @explained()
    def clock(self, minutes: int, **signed: Unpack[Signed]) -> Self:
        """Give the latest round so many minutes from now on. 0 takes the clock away."""
        return self._run(SetClock(minutes=minutes), signed)

    @explained()
    def start(self, *, table: int, round: int | None = None) -> Self:
        """Start a table's game, which `games` then has."""
        return self._write(partial(running.start_game, command=StartGame(round=round, table=table)))

    @explained()
    def result(
        self,
        *,
        table: int,
        points: Sequence[int | None] | None = None,
        game: Game | str | Path | None = None,
        round: int | None = None,
        head: str | None = None,
        **signed: Unpack[Signed],
    ) -> Self:
        """Enter a slip's `points` in seat order, with None for who did not play; or a `game`."""
        _require_one(points=points, game=game)
        return self._enter(
            ResultCommand(round=round, table=table, game_head=head), points, game, signed
        )

    @explained()
    def correct(
        self,
        *,
        table: int,
        points: Sequence[int | None] | None = None,
        game: Game | str | Path | None = None,
        counts: Source | None = None,
        clear: bool = False,
        round: int | None = None,
        head: str | None = None,
        **signed: Unpack[Signed],
    ) -> Self:
        """Replace a table's result, say which of two `counts`, or `clear` it, with a `reason`."""
        keeps_record = clear and counts == "record"
        _require_one(
            points=points, game=game, counts=counts, clear=(clear and not keeps_record) or None
        )
        if head and (clear or counts):
            raise TypeError("head goes with points or game.")
        if clear:
            return self._run(Clear(round=round, table=table, keep_record=keeps_record), signed)
        if counts:
            return self._run(Settle(round=round, table=table, counts=counts), signed)
        result = ResultCommand(round=round, table=table, game_head=head, corrects=True)
        return self._enter(result, points, game, signed)

    @explained()
    def sheets(self, *paths: str | Path, by: str | None = None) -> Self:
        """Hand in typed score sheets, or folders of them. Those that are refused stop no other."""

        def write(repository: Repository, ref: TournamentRef) -> None:
            made = _hand_in(repository, ref, Signed(by=by)).folders([Path(path) for path in paths])
            if refused := [
                one.at(source=sheet.source)
                for sheet in made
                if isinstance(sheet, RefusedSheet)
                for one in sheet.refusal.refusals
            ]:
                raise Several(refused, "sheets-refused")

        return self._write(write)

    @explained()
    def end(self, **signed: Unpack[Signed]) -> Self:
        """End the day without a final."""
        return self._run(End(), signed)

    def _enter(
        self, result: ResultCommand, points: object, game: Game | str | Path | None, signed: Signed
    ) -> Self:
        if isinstance(points, Set):
            raise TypeError("Points go in seat order, and a set has none.")

        def write(repository: Repository, ref: TournamentRef) -> None:
            if game is None:
                slip = EnterSlip.model_validate({**vars(result), "points": points})
                self._require_same_seats(slip, repository.load(ref))
                running.execute(repository, ref, slip, Author(**signed))
                return
            stream = (
                stream_of(game._game, game._source)
                if isinstance(game, Game)
                else repository.locator.stream(game)
            )
            _hand_in(repository, ref, signed).game(stream, result)

        return self._write(write)

    def _require_same_seats(self, slip: EnterSlip, now: tournament.Tournament) -> None:
        """Points go by seat, so they must not reach other children than their caller has seen."""
        seated, table = slip.place_in(now)
        if len(self._day.rounds) < (slip.round or 1):
            return  # The caller has seen no seats of that round.
        seen = self._day.round(slip.round)
        seats = {other.number: other.seats for other in seen.tables}
        if seen.number != seated.number or seats.get(table.number) != table.seats:
            raise Conflict("seated-anew", table=table.number)


def day_target(day: TournamentCommands | str | Path) -> str | Path:
    """What to look a tournament up by. A stored one goes by its id, which no other has."""
    if isinstance(day, TournamentCommands):
        return day._day.id if day._db else Path(day._name)
    return as_target(day)


def _hand_in(repository: Repository, ref: TournamentRef, signed: Signed) -> HandIn:
    return HandIn(repository, ref.stream.label, Author(**signed), lambda *notices: log(notices))


def _require_one(**ways: object) -> None:
    if sum(given is not None for given in ways.values()) != 1:
        raise TypeError(f"Give one of these: {', '.join(ways)}.")
