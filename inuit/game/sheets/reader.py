"""Reads a whole sheet, as a new game or as more of one that exists."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from inuit.base.models import Event, PersonalEvent
from inuit.base.refusal import Illegal, Refusal, Repair, Several, Unreadable
from inuit.game import corrections, decider, projector
from inuit.game.findings import Finding, faults_among
from inuit.game.game import Game
from inuit.game.result import check_result
from inuit.game.rules_finder import BUILT_IN_ONLY, RulesFinder
from inuit.game.sheets.header import Header
from inuit.game.sheets.lines import facts_in
from inuit.game.sheets.statements import Statement, statements, statements_in
from inuit.game.sheets.suggestions import suggestion_in
from inuit.game.sheets.taking import SheetReader
from inuit.game.sheets.writer import entry_lines, write_entry
from inuit.log.chain import MOST_EVENTS, texts_of

FROM_THE_SHEET = "from the sheet"
"""The reason of a correction that makes a game say what its score sheet does."""

SlipOf: TypeAlias = Callable[[Game], Sequence[int] | None]
"""Gives the points on the table's slip, in the seat order of a game, if there is a slip."""

_MOST_ERRORS = 50
_BLAMES_A_MISSED_TURN = ("catch-up", "missed-turn")


class CheckedSheet(NamedTuple):
    """A sheet as far as it could be followed, and what is wrong with it."""

    game: Game | None
    header: Header
    entries: Sequence[Statement]
    """The line of each of the game's stages."""
    refusals: Sequence[Refusal]
    """Of each unreadable line, and of the first illegal one. The first has the repairs."""
    source: str | None

    def whole(self) -> Game:
        """The game, if nothing is refused."""
        if self.refusals:
            raise Several(self.refusals)
        if self.game is None:
            raise Unreadable("no-players").at(source=self.source)
        return self.game

    def result_findings(self, slip: Sequence[int] | None = None) -> list[Finding]:
        """What is amiss with the result, each on its line. The first fault has the repairs."""
        game = self.whole()
        line = next((it.line for it in self.entries if it.key == "result"), None)
        findings = [finding.at(source=self.source, line=line) for finding in check_result(game)]
        for first in faults_among(findings)[:1]:
            findings[findings.index(first)] = self.with_repairs(first, slip)
        return findings

    def with_repairs(self, finding: Finding, slip: Sequence[int] | None) -> Finding:
        """A finding on the points, with what would make catches, result and slip agree."""
        repairs = _search(self.whole(), self.entries, slip)
        return replace(finding, repairs=repairs) if repairs else finding.hint("no-repair")


def check_sheet(
    text: str, header: Header, source: str | None = None, slip: SlipOf = lambda _: None
) -> CheckedSheet:
    """Follow a sheet as far as it goes. `header` has what holds unless the sheet says otherwise."""
    return _check(_statements(text, source), source, header, slip)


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
    header = (
        Header(finder.for_game(like.rules), engine=like.position.engine) if like else Header(finder)
    )
    return check_sheet(text, header, source).whole()


def continue_sheet(
    game: Game, text: str, *, source: str | None = None, finder: RulesFinder = BUILT_IN_ONLY
) -> list[Event]:
    """The events that a sheet adds to a game. It has only new lines, or repeats all old ones.

    A game that has not started takes the sheet's seat order, title, date and scribe.
    """
    lines = _statements(text, source, game.names)
    if any(line.key == "players" for line in lines):
        return events_from(game, _check(lines, source, Header.retelling(game, finder)))
    return _events_for(game, lines, source)


def events_from(game: Game, checked: CheckedSheet) -> list[Event]:
    """The events that a whole sheet adds to the game that it retells."""
    whole, source = checked.whole(), checked.source
    if (sorted(game.names), game.rules) != (sorted(whole.names), whole.rules):
        raise Refusal("another-game").at(source=source)
    if game.position.placed:
        return _events_for(game, checked.entries[_lines_in_common(game, whole, source) :], source)
    old = game.history.setup
    new = checked.header.setup(old.id, old.dice)
    edits = [] if new == old else corrections.setting_up(game, new)
    set_up = decider.correct(game, edits, FROM_THE_SHEET) if edits else []
    return [*set_up, *_events_for(projector.evolve(game, set_up), checked.entries, source)]


def add_line(game: Game, line: Statement, meant: decider.MeantFor | None = None) -> list[Event]:
    """The events of one more line. The repairs of its refusal may be to an earlier turn."""
    try:
        return decider.record_line(game, line, meant)
    except Refusal as refusal:
        if isinstance(refusal, Illegal):
            refusal.repairs = _search(game, [*_recorded(game), line._replace(line=None)])
        raise


def _statements(text: str, source: str | None, names: Sequence[str] = ()) -> list[Statement]:
    # A turn has at least two events, so a sheet that is far too long is known without playing it.
    try:
        lines = list(itertools.islice(statements_in(text.split("\n"), names), MOST_EVENTS // 2 + 1))
    except Refusal as refusal:
        raise refusal.at(source=source) from None
    if len(lines) > MOST_EVENTS // 2:
        raise Unreadable("too-many-events", most=MOST_EVENTS).at(source=source)
    return lines


def _check(
    lines: Sequence[Statement], source: str | None, header: Header, slip: SlipOf = lambda _: None
) -> CheckedSheet:
    reader = SheetReader(header)
    refusals = _take_all(reader, lines, source)
    game = reader.finish() if reader.game or (reader.header.names and not refusals) else None
    if refusals:
        _offer_repairs(refusals[0], lines, reader, slip)
    return CheckedSheet(game, reader.header, reader.entries, refusals, source)


def _events_for(game: Game, lines: Sequence[Statement], source: str | None) -> list[Event]:
    reader = SheetReader(Header(), game)
    if refusals := _take_all(reader, lines, source):
        _offer_repairs(refusals[0], [*_recorded(game), *lines], reader, lambda _: None)
        raise Several(refusals)
    return reader.decided


def _take_all(reader: SheetReader, lines: Sequence[Statement], source: str | None) -> list[Refusal]:
    refusals: list[Refusal] = []
    can_judge = True
    for line in lines:
        try:
            (reader.take if can_judge else reader.check)(line)
        except Refusal as refusal:
            if "store" in refusal.values:  # Rules could not be looked up, which is no line's fault.
                raise
            refusals.append(refusal.at(source=source))
            can_judge = can_judge and reader.take_suggestion(line, refusal)
        if len(refusals) >= _MOST_ERRORS:
            break
    return refusals


def _offer_repairs(
    refusal: Refusal, lines: Sequence[Statement], reader: SheetReader, slip: SlipOf
) -> None:
    if suggestion := suggestion_in(refusal):
        line = refusal.place.line or 0
        on_it = [str(it) for it in lines if it.line == line]
        reason = next(hint for hint in refusal.hints if hint.code == "did-you-mean")
        repair = Repair(refusal.place.turn or 0, line, suggestion, on_it[0], (line,), reason)
        refusal.repairs = () if on_it[1:] else (repair,)
    elif isinstance(refusal, Illegal) or refusal.code == "wrong-number":
        game = reader.finish()
        refusal.repairs = _search(game, [line for line in lines if line.is_entry], slip(game))
        if not refusal.repairs:
            refusal.hint("no-repair")
        elif not game.position.unsure:
            refusal.hints = [it for it in refusal.hints if it.code not in _BLAMES_A_MISSED_TURN]


def _search(
    game: Game, lines: Sequence[Statement], slip: Sequence[int] | None = None
) -> tuple[Repair, ...]:
    from inuit.game.sheets.repairs.offers import find_repairs  # Most commands never need it.

    return find_repairs(game, lines, slip)


def _recorded(game: Game) -> list[Statement]:
    """The lines that a game has already, other than one that is not finished."""
    lines = entry_lines(game, numbered=False) if game.position.started else []
    said = statements("\n".join(lines[: -1 if game.position.in_turn else None]), game.names)
    return [line._replace(line=None) for line in said]


def _lines_in_common(game: Game, whole: Game, source: str | None) -> int:
    """How many entries of the sheet the game has already. All that it has must be among them."""
    if game.names != whole.names:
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
