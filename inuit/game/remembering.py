"""A cache whose size follows the games that are in use, however large they are."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from inuit.game.game import Game

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def remembered_with_game(
    function: Callable[Concatenate[Game, Arguments], Result],
) -> Callable[Concatenate[Game, Arguments], Result]:
    """Keep the latest result for each game until that game is gone. No result may refer to it."""
    results: WeakKeyDictionary[Game, tuple[object, Result]] = WeakKeyDictionary()

    @wraps(function)
    def remembering(game: Game, /, *arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        known = results.get(game)
        if known is None or known[0] != (arguments, named):
            known = results[game] = (arguments, named), function(game, *arguments, **named)
        return known[1]

    return remembering
