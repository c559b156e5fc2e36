"""Each player's chance of winning, as a chart for the terminal."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from inuit.views.terminal.ice import FIGURE_COLOURS

_BLOCKS = " ▁▂▃▄▅▆▇█"
_PLAIN_BLOCKS = " ...:::##"
_HEIGHT = 3
_MARGIN = 6


def chance_chart(
    names: Sequence[str],
    series: Sequence[Sequence[float]],
    marked: Sequence[int],
    width: int,
    *,
    plain: bool,
) -> Iterator[Text]:
    """A band for each player, over turns 0, 1, 2, …, with the `marked` turns pointed out."""
    last = len(series[0]) - 1
    count = min(width - _MARGIN - 1, (last + 1) * max(1, (width - _MARGIN - 1) // (last + 1)))
    turns = [min(last, column * (last + 1) // count) for column in range(count - 1)] + [last]
    blocks, axis = (_PLAIN_BLOCKS, "|") if plain else (_BLOCKS, "│")
    for name, chances, colour in zip(names, series, FIGURE_COLOURS, strict=False):
        yield Text(" " * _MARGIN + name, "bold")
        for row in reversed(range(_HEIGHT)):
            levels = (round(8 * min(1, max(0, chances[turn] * _HEIGHT - row))) for turn in turns)
            label = {_HEIGHT - 1: "100%", 0: "0%"}.get(row, "")
            yield Text.assemble(
                f"{label:>4} {axis}", ("".join(blocks[it] for it in levels).rstrip(), colour)
            )
    yield Text(_ruler(turns, dict.fromkeys(marked, "^")))
    step = 1 if last < 15 else 5 if last < 40 else 10 * (1 + last // 150)
    yield Text(_ruler(turns, {turn: str(turn) for turn in range(0, last + 1, step)}))


def _ruler(turns: Sequence[int], labels: dict[int, str]) -> str:
    line = ""
    for turn, label in sorted(labels.items()):
        column = next(index for index, shown in enumerate(turns) if shown >= turn)
        if column >= len(line):
            line = line.ljust(column) + label
    return " " * _MARGIN + line
