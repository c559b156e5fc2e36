"""Rolls and catches as bars and tables."""

from collections.abc import Iterator

from rich.cells import cell_len

from inuit.app.statistics import Statistics
from inuit.base.language import _, tenths
from inuit.views import statistics as words
from inuit.views.statistics import Chart
from inuit.views.terminal.columns import columns

_LONGEST_BAR = 44


def statistics_lines(found: Statistics, width: int, *, plain: bool) -> Iterator[str]:
    """Charts of all rolls and catches, and a row for each table and player."""
    yield words.summary(found)
    for chart in words.charts(found.everyone):
        yield from ("", *_chart_lines(chart, width, plain=plain))
    for rows in words.tally_tables(found):
        yield from ("", *columns(rows, "<>>>>>>"))
    yield ""


def _chart_lines(chart: Chart, width: int, *, plain: bool) -> Iterator[str]:
    full, light = "#." if plain else "█░"
    rows = [
        row
        for label, seen, expected in chart.bars
        for row in ([label, str(seen)], ["", tenths(expected)])
    ]
    lines = columns(rows, "<>")
    room = max(10, min(_LONGEST_BAR, width - max(map(cell_len, lines)) - 5))
    lengths = (round(room * it / chart.scale) for bar in chart.bars for it in bar[1:])
    yield f"{chart.title}   {full} {_('Seen')}   {light} {chart.beside}"
    for at, (line, length) in enumerate(zip(lines, lengths, strict=True)):
        yield f"  {line}  {(light if at % 2 else full) * length}".rstrip()
