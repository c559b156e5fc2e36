"""The bots: ours by the names that users and records call them, and a user's own."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from inuit.analysis.basic_bots import greedy_bot, random_bot
from inuit.analysis.search import search_bot
from inuit.base.refusal import Refusal, WrongCall
from inuit.game.dice.playing import Bot
from inuit.game.sheets.names import usable_name

BOTS: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "search": search_bot}
OWN = "own"
"""What a record says of a user's bot. It names no code, so a record can never make any run."""


class OwnBot(NamedTuple):
    """A bot that a user handed over as a function."""

    name: str
    choose: Bot


AnyBot: TypeAlias = str | OwnBot
"""One of `BOTS` by its name, or a user's own."""


def kind_of(bot: AnyBot) -> str:
    """What a record says of a bot."""
    return OWN if isinstance(bot, OwnBot) else bot


def label_of(bot: AnyBot) -> str:
    """What a summary calls a bot."""
    return bot.name if isinstance(bot, OwnBot) else bot


def bot_name(bot: AnyBot, taken: Sequence[str], wanted: str | None = None) -> str:
    """A player's name for a bot, which differs from those taken."""
    title = (wanted or label_of(bot).title())[:60]
    title = title if usable_name(title) == title else usable_name(f"{title} Bot")
    names = (f"{title} {number}".removesuffix(" 1") for number in range(1, len(taken) + 2))
    return next(name for name in names if name.casefold() not in map(str.casefold, taken))


def seat_bots(kinds: Sequence[str | None], given: Sequence[AnyBot] = ()) -> list[Bot | None]:
    """The bot in each seat that a record has one in. A user's own must be among those `given`.

    They take their seats in order, and the last of them takes any that are left.
    """
    own = [bot.choose for bot in given if isinstance(bot, OwnBot)]
    if OWN in kinds and not own:
        raise WrongCall("own-bot-missing")
    if unknown := [kind for kind in kinds if kind and kind not in (*BOTS, OWN)]:
        raise Refusal("unknown-bot", name=unknown[0], choices=list(BOTS))
    waiting = iter(own)
    return [next(waiting, own[-1]) if kind == OWN else BOTS.get(kind or "") for kind in kinds]
