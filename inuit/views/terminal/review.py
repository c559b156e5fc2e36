"""A review: its chart, and the turns that mattered."""

import textwrap
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from inuit.analysis.course import PARTS, unjudged_turns
from inuit.analysis.review import Review
from inuit.base.language import _, abridged
from inuit.game.game import Game
from inuit.views.narration import tell
from inuit.views.review import advice, explain_totals, fork_command, percent, verdict
from inuit.views.terminal.chart import chance_chart
from inuit.views.terminal.columns import columns
from inuit.views.terminal.games import heading, is_plain

_MOST_LISTED = 20


def review_lines(
    found: Review, game: Game, source: str, console: Console, *, every_turn: bool
) -> Iterator[str | Text]:
    """The review of the game that a user calls `source`."""
    yield from (*heading(game), "", _("Chance of winning, turn by turn"))
    by_seat = zip(found.start, *(it.chances for it in found.turns), strict=True)
    series, marked = (
        [[it.value for it in row] for row in by_seat],
        [it.turn for it in found.key_turns],
    )
    yield from chance_chart(game.names, series, marked, console.width, plain=is_plain(console))
    yield from textwrap.wrap(_method(found), console.width)
    if found.turns:
        yield from ("", *_totals(found, game), *textwrap.wrap(explain_totals(), console.width))
    if turns := unjudged_turns(game):
        yield from textwrap.wrap(_explain_other(turns), console.width)
    if every_turn:
        yield from ("", *_every_turn(found, game))
    if every_turn and found.key_turns:
        yield from textwrap.wrap(_explain_second_look(), console.width)
    yield ""
    yield (
        _("The turns that mattered most")
        if found.key_turns
        else _("No turn stands out from the noise.")
    )
    for key in found.key_turns:
        told = f"{key.turn}. {tell(game.turn(key.turn), game.names)}"
        yield from ("", *textwrap.wrap(told, console.width, subsequent_indent="    "))
        for line in (verdict(key, game.names), advice(key, game)):
            yield from textwrap.wrap(
                line, console.width, initial_indent="    ", subsequent_indent="    "
            )
        yield f"    {fork_command(source, key.turn)}"


def _method(found: Review) -> str:
    every = (*found.start, *(it for turn in found.turns for it in turn.chances))
    sizes = {"n": found.playouts, "error": round(100 * max(it.error for it in every))}
    if found.used_evaluator:
        return _(
            "Each chance is from {n} short playouts and a learned guess at the rest, "
            "give or take up to about {error} in 100.",
            **sizes,
        )
    return _("Each chance is from {n} playouts, give or take up to about {error} in 100.", **sizes)


def _explain_other(turns: Sequence[int]) -> str:
    return _(
        "Neither counts what was unseen, against the rules or put right, nor a player's leaving "
        "or a stop. Turns with such a thing in or after them: {turns}",
        turns=abridged([str(it) for it in turns], _MOST_LISTED),
    )


def _explain_second_look() -> str:
    return _(
        "The turns below were measured again, with each choice held against the best that was "
        "found. So their figures differ from these."
    )


def _totals(found: Review, game: Game) -> list[str]:
    players = zip(game.names, found.luck, found.skill, strict=True)
    rows = [[name, *(percent(it, signed=True) for it in sums)] for name, *sums in players]
    return columns([[_("All turns"), _("Luck"), _("Skill")], *rows], "<>>")


def _every_turn(found: Review, game: Game) -> list[str]:
    rows: list[list[object]] = [
        [_("Turn"), _("Player"), _("Roll"), _("Choice"), _("Catch"), _("Other"), _("Own chance")]
    ]
    for turn in found.turns:
        parts = (percent(turn.own(it), signed=True) if any(turn.own(it)) else "" for it in PARTS)
        rows.append([turn.turn, game.names[turn.seat], *parts, percent(turn.chances[turn.seat])])
    return columns(rows, "><>>>>>")
