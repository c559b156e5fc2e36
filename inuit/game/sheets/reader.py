"""Decides what the lines of a sheet add to a game."""

import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from inuit.game.events import NoteAdded, RulingMade
from inuit.game.faults import may_follow_a_missed_turn
from inuit.game.game import Game, names_in
from inuit.game.sheets.header import Header, read_start
from inuit.game.sheets.statements import HEADER, Statement, statements_in
from inuit.game.sheets.table import read_table_line
from inuit.game.sheets.turns import TurnLine, read_turn
from inuit.game.sheets.writer import entry_lines, write_turn
from inuit.log.chain import MOST_EVENTS
from inuit.models import Event
from inuit.refusal import Illegal, Impossible, Refusal, Several, Unreadable
from inuit.rules import engine
from inuit.rules.events import FigurePlaced, TurnEnded, TurnMissed

_MOST_ERRORS = 50


class SheetReader:
    """Takes statements one at a time. One that is refused changes nothing."""

    def __init__(self, game: Game | None = None, folder: Path | None = None) -> None:
        self.game = game
        self.header = Header(folder)

    def take(self, statement: Statement) -> None:
        """Add what the statement says, if it is readable and legal."""
        with self._placed(statement):
            if self.game is None and statement.key in HEADER and statement.key != "start":
                self.header.take(statement)
            elif (
                self.game is None
                and (key := re.match(r"(\w+):", statement.text))
                and not self.header.names
            ):
                raise Unreadable("unknown-keyword", key=key[1], choices=HEADER)
            else:
                self.game = with_statement(self.game or Game.begin(self.header.setup()), statement)

    def check(self, statement: Statement) -> None:
        """Only see whether a statement is readable, as after an error nothing can be judged."""
        if statement.key in HEADER and statement.key != "start":
            if self.game is None:
                self.take(statement)
        elif self.game or self.header.names:
            setup = self.game.history.setup if self.game else self.header.setup()
            try:
                if statement.key == "start":
                    read_start(statement.text, setup.seats)
                elif statement.key == "turn":
                    read_turn(statement.text, names_in(setup), setup.ruleset)
                else:
                    read_table_line(statement, names_in(setup), setup.ruleset.board)
            except Refusal as refusal:
                raise refusal.at(line=statement.line) from None

    def finish(self) -> Game:
        """The game so far. With players but no start, it is one that has yet to start."""
        return self.game or Game.begin(self.header.setup())

    @contextlib.contextmanager
    def _placed(self, statement: Statement) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            game = self.game
            if statement.key == "turn" and game and game.position.started:
                refusal.at(turn=game.position.turn + 1, player=game.names[game.position.seat])
            raise refusal if refusal.place.source else refusal.at(line=statement.line) from None


def read_sheet(
    text: str, game: Game | None = None, *, source: str | None = None, folder: Path | None = None
) -> Game:
    """The game after a whole sheet; or a refusal of each unreadable line and the first illegal one.

    A sheet that goes on with `game` has only the new lines, or else repeats all the old ones.
    """
    # A turn has at least two events, so a sheet that is far too long is known without playing it.
    lines = list(itertools.islice(statements_in(text.split("\n")), MOST_EVENTS // 2 + 1))
    if len(lines) > MOST_EVENTS // 2:
        raise Unreadable("too-many-events", most=MOST_EVENTS).at(source=source)
    if game is None or not any(line.key == "players" for line in lines):
        return _read_all(SheetReader(game, folder), lines, source)
    whole = _read_all(SheetReader(None, folder), lines, source)
    known = _lines_in_common(game, whole, source)
    return _read_all(SheetReader(game), [it for it in lines if _is_entry(it)][known:], source)


def with_statement(game: Game, statement: Statement) -> Game:
    """The game after one more line."""
    if game.history.dealing:
        raise Refusal("program-rolls")
    position = game.position
    if statement.key == "start" and not position.started:
        return game.then(*_rest_of_start(game, statement))
    if statement.key in HEADER:
        raise Unreadable("header-too-late", key=statement.key)
    if not position.started:
        raise Unreadable("not-started")
    if statement.key != "turn":
        return game.then(*read_table_line(statement, game.names, position.board))
    line = read_turn(statement.text, game.names, game.rules, position.roll)
    try:
        return game.then(
            *(_rest_of_turn(game, line) if position.in_turn else line.events(position))
        )
    except Illegal as refusal:
        raise _with_ways_out(refusal, game, line) from None


def _read_all(reader: SheetReader, lines: Sequence[Statement], source: str | None) -> Game:
    errors: list[Refusal] = []
    for line in lines:
        try:
            (reader.check if errors else reader.take)(line)
        except Refusal as refusal:
            errors.append(refusal.at(source=source))
        if len(errors) >= _MOST_ERRORS:
            break
    if errors:
        raise Several(errors)
    try:
        return reader.finish()
    except Refusal as refusal:
        raise refusal.at(source=source) from None


def _is_entry(statement: Statement) -> bool:
    return statement.key == "start" or statement.key not in HEADER


def _lines_in_common(game: Game, whole: Game, source: str | None) -> int:
    """How many entries of the sheet the game has already. All that it has must be among them."""
    if (game.names, game.rules) != (whole.names, whole.rules):
        raise Refusal("another-game").at(source=source)
    known = game.stages if game.position.started else []
    if game.position.in_turn and not (whole.position.in_turn and len(whole.stages) == len(known)):
        known = known[:-1]
    for index, stage in enumerate(known):
        theirs = whole.stages[index].entry.events if index < len(whole.stages) else []
        if _facts(theirs)[index == 0 :] != _facts(stage.entry.events)[index == 0 :]:
            recorded = entry_lines(game)[index]
            raise Refusal("sheet-differs", recorded=recorded).at(source=source)
    return len(known)


def _facts(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if not isinstance(event, NoteAdded | RulingMade)]


def _rest_of_start(game: Game, statement: Statement) -> list[Event]:
    events = read_start(statement.text, len(game.names))
    placed = [event for event in game.stages[0].entry.events if isinstance(event, FigurePlaced)]
    if events[: len(placed)] != placed:
        raise Unreadable("sheet-differs", recorded=entry_lines(game)[0])
    return events[len(placed) :]


def _rest_of_turn(game: Game, line: TurnLine) -> list[Event]:
    """A line for a turn under way has just the actions to come, or repeats the turn so far."""
    stage = game.stages[-1]
    if line.opening is None and line.seat in (None, stage.seat):
        return line.events(stage.after)
    done = _facts(stage.entry.events)
    events = line.events(stage.before)
    if line.seat is None and line.opening:
        events[0] = line.opening.model_copy(update={"seat": stage.seat})
    if _facts(events)[: len(done)] != done:
        so_far = write_turn(stage.entry, game.rules)
        raise Unreadable("turn-under-way", player=game.names[stage.after.seat], so_far=so_far)
    for event in done:
        events.remove(event)
    return events


def _with_ways_out(refusal: Illegal, game: Game, line: TurnLine) -> Illegal:
    if not game.position.in_turn and not game.position.end:
        if (seat := _fits_a_later_player(game, line)) is not None:
            refusal.hint(
                "missed-turn", player=game.names[game.position.seat], other=game.names[seat]
            )
        elif game.position.unsure or may_follow_a_missed_turn(refusal.code):
            refusal.hint("catch-up")
    return refusal if isinstance(refusal, Impossible) else refusal.hint("ruling-lets-it-stand")


def _fits_a_later_player(game: Game, line: TurnLine) -> int | None:
    """The seat for which the line would be legal, had the turns before theirs gone unseen."""
    position = game.position
    for _ in range(position.taken.bit_count() - 1):
        position = engine.apply(engine.apply(position, TurnMissed(seat=position.seat)), TurnEnded())
        with contextlib.suppress(Refusal):
            trial = position.copy()
            trial.turn = game.position.turn
            for event in _facts(line.events(trial)):
                trial = engine.apply(trial, event)
            return position.seat
    return None
