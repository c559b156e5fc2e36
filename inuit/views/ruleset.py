"""A ruleset in words, with its board."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from inuit.rules.position import Position
from inuit.rules.ruleset import Ruleset
from inuit.views import words
from inuit.views.ice import draw_board
from inuit.views.language import _
from inuit.views.terminal import is_plain


def show_rules(rules: Ruleset, console: Console) -> Text:
    """The board, and a line for each thing that a ruleset decides."""
    board = draw_board(
        Position.before_start(rules, 2), "AB", width=console.width, plain=is_plain(console)
    )
    return Text("\n").join(
        [Text(rules.name, "bold"), Text(), *board, Text(), *map(Text, _facts(rules))]
    )


def _facts(rules: Ruleset) -> Iterator[str]:
    board, fish, weather = rules.board, rules.fish, rules.weather
    yield _(
        "Board: {holes} holes on {floes} floes, with up to {near} neighbours each.",
        holes=len(board.names),
        floes=len(board.floes),
        near=max(near.bit_count() for near in board.near),
    )
    if lonely := [name for name, near in zip(board.names, board.near, strict=True) if not near]:
        yield _("Holes with no neighbour: {holes}.", holes=", ".join(lonely))
    yield _("White die: {faces}.", faces=", ".join(rules.dice.white))
    yield _("Blue die: {faces}.", faces=", ".join(rules.dice.blue) or _("none, so no weather"))
    yield (
        _("A walk uses all its dots.")
        if rules.move.exact
        else _("A walk may be shorter than its dots.")
    )
    yield _(
        "Sea: {big} big fish worth {big_points} each, and {small} small worth {small_points}.",
        big=fish.big,
        small=fish.small,
        big_points=words.points(fish.big_points),
        small_points=words.points(fish.small_points),
    )
    yield _("When the program rolls, a dip brings up to {n} fish.", n=fish.per_dip)
    if rules.dice.blue:
        yield _(
            "Weather: {drops} drops and {crystals} crystals.",
            drops=weather.drops,
            crystals=weather.crystals,
        )
        yield _("A sign must be acted on.") if weather.required else _("A sign may be ignored.")
        yield _("A crystal may thaw a hole.") if weather.thaw else _("A frozen hole never thaws.")
    yield _("The game ends when a tub has {n} fish.", n=rules.end.fish)
    if rules.end.all_floes:
        yield _("It also ends when every floe has an open or frozen hole.")
