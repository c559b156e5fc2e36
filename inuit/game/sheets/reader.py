"""Reads a whole sheet: the header, and then each line through the decider."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from inuit.base.models import Event, PersonalEvent
from inuit.base.refusal import Refusal, Several, Unreadable
from inuit.game import decider, projector
from inuit.game.game import Game
from inuit.game.rules_finder import BUILT_IN_ONLY, RulesFinder
from inuit.game.sheets.header import Header
from inuit.game.sheets.keys import keyed
from inuit.game.sheets.lines import facts_in
from inuit.game.sheets.names import HEADER, seat_named
from inuit.game.sheets.statements import Statement, statements_in
from inuit.game.sheets.suggestions import suggesting, suggestion_in
from inuit.game.sheets.table import read_start, read_table_line
from inuit.game.sheets.turns import read_turn
from inuit.game.sheets.writer import entry_lines, write_entry
from inuit.log.chain import MOST_EVENTS, texts_of

_MOST_ERRORS = 50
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
            self._take(Statement(*keyed(text, self.names)))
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
            raise Unreadable("unknown-keyword", key=key[1], choices=HEADER)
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


def read_sheet(
    text: str,
    *,
    source: str | None = None,
    finder: RulesFinder = BUILT_IN_ONLY,
    like: Game | None = None,
) -> Game:
    """The game on a sheet; or a refusal of each unreadable line, and of the first illegal one.

    A sheet that retells the game `like` has its engine, and its rules unless it names others.
    """
    return _read_new(_statements(text, source), source, finder, like).finish()


def continue_sheet(
    game: Game, text: str, *, source: str | None = None, finder: RulesFinder = BUILT_IN_ONLY
) -> list[Event]:
    """The events that a sheet adds to a game. It has only new lines, or repeats all old ones."""
    lines = _statements(text, source, game.names)
    if any(line.key == "players" for line in lines):
        whole = _read_new(lines, source, finder, game)
        lines = whole.entries[_lines_in_common(game, whole.finish(), source) :]
    return _read_all(SheetReader(Header(), game), lines, source).decided


def _statements(text: str, source: str | None, names: Sequence[str] = ()) -> list[Statement]:
    # A turn has at least two events, so a sheet that is far too long is known without playing it.
    try:
        lines = list(itertools.islice(statements_in(text.split("\n"), names), MOST_EVENTS // 2 + 1))
    except Refusal as refusal:
        raise refusal.at(source=source) from None
    if len(lines) > MOST_EVENTS // 2:
        raise Unreadable("too-many-events", most=MOST_EVENTS).at(source=source)
    return lines


def _read_new(
    lines: Sequence[Statement], source: str | None, finder: RulesFinder, like: Game | None
) -> SheetReader:
    header = (
        Header(finder.for_game(like.rules), engine=like.position.engine) if like else Header(finder)
    )
    return _read_all(SheetReader(header), lines, source)


def _read_all(reader: SheetReader, lines: Sequence[Statement], source: str | None) -> SheetReader:
    errors: list[Refusal] = []
    can_judge = True
    for line in lines:
        try:
            (reader.take if can_judge else reader.check)(line)
        except Refusal as refusal:
            if "store" in refusal.values:  # Rules could not be looked up, which is no line's fault.
                raise
            errors.append(refusal.at(source=source))
            can_judge = can_judge and reader.take_suggestion(line, refusal)
        if len(errors) >= _MOST_ERRORS:
            break
    if errors:
        raise Several(errors)
    if not (reader.game or reader.header.names):
        raise Unreadable("no-players").at(source=source)
    return reader


def _lines_in_common(game: Game, whole: Game, source: str | None) -> int:
    """How many entries of the sheet the game has already. All that it has must be among them."""
    if (game.names, game.rules) != (whole.names, whole.rules):
        raise Refusal("another-game").at(source=source)
    known = game.stages if game.position.started else []
    if game.position.in_turn and not (whole.position.in_turn and len(whole.stages) == len(known)):
        known = known[:-1]
    for index, stage in enumerate(known):
        theirs = whole.stages[index].entry.events if index < len(whole.stages) else []
        if facts_in(theirs)[index == 0 :] != facts_in(stage.entry.events)[index == 0 :]:
            recorded = entry_lines(game)[index]
            raise Refusal("sheet-differs", recorded=recorded).at(source=source)
    for text in _new_remarks(game, whole, len(known)):
        raise Refusal("remark-on-old-line", text=text).at(source=source)
    return len(known)


def _new_remarks(game: Game, whole: Game, count: int) -> Iterator[str]:
    """What a sheet's first entries say that the record never held, and so would be lost."""
    held = {text for event in game.events for text in texts_of(event).values()}
    if None in held:  # Any of them may be what was erased.
        return
    if whole.history.setup.date not in (None, *(setup.date for setup in game.history.setups)):
        yield str(whole.history.setup.date)
    for ours, theirs in zip(game.stages[:count], whole.stages, strict=False):
        texts = (
            event.personal.values()
            for event in theirs.entry.events
            if isinstance(event, PersonalEvent)
        )
        for text in set(filter(None, itertools.chain(*texts))) - held:
            # An export writes an entry's several remarks as one.
            if text not in write_entry(ours.entry, game.names, game.rules):
                yield text
