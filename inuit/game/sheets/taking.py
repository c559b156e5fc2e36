"""Takes a sheet a statement at a time: the header, and then each line through the decider."""

import re
from dataclasses import replace

from inuit.base.models import Event
from inuit.base.refusal import Refusal, Unreadable
from inuit.game import decider, projector
from inuit.game.game import Game
from inuit.game.rules_finder import BUILT_IN_ONLY
from inuit.game.sheets.header import Header
from inuit.game.sheets.keys import keyed
from inuit.game.sheets.names import SETUP, seat_named
from inuit.game.sheets.statements import Statement
from inuit.game.sheets.suggestions import suggesting, suggestion_in
from inuit.game.sheets.table import read_start, read_table_line
from inuit.game.sheets.turns import read_turn

_LONG = 200
"""Each line copies its game's lists, so one with more entries than this is abridged."""


class SheetReader:
    """Takes statements one at a time. One that is refused changes nothing."""

    def __init__(self, header: Header, game: Game | None = None) -> None:
        self.header = header
        self.game = game
        """What the next line is judged against. `finish` gives the whole of a long game."""
        self._before_abridging: tuple[Game, int] | None = None
        self.decided: list[Event] = []
        """The events of the lines so far, without the set-up."""
        self.entries: list[Statement] = []
        """The lines that gave those events."""

    def take(self, statement: Statement) -> None:
        """Add what the statement says, if it is readable and legal."""
        try:
            if self.game:
                self._take(statement)  # The decider makes the suggestions.
            else:
                # A header line names no hole. Asking for its rules would look up the store's
                # default, which is not needed if a `rules:` line follows.
                board = (self.header.rules if statement.is_entry else BUILT_IN_ONLY.default()).board
                with suggesting(
                    statement, self.names, board, lambda line: self._twin()._take(line)
                ):
                    self._take(statement)
        except Refusal as refusal:
            raise refusal if refusal.place.source else refusal.at(line=statement.line) from None

    def check(self, statement: Statement) -> None:
        """Only see whether a statement is readable, as after an error nothing can be judged."""
        if not statement.is_entry:
            if self.game is None:
                self.take(statement)
        elif (self.game or self.header.names) and not statement.is_blank:
            try:
                self._read(statement)
            except Refusal as refusal:
                raise refusal.at(line=statement.line) from None

    def take_suggestion(self, line: Statement, refusal: Refusal) -> bool:
        """Go on with the line that a refusal suggests, if any, so that the next can be judged."""
        text = suggestion_in(refusal) if line.key != "rules" else None
        if text:
            self._take(Statement(*keyed(text, self.names), line.line, line.offset))
        return bool(text)

    def finish(self) -> Game:
        """The game so far. With players but no start, it is one that has yet to start."""
        if self._before_abridging:
            whole, taken = self._before_abridging
            return projector.evolve(whole, self.decided[taken:])
        return self.game or projector.begin(self.header.setup())

    def _take(self, statement: Statement) -> None:
        if self.game is None and not statement.is_entry:
            self.header.take(statement)
            return
        if self.game is None and statement.key == "start":
            self.header = self.header.for_start(statement.text)
        elif (
            self.game is None
            and (key := re.match(r"(\w+):", statement.text))
            and seat_named(key[1], self.names) is None
        ):
            raise Unreadable("unknown-keyword", key=key[1], choices=SETUP)
        game = self.game or self.finish()
        if len(game.stages) > _LONG:
            self._before_abridging = self._before_abridging or (game, len(self.decided))
            game = self.game = projector.abridged(game)
        if events := decider.record_line(game, statement):
            self.game = projector.evolve(game, events)
            self.decided += events
            self.entries.append(statement)

    def _read(self, statement: Statement) -> None:
        rules = self.game.rules if self.game else self.header.rules
        if statement.key == "start":
            read_start(statement.text, self.names, rules.board)
        elif statement.key == "turn":
            read_turn(statement.text, self.names, rules)
        else:
            read_table_line(statement, self.names, rules.board)

    @property
    def names(self) -> tuple[str, ...]:
        """The players, as far as they are known."""
        return self.game.names if self.game else tuple(filter(None, self.header.names))

    def _twin(self) -> "SheetReader":
        header = self.header
        return SheetReader(replace(header, texts=dict(header.texts), keys=set(header.keys)))
