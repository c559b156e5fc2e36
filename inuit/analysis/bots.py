"""The bots, by the names that users and records call them."""

from inuit.analysis.basic_bots import greedy_bot, random_bot
from inuit.analysis.search import search_bot
from inuit.game.dice.playing import Bot

BOTS: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "search": search_bot}


def bot_name(kind: str, taken: list[str]) -> str:
    """A player's name for a bot, which differs from those taken."""
    names = (f"{kind.title()} {number}".removesuffix(" 1") for number in range(1, len(taken) + 2))
    return next(name for name in names if name.casefold() not in map(str.casefold, taken))
