"""The statistics as a page for a class's lesson on chance."""

from collections.abc import Sequence
from pathlib import PurePath

from inuit.analysis.statistics.tallies import Tally
from inuit.base.language import _, tenths
from inuit.features.statistics import words
from inuit.features.statistics.counting import Statistics
from inuit.features.statistics.words import Chart
from inuit.views.pages import render


def statistics_html(found: Statistics) -> str:
    """The lesson page. A whole class sees it, so it names no child if anyone's rolls stand out."""
    tables = [(PurePath(title).name, tally) for title, tally in words.named_tables(found)]
    players = [] if any(found.verdict.players) else words.named_players(found)
    groups = [(_("Table by table"), tables if tables[1:] else []), (_("Player by player"), players)]
    return render(
        "statistics.html",
        title=_("Dice and chance"),
        summary=words.summary(found),
        verdict=words.verdict(found, with_names=False),
        charts=list(words.charts(found.everyone)),
        groups=[
            (heading, charts, len(named[_MOST_CHARTS:]))
            for heading, named in groups
            if (charts := _small_charts(named[:_MOST_CHARTS], found.everyone))
        ],
        remarks=list(words.remarks(found)),
        tenths=tenths,
    )


_MOST_CHARTS = 200


def _small_charts(named: Sequence[tuple[str, Tally]], everyone: Tally) -> list[Chart]:
    return [
        Chart(name, _("Expected"), [*bars, words.fish_bar(tally)])
        for name, tally in named
        if (bars := words.face_bars(tally, "symbol", everyone))
    ]
