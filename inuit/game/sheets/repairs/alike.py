"""What a hand or an eye takes one thing for."""

from functools import lru_cache
from itertools import permutations

from inuit.rules.board import Board

_LOOK_ALIKE = ("bdh", "ceo", "adou", "gqy", "ijl", "ft", "ag", "mnhr", "uv", "kh")
_DIGITS_ALIKE = ("17", "27", "38", "35", "56", "068", "49", "14", "09", "89")
_KEYBOARD = ("1234567890", "qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS = {key: (row, at) for row, keys in enumerate(_KEYBOARD) for at, key in enumerate(keys)}
_PAIRS = {pair for group in (*_LOOK_ALIKE, *_DIGITS_ALIKE) for pair in permutations(group, 2)}


def are_alike(one: str, other: str) -> bool:
    """Whether two words differ in one character, by one that looks alike or is on the next key."""
    differing = [pair for pair in zip(one, other, strict=False) if pair[0] != pair[1]]
    if len(one) != len(other) or len(differing) != 1:
        return False
    return differing[0] in _PAIRS or _are_next_keys(*differing[0])


@lru_cache(maxsize=4096)
def holes_like(name: str, board: Board) -> list[str]:
    """A hole's neighbours, and those with names like its own. It need not be on the board."""
    near = board.named(board.near[board.numbers[name]]) if name in board.numbers else []
    return [*near, *(it for it in board.names if are_alike(name, it) and it not in near)]


def _are_next_keys(one: str, other: str) -> bool:
    (row, at), (other_row, other_at) = sorted((_KEYS[one], _KEYS[other]))
    return (other_row - row, other_at - at) in ((0, 1), (1, 0), (1, -1))
