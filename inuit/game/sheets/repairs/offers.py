"""Turns what the search found into the few repairs that a refusal offers."""

from collections.abc import Iterator, Sequence
from math import exp, log

from inuit.base.refusal import Notice, Repair, notice
from inuit.game.events import ResultDeclared
from inuit.game.game import Game
from inuit.game.result import scores_of
from inuit.game.sheets.repairs.lines import Line, readable
from inuit.game.sheets.repairs.search import Fit, Search
from inuit.game.sheets.repairs.texts import renumbered, rewritten
from inuit.game.sheets.statements import Statement

MOST_REPAIRS = 3
MOST_LINES = 1000
"""No search is made in a longer game."""

_AS_LIKELY = log(2)
_NOT_WORTH_SAYING = log(200)
_MOST_ALIKE = 12


def find_repairs(
    game: Game, statements: Sequence[Statement], slip: Sequence[int] | None = None
) -> tuple[Repair, ...]:
    """What would mend the first fault in all the lines of a game, from its start on.

    `game` gives the rules and the names, and `slip` the points that the table handed in.
    """
    if len(statements) > MOST_LINES:
        return ()
    # A result is about the end of the game, wherever it stands.
    said = sorted((it for it in statements if not it.is_blank), key=lambda it: it.key == "result")
    start = game.stages[0].before
    lines = list(readable(said, game.names, start))
    is_whole = len(lines) == len(said)
    if slip and is_whole:
        lines.append(Line(Statement("result", ""), [ResultDeclared(scores=scores_of(slip))]))
    fits = Search(lines, start).fits()
    return tuple(_Offers(lines, game.names, is_whole=is_whole).among(fits))


class _Offers:
    def __init__(self, lines: Sequence[Line], names: Sequence[str], *, is_whole: bool) -> None:
        self._lines, self._names, self._is_whole = lines, names, is_whole

    def among(self, fits: Sequence[Fit]) -> Iterator[Repair]:
        """One repair for each kind of slip in a line, and only those that are likely enough."""
        groups: dict[tuple[str, int], list[Fit]] = {}
        for fit in fits:
            if fit.weight > fits[0].weight - _NOT_WORTH_SAYING:
                groups.setdefault((fit.change.kind, fit.change.at), []).append(fit)
        ranked = sorted(groups.values(), key=lambda group: -_total(group, fits[0]))
        for group in ranked[:MOST_REPAIRS]:
            best, *others = group
            alike = [self._text(fit) for fit in others[:_MOST_ALIKE] if _is_as_likely(fit, best)]
            turns = {
                self._turn(other)
                for other, *_ in ranked
                if other.change.kind == best.change.kind and _is_as_likely(other, best)
            } - {self._turn(best)}
            hints = [
                self._outcome(best),
                *([notice("others-fit", lines=alike)] if alike else []),
                *([notice("other-turns-fit", choices=[*map(str, sorted(turns))])] if turns else []),
            ]
            yield self._repair(best, hints)

    def _repair(self, fit: Fit, hints: Sequence[Notice]) -> Repair:
        change, turn, text = fit.change, self._turn(fit), self._text(fit)
        old = [line.statement for line in self._lines[change.at :][: change.replaced]]
        was, line = "\n".join(map(str, old)), self._lines[change.at].statement.line
        values = {"turn": turn, "next": turn + 1, "other": self._names[fit.before.seat]}
        code = change.kind if turn else "wrong-start"
        replaces = tuple(it.line for it in old if it.line)
        return Repair(turn, line, text, was, replaces, Notice(code, values, hints=tuple(hints)))

    def _turn(self, fit: Fit) -> int:
        return fit.before.turn + (fit.before.started and fit.change.kind != "misread-result")

    def _text(self, fit: Fit) -> str:
        change, old = fit.change, self._lines[fit.change.at]
        if change.kind == "skipped-line":
            return "unseen"
        if change.kind == "doubled-line":  # An empty row keeps the numbers of those after it right.
            return f"{fit.before.turn + 1 + old.statement.offset}." if change.shift else ""
        if change.kind == "swapped-lines":
            typed = self._lines[change.at + 1], old
            return "\n".join(map(renumbered, typed, (line.number for line in change.lines)))
        return rewritten(old, change.lines[0], fit.before, self._names)

    def _outcome(self, fit: Fit) -> Notice:
        if fit.change.kind == "skipped-line":
            return notice("type-the-turn")
        passed, rest = self._lines[: fit.reach], self._lines[fit.reach :]
        if rest and rest[0].statement.key == "result":
            return notice("turns-agree-not-result")
        if rest or not self._is_whole:
            turns = sum(line.is_turn for line in passed) - (fit.change.kind == "doubled-line")
            return notice("agrees-up-to", turn=turns)
        return notice("all-agree" if passed[-1].statement.key == "result" else "turns-agree")


def _is_as_likely(fit: Fit, best: Fit) -> bool:
    return abs(fit.weight - best.weight) < _AS_LIKELY


def _total(group: Sequence[Fit], best: Fit) -> float:
    return sum(exp(fit.weight - best.weight) for fit in group)
