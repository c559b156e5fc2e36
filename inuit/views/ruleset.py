"""A ruleset in words."""

from collections.abc import Iterator

from inuit.base.language import _, later
from inuit.rules.ruleset import Ruleset, Symbols
from inuit.views import words

SWITCHES = {
    "dice.seen": {True: later("These are the box's own faces, so any other roll is queried.")},
    "move.exact": {
        True: later("A walk uses all its dots."),
        False: later("A walk may be shorter than its dots."),
    },
    "weather.required": {
        True: later("A sign must be acted on."),
        False: later("A sign may be ignored."),
    },
    "weather.thaw": {
        True: later("A crystal may thaw a hole."),
        False: later("A frozen hole never thaws."),
    },
    "end.all_floes": {True: later("It also ends when every floe has an open or frozen hole.")},
}
"""What each switch of a ruleset means. A setting that goes without saying is left out."""


def facts_of(rules: Ruleset) -> Iterator[str]:
    """A sentence for each thing that a ruleset decides."""
    board, fish, weather = rules.board, rules.fish, rules.weather
    yield _(
        "Board: {holes} holes on {floes} floes, with up to {near} neighbours each.",
        holes=len(board.names),
        floes=len(board.floes),
        near=max(near.bit_count() for near in board.near),
    )
    if rules.paper:
        yield _('The holes were measured on a sheet, so "inuit print ice-paper" can name them.')
    yield _("White die: {faces}.", faces=", ".join(rules.dice.white))
    yield _("Blue die: {faces}.", faces=", ".join(rules.dice.blue) or _("none, so no weather"))
    yield from _switches(rules, "dice")
    if rules.symbols != Symbols():
        move, choose = (words.picture(rules.symbols.picture(it)) for it in ("move", "choose"))
        yield _(
            "For move the white die shows {move}, and for choose {choose}.",
            move=move,
            choose=choose,
        )
    yield from _switches(rules, "move")
    yield _(
        "Sea: {big} big fish worth {big_points} each, and {small} small worth {small_points}.",
        big=fish.big,
        small=fish.small,
        big_points=words.points(fish.big_points),
        small_points=words.points(fish.small_points),
    )
    yield _("When the program rolls, a dip brings up to {n} fish.", n=fish.per_dip)
    yield from _switches(rules, "fish")
    if rules.dice.blue:
        yield _(
            "Weather: {drops} drops and {crystals} crystals.",
            drops=weather.drops,
            crystals=weather.crystals,
        )
        yield from _switches(rules, "weather")
    yield _("The game ends when a tub has {n} fish.", n=rules.end.fish)
    yield from _switches(rules, "end")


def _switches(rules: Ruleset, table: str) -> Iterator[str]:
    """The sentence for each switch in one table of the ruleset, as it is set."""
    for key, value in getattr(rules, table):
        if isinstance(value, bool) and (said := SWITCHES[f"{table}.{key}"].get(value)):
            yield _(said)
