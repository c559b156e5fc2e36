"""Plain tables for the terminal."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len


def ranking_lines(title: str | None, rows: Sequence[Sequence[str]]) -> list[str]:
    """A day's or a season's ranking, whose second column has the names."""
    return [*filter(None, [title]), *columns(rows, "><" + ">" * (len(rows[0]) - 2)), ""]


def columns(rows: Iterable[Sequence[object]], align: str) -> list[str]:
    """Rows as lines, never cut short. `align` has `<` or `>` for each column."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        gaps = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        padded = zip(row, gaps, align, strict=True)
        lines.append(
            "  ".join(c + gap if side == "<" else gap + c for c, gap, side in padded).rstrip()
        )
    return lines
