"""Many games among bots, to see what a ruleset is like."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from inuit.analysis.bots import AnyBot, bot_name, kind_of, seat_bots
from inuit.analysis.estimates import Estimate
from inuit.analysis.playout import shares_of_win
from inuit.base.cores import spread
from inuit.game.dice.chance import new_secret
from inuit.game.dice.playing import DealtGame, new_game
from inuit.game.game import Game
from inuit.game.sheets.header import Header
from inuit.log.chain import as_bytes
from inuit.rules.events import HoleFished
from inuit.rules.ruleset import Ruleset


class SimulatedGame(NamedTuple):
    """What is kept of one game. `shares` and `points` go by bot, wherever each sat."""

    turns: int
    end: str
    first_seat: float
    shares: list[float]
    points: list[int]
    catches: Counter[int]
    record: bytes | None


class Summary(NamedTuple):
    """What many games show."""

    games: int
    turns: Estimate
    shortest: int
    longest: int
    ends: dict[str, int]
    first_seat: Estimate
    wins: list[Estimate]
    points: list[Estimate]
    catches: dict[int, int]
    """How many dips brought 0, 1, 2, … fish."""


def bot_game(rules: Ruleset, bots: Sequence[AnyBot], seed: int) -> Game:
    """A whole game among bots, seated in this order."""
    names: list[str] = []
    for bot in bots:
        names.append(bot_name(bot, names))
    header = Header(names=list(names), named_rules=rules, texts={"title": "A generated game"})
    secret, kinds = new_secret(seed), [kind_of(bot) for bot in bots]
    dealt = DealtGame(new_game(header, kinds, secret, seeded=True), secret, seat_bots(kinds, bots))
    while not dealt.game.position.end:
        dealt.advance()
    return dealt.game


def simulate(
    rules: Ruleset,
    bots: Sequence[AnyBot],
    games: int,
    seed: int,
    *,
    workers: int | None = None,
    keep: bool = False,
) -> Iterator[SimulatedGame]:
    """Each game's outcome, in order. The bots move up a seat from game to game."""
    work = partial(_play_one, rules, bots, seed, keep)
    return spread(work, range(games), workers, batch=1 if "search" in bots else 10)


def summarise(outcomes: Iterable[SimulatedGame]) -> Summary:
    """Count and average."""
    games = [outcome._replace(record=None) for outcome in outcomes]
    turns = [game.turns for game in games]
    return Summary(
        games=len(games),
        turns=Estimate.mean_of(turns),
        shortest=min(turns),
        longest=max(turns),
        ends=dict(Counter(game.end for game in games).most_common()),
        first_seat=Estimate.share_of([game.first_seat for game in games]),
        wins=[
            Estimate.share_of(shares)
            for shares in zip(*(game.shares for game in games), strict=True)
        ],
        points=[
            Estimate.mean_of(points)
            for points in zip(*(game.points for game in games), strict=True)
        ],
        catches=dict(sorted(sum((game.catches for game in games), Counter()).items())),
    )


def _play_one(
    rules: Ruleset, bots: Sequence[AnyBot], seed: int, keep: bool, number: int
) -> SimulatedGame:
    shift = number % len(bots)
    game = bot_game(rules, [*bots[shift:], *bots[:shift]], seed * 10**9 + number)
    position, seats = game.position, [(bot - shift) % len(bots) for bot in range(len(bots))]
    shares, points = shares_of_win(position), position.points
    dips = (e for stage in game.turns for e in stage.entry.events if isinstance(e, HoleFished))
    return SimulatedGame(
        turns=position.turn,
        end=str(position.end),
        first_seat=shares[0],
        shares=[shares[seat] for seat in seats],
        points=[points[seat] for seat in seats],
        catches=Counter(dip.catch.big + dip.catch.small for dip in dips if dip.catch),
        record=as_bytes(game.events) if keep else None,
    )
