"""What is allowed in a board, but is most likely a slip of whoever entered it."""

from collections.abc import Iterator

from inuit.base.refusal import Notice, notice
from inuit.rules.board import Board, Holes


def flaws_of(board: Board) -> Iterator[Notice]:
    """A notice for each flaw, with its holes in `these`. A lone hole is reported only once."""
    linked = board.around(board.everywhere)
    if lonely := board.everywhere & ~linked:
        yield notice("no-neighbour", these=board.named(lonely))
    for label, floe in board.floes.items():
        if apart := _apart(board, floe & linked):
            yield notice("floe-in-pieces", floe=label, these=board.named(apart))
    if apart := _apart(board, linked):
        yield notice("ice-falls-apart", these=board.named(apart))


def _apart(board: Board, holes: Holes) -> Holes:
    """Those of `holes` that are not connected to the largest piece of them."""
    pieces, left = [0], holes
    while left:
        piece = left & -left
        while (grown := piece | board.around(piece) & holes) != piece:
            piece = grown
        pieces.append(piece)
        left &= ~piece
    return holes & ~max(pieces, key=int.bit_count)
