"""A user's own bots, and `inuit.simulate`."""

import contextlib
import random
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from inuit.analysis.bots import OwnBot
from inuit.api.calls import explained
from inuit.api.positions import Action, Position, position_of
from inuit.api.rulesets import Ruleset
from inuit.base.refusal import WrongCall
from inuit.features.what_if import simulating
from inuit.features.what_if.simulating import SimulationView, simulation_view
from inuit.game.dice.playing import Choice, View

BotFunction: TypeAlias = Callable[[Position], Action | None]


@explained()
def simulate(
    bots: Sequence[str | BotFunction],
    *,
    games: int = 1000,
    rules: Ruleset | str | Path | None = None,
    seed: int | None = None,
    save: str | Path | None = None,
    jobs: int = 1,
) -> SimulationView:
    """Let two to four bots play, changing seats from game to game, and sum up how they did.

    A bot is `random`, `greedy`, `search`, or a function from a position to one of its legal
    actions. `save` is a folder for the games' records, and `jobs` the number of cores to use.
    """
    given = [bots] if isinstance(bots, str) or callable(bots) else bots
    seated = [bot if isinstance(bot, str) else own_bot(bot) for bot in given]
    ruleset = rules if isinstance(rules, Ruleset) else Ruleset.load(rules)
    folder = None if save is None else Path(save)
    return simulation_view(
        simulating.simulate(
            ruleset._rules, seated, games, seed, workers=max(1, jobs), folder=folder
        )
    )


def own_bot(function: BotFunction) -> OwnBot:
    """A user's function as a bot."""
    if not callable(function):
        raise TypeError(f"A bot is a function from a position to an action, not {function!r}")
    name = getattr(function, "__name__", type(function).__name__)
    name = name if name.isidentifier() else "bot"
    return OwnBot(name, _Referee(name, function))


def describe_error(error: BaseException) -> str:
    """What went wrong in a user's code, and where if that is known."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if not _is_machinery(frame.filename)]
    where = f" ({Path(own[-1].filename).name}:{own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{where}"


@dataclass(frozen=True)
class _Referee:
    """Shows a user's function only what a player can see, and takes only a legal answer."""

    name: str
    function: BotFunction

    def __call__(self, view: View, _: random.Random) -> Choice:
        position = position_of(view.position, view.names, view.emptied, head="")
        place = {"turn": position.turn + 1 if position.roll else None}
        try:
            action = self.function(position)
        except (Exception, SystemExit) as error:
            raise WrongCall("bot-failed", name=self.name, why=describe_error(error)).at(
                **place
            ) from error
        if action is None and position.may_end_turn:
            return None
        if not isinstance(action, Action) or action not in position.legal_actions():
            raise WrongCall("bot-not-legal", name=self.name, word=repr(action)).at(**place)
        return action.verb, view.position.board.find(action.hole)


def _is_machinery(filename: str) -> bool:
    is_ours = Path(filename).is_relative_to(Path(__file__).parent.parent)
    return is_ours or "importlib" in filename or filename == contextlib.__file__
