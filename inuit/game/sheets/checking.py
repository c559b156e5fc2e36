"""Follows a sheet as far as it goes, and finds the repairs for what is wrong with it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from inuit.base.models import Event
from inuit.base.refusal import Illegal, Notice, Refusal, Repair, Several, Unreadable
from inuit.game.findings import Finding, fault, faults_among
from inuit.game.game import Game
from inuit.game.result import check_result, check_scores, scores_of
from inuit.game.sheets.header import Header
from inuit.game.sheets.statements import Statement, statements
from inuit.game.sheets.suggestions import suggestion_in
from inuit.game.sheets.taking import SheetReader
from inuit.game.sheets.writer import entry_lines

SlipOf: TypeAlias = Callable[[Game], Sequence[int] | None]
"""Gives the points on the table's slip, in the seat order of a game, if there is a slip."""

_MOST_ERRORS = 50
_BLAMES_A_MISSED_TURN = ("catch-up", "missed-turn")


@dataclass(frozen=True)
class CheckedSheet:
    """A sheet as far as it could be followed, and what is wrong with it."""

    game: Game | None
    header: Header
    lines: Sequence[Statement]
    """All that the sheet says."""
    entries: Sequence[Statement]
    """The lines that the game was told in, from its start on."""
    decided: Sequence[Event]
    """The events that the sheet gave, other than a set-up."""
    refusals: Sequence[Refusal]
    """Of each unreadable line, and of the first illegal one. The first has the repairs."""
    source: str | None
    slip: Sequence[int] | None

    def whole(self) -> Game:
        """The game, if nothing is refused."""
        if self.refusals:
            raise Several(self.refusals)
        if self.game is None:
            raise Unreadable("no-players").at(source=self.source)
        return self.game

    @cached_property
    def findings(self) -> list[Finding]:
        """What is amiss with the points of a whole game. The first fault has the repairs."""
        game = self.whole()
        line = next((it.line for it in self.entries if it.key == "result"), None)
        found = [finding.at(source=self.source, line=line) for finding in check_result(game)]
        if self.slip and game.position.end and not faults_among(found):
            differs = fault("slip-differs", slip=self.slip, points=game.points)
            against_slip = check_scores(scores_of(self.slip), game.position, game.names)
            found += [differs.at(source=self.source)] if faults_among(against_slip) else []
        for first in faults_among(found)[:1]:
            repairs = _in_their_rows(_search(game, self.entries, self.slip), self.lines)
            offered = replace(first, repairs=repairs) if repairs else first.hint("no-repair")
            found[found.index(first)] = offered
        return found

    @property
    def problems(self) -> list[Notice]:
        """All that is wrong: the refusals, or else the faults in the points."""
        if self.refusals or self.game is None:
            return [refusal.notice for refusal in self.refusals]
        return [*faults_among(self.findings)]


def check_lines(
    reader: SheetReader, lines: Sequence[Statement], source: str | None, slip_of: SlipOf | None
) -> CheckedSheet:
    """Let a reader take a sheet's lines. Repairs may be to those that its game has already."""
    before, refusals = reader.game, _take_all(reader, lines, source)
    game = reader.finish() if reader.game or (reader.header.names and not refusals) else None
    slip = slip_of(game) if slip_of and game else None
    earlier = _recorded(before) if before else []
    for first in refusals[:1]:
        breaks_a_rule = isinstance(first, Illegal) and first.code != "second-result"
        if breaks_a_rule or first.code == "wrong-number" or suggestion_in(first):
            _offer_repairs(first, reader, [*earlier, *lines], slip)
            first.repairs = _in_their_rows(first.repairs, lines)
    entries = [*earlier, *reader.entries]
    return CheckedSheet(game, reader.header, lines, entries, reader.decided, refusals, source, slip)


def repairs_for(game: Game, refused: Statement) -> tuple[Repair, ...]:
    """What would let a game go on with a line: a change to that, or to an earlier turn."""
    return _search(game, [*_recorded(game), refused._replace(line=None)])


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
    refusal: Refusal, reader: SheetReader, lines: Sequence[Statement], slip: Sequence[int] | None
) -> None:
    if text := suggestion_in(refusal):
        typed, *beside = (line for line in lines if line.line == refusal.place.line)
        reason = next(hint for hint in refusal.hints if hint.code == "did-you-mean")
        if typed.line and typed.key != "rules" and not beside:
            turn = refusal.place.turn or 0
            refusal.repairs = (Repair(turn, typed.line, text, str(typed), (typed.line,), reason),)
        return
    game = reader.finish()
    refusal.repairs = _search(game, [line for line in lines if line.is_entry], slip)
    if not refusal.repairs:
        refusal.hint("no-repair")
    elif not game.position.unsure:
        refusal.hints = [hint for hint in refusal.hints if hint.code not in _BLAMES_A_MISSED_TURN]


def _in_their_rows(repairs: Sequence[Repair], lines: Sequence[Statement]) -> tuple[Repair, ...]:
    """A row may have several keys, as `stop:` and `result:`. A repair keeps the others."""

    def whole(repair: Repair) -> Repair:
        row = [str(line) for line in lines if (line.line,) == repair.replaces]
        mended = [repair.text if said == repair.was else said for said in row]
        return repair._replace(was="  ".join(row), text="  ".join(mended)) if row[1:] else repair

    return tuple(map(whole, repairs))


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
