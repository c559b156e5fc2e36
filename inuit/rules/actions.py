"""Every action, declared once. The engine, the record's codec, sheets and bots derive from this."""

from collections.abc import Callable
from typing import NamedTuple, get_args

from inuit.base.models import Event
from inuit.rules import events, fishing, walking, weather
from inuit.rules.board import Hole, Holes
from inuit.rules.events import Action, DiceRolled, Sign, Symbol
from inuit.rules.position import Position, Rule
from inuit.rules.ruleset import Ruleset


class ActionType(NamedTuple):
    """One thing that a player can do with a roll."""

    verb: str
    """The word for it on a sheet."""
    event: type[Action]
    face: Symbol | Sign
    """What a die must show. A symbol's actions cost dots, and a sign's are weather."""
    rule: Rule
    holes: Callable[[Position], Holes]
    """Where it is legal, once the dice allow it."""
    effect: Callable[[Position, Hole], None]
    """What its rule does once it has judged. A playout, which picks from `holes`, needs no more."""
    on_a_floe: bool = False
    """Whether its hole stands for that hole's whole floe."""


# Options are listed in this order, so changing it changes what a seeded bot chooses.
_DECLARED = (
    ActionType(
        "melt", events.FloeMelted, "drop", weather.melt, weather.meltable, weather.move_drop, True
    ),
    ActionType(
        "refreeze",
        events.FloeRefrozen,
        "drop",
        weather.refreeze,
        weather.melting,
        weather.move_drop,
        True,
    ),
    ActionType(
        "freeze",
        events.HoleFrozen,
        "crystal",
        weather.freeze,
        weather.freezable,
        weather.move_crystal,
    ),
    ActionType(
        "thaw", events.HoleThawed, "crystal", weather.thaw, weather.thawable, weather.move_crystal
    ),
    ActionType(
        "move", events.FigureWalked, "move", walking.walk, walking.walk_ends, walking.walk_to
    ),
    ActionType(
        "hack", events.HoleHacked, "hack", fishing.hack, fishing.hackable, fishing.open_hole
    ),
    ActionType("fish", events.HoleFished, "fish", fishing.fish, fishing.fishable, fishing.dip),
)

ACTIONS = {action.verb: action for action in _DECLARED}
VERBS: dict[type[Event], str] = {action.event: action.verb for action in _DECLARED}
SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)
PAID = tuple(action.verb for action in _DECLARED if action.face in SYMBOLS)
WEATHER = tuple(verb for verb in ACTIONS if verb not in PAID)
PAID_WITH = {
    symbol: tuple(ACTIONS[verb] for verb in PAID if symbol in (ACTIONS[verb].face, "choose"))
    for symbol in SYMBOLS
}
"""The actions that each symbol of the white die allows."""
_SHOWN_BY = {
    sign: tuple(ACTIONS[verb] for verb in WEATHER if sign in (ACTIONS[verb].face, None))
    for sign in (*get_args(Sign), None)
}
"""The actions that each sign allows. A blue die that was not seen may have shown either."""


def weather_options(position: Position, roll: DiceRolled) -> dict[str, Holes]:
    """The weather actions that are possible, with their holes, in a turn that has weather left."""
    legal = {}
    for action in _SHOWN_BY[roll.sign]:
        if holes := action.holes(position):
            legal[action.verb] = holes
    return legal


def verbs_by_face(rules: Ruleset) -> dict[str, list[str]]:
    """The verbs that each symbol and each sign can bring in some position."""
    verbs = {str(symbol): [action.verb for action in PAID_WITH[symbol]] for symbol in SYMBOLS}
    for verb in WEATHER:
        if verb != "thaw" or rules.weather.thaw:
            verbs.setdefault(ACTIONS[verb].face, []).append(verb)
    return verbs
