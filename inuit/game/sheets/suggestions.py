"""Finds what a line with a slip in it was meant to say. Only a line that was tried is suggested."""

import contextlib
import itertools
import re
from collections.abc import Callable, Iterator, Sequence

from inuit.base.refusal import Refusal, Unreadable
from inuit.base.spelling import nearest
from inuit.game.sheets.actions import catch_in
from inuit.game.sheets.names import HEADER, seat_named
from inuit.game.sheets.statements import Statement, statement
from inuit.game.sheets.vocabulary import STANDARD, vocabulary
from inuit.game.sheets.words import Words
from inuit.rules.board import Board

_LONGEST_LINE = 250
_MOST_SLIPS = 4
_MOST_TRIALS = 12
_FREE_TEXT = {*HEADER, "stop"} - {"start"}


@contextlib.contextmanager
def suggesting(
    line: Statement, names: Sequence[str], board: Board, trial: Callable[[Statement], object]
) -> Iterator[None]:
    """Add to a refusal of the line the nearest one that the `trial` does not refuse."""
    try:
        yield
    except Refusal as refusal:
        is_slip = isinstance(refusal, Unreadable) or refusal.code == "no-such-hole"
        if is_slip and line.key not in _FREE_TEXT and not suggestion_in(refusal):
            for text in itertools.islice(_respelt(str(line), tuple(names), board), _MOST_TRIALS):
                with contextlib.suppress(Refusal):
                    trial((statement(text, names=names) or line)._replace(offset=line.offset))
                    refusal.hint("did-you-mean", text=text)
                    break
        raise


def suggestion_in(refusal: Refusal) -> str | None:
    """What a refusal suggests."""
    return next(
        (reason.values["text"] for reason in refusal.hints if reason.code == "did-you-mean"), None
    )


def _respelt(line: str, names: tuple[str, ...], board: Board) -> Iterator[str]:
    """The line with known words in place of unknown ones, the fewest changes first."""
    if len(line := " ".join(line.split())) > _LONGEST_LINE:
        return
    facts, *remarks = re.split("([!#])", line, maxsplit=1)
    # Every other piece is a word, or a hole that has a space before its number.
    pieces = re.split(r"((?<!\w)[A-Za-z] \d+(?!\w)|[^\W_]+)", facts)
    near = {place: _near(pieces[place], names, board) for place in range(1, len(pieces), 2)}
    # "2b" is a hole the wrong way round only where it is not a catch.
    has_dips = any(word.means == "fish" for word in Words(facts, board.numbers))
    slips = [at for at in near if near[at] and not (has_dips and catch_in(pieces[at].lower()))]
    slips = slips[:_MOST_SLIPS]
    for count in range(1, len(slips) + 1):
        for places in itertools.combinations(slips, count):
            for words in itertools.product(
                *(near[place][: 3 if count == 1 else 1] for place in places)
            ):
                changed = dict(enumerate(pieces)) | dict(zip(places, words, strict=True))
                yield "".join([*changed.values(), *remarks])


def _near(typed: str, names: tuple[str, ...], board: Board) -> list[str]:
    word, known = typed.lower(), vocabulary()
    parts = sorted(re.findall(r"\d+|[^\W\d]+", word), key=str.isdigit)
    if word not in board.numbers and "".join(parts) in board.numbers:
        return ["".join(parts)]
    is_known = Words(word, board.numbers).peek().kind != "unknown" or word in known.keys
    if is_known or not word.isalpha() or catch_in(word) or seat_named(word, names) is not None:
        return []
    single = [first for first, own in known.phrases.items() if any(not rest for rest, _ in own)]
    firsts = [name.split()[0] for name in names]
    # Of words that differ only in their accents, the one that comes last here is suggested.
    words = sorted({*single, *known.keys, *STANDARD}, key=lambda word: (not word.isascii(), word))
    return nearest(word, [*words, *firsts])
