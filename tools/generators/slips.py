"""Generated sheets with a planted slip of the pen. This works on text, and knows no search."""

import random
import re
from typing import NamedTuple

from inuit.game.sheets.writer import entry_lines, header_lines

LOOKS_LIKE = dict(zip("abcdefghi1735689", "ddebctabj7186534", strict=True))
TYPES_LIKE = dict(zip("abcdefghijk123456789", "svdfrghjokj234567898", strict=True))
CATCHES = ("0", "1s", "2s", "3s", "1b", "2b", "1b1s", "1b2s")


class Planted(NamedTuple):
    text: str
    kind: str
    turn: int


def typed_turns(game):
    """A game's turns as a hurried typist has them: no numbers and no names."""
    return [line.partition(": ")[2] for line in entry_lines(game, numbered=False)[1:]]


def sheet_of(game, turns, header=None):
    result = ", ".join(map(str, game.points))
    lines = [*(header or header_lines(game.history.setup)), entry_lines(game)[0], *turns]
    return "\n".join([*lines, f"result: {result}", ""])


def plant(game, rng: random.Random, kind=None, header=None):
    """The game's sheet with one slip, which may be harmless."""
    kind, turns = kind or rng.choice(list(SLIPS)), typed_turns(game)
    for at in rng.sample(range(len(turns) - 1), len(turns) - 1):
        changed = SLIPS[kind](turns[at : at + 2], game.rules.board, rng)
        if changed not in (None, turns[at : at + 2]):
            text = sheet_of(game, [*turns[:at], *changed, *turns[at + 2 :]], header)
            return Planted(text, kind, at + 1 + (kind == "doubled line"))
    return None


def _in_a_line(change):
    """A slip that replaces one match of a pattern in the first of two lines."""

    def slip(lines, board, rng):
        pattern, replace = change(board, rng)
        if not (found := list(re.finditer(pattern, lines[0]))):
            return None
        match = rng.choice(found)
        line = lines[0][: match.start()] + replace(match[0]) + lines[0][match.end() :]
        return [re.sub(r" (move|hack|fish)(?= [a-z]+ |$)", "", " ".join(line.split())), lines[1]]

    return slip


def _holes(board):
    return rf"\b(?:{'|'.join(board.names)})\b"


def _neighbour(hole, board, rng):
    return rng.choice(board.named(board.near[board.find(hole)]) or [hole])


@_in_a_line
def wrong_hole(board, rng):
    def other(hole):
        table, at = rng.choice([LOOKS_LIKE, TYPES_LIKE]), rng.randrange(len(hole))
        alike = hole[:at] + table.get(hole[at], hole[at]) + hole[at + 1 :]
        return rng.choice([alike, _neighbour(hole, board, rng)])

    return _holes(board), other


@_in_a_line
def dropped_hole(board, rng):
    return (
        rf"(?:-| (?:melt |refreeze |freeze |thaw )?){_holes(board)}(?:=\w+)?(?= |$)",
        lambda _: "",
    )


@_in_a_line
def extra_hole(board, rng):
    def doubled(found):
        hole, is_dip, _ = found.partition("=")
        return f"{found} {_neighbour(hole, board, rng)}{is_dip and '=' + rng.choice(CATCHES)}"

    return rf"(?<!melt )(?<!freeze )(?<!thaw ){_holes(board)}(?:=\w+)?(?= |$)", doubled


@_in_a_line
def misread_dots(board, rng):
    return r"(?<=[ +])\d(?=[ +]|$)", lambda dots: str(max(1, int(dots) + rng.choice([-2, -1, 1])))


@_in_a_line
def misread_catch(board, rng):
    def other(catch):
        if catch == "0":
            return rng.choice(["1s", "1b"])
        recounted = f"{int(catch[0]) % 3 + 1}{catch[1:]}"
        return rng.choice([recounted, catch.translate(str.maketrans("bs", "sb"))])

    return r"(?<==)\w+", other


SLIPS = {
    "wrong hole": wrong_hole,
    "dropped hole": dropped_hole,
    "extra hole": extra_hole,
    "misread dots": misread_dots,
    "misread catch": misread_catch,
    "skipped line": lambda lines, board, rng: lines[1:],
    "doubled line": lambda lines, board, rng: [lines[0], *lines],
    "swapped lines": lambda lines, board, rng: lines[::-1],
}
