"""What a simulation showed."""

from collections.abc import Iterator

from inuit.analysis.estimates import Estimate
from inuit.app.simulating import Simulation
from inuit.base.language import _, later, listed
from inuit.views.review import percent
from inuit.views.statistics import tenths
from inuit.views.terminal.columns import columns

_ENDS = {
    "fish": later("a full tub"),
    "floes": later("a hole in every floe"),
    "stopped": later("no end in sight"),
}


def simulation_lines(simulation: Simulation) -> Iterator[str]:
    """What the games show."""
    rules, bots, seed, summary = simulation
    yield _(
        "Generated games: {n}. Rules: {rules}. Seed: {seed}.",
        n=summary.games,
        rules=rules.name,
        seed=seed,
    )
    yield ""
    turns, dips = summary.turns, sum(summary.catches.values())
    yield _(
        "Length: {mean} turns, from {fewest} to {most}.",
        mean=_with_error(turns),
        fewest=summary.shortest,
        most=summary.longest,
    )
    yield _(
        "Ended by: {ends}.",
        ends=listed(f"{_(_ENDS[end])} ({n})" for end, n in summary.ends.items()),
    )
    yield _(
        "The first seat wins {share}; an even share is {even}%.",
        share=percent(summary.first_seat),
        even=round(100 / len(bots)),
    )
    shares = ", ".join(f"{fish}: {n / dips:.0%}" for fish, n in summary.catches.items())
    yield _(
        "Dips in a game: {n}. Fish in a dip: {shares}.",
        n=tenths(dips / summary.games),
        shares=shares or "-",
    )
    rows = [
        [bot, percent(wins), _with_error(points)]
        for bot, wins, points in zip(bots, summary.wins, summary.points, strict=True)
    ]
    yield from ["", *columns([[_("Bot"), _("Wins"), _("Points")], *rows], "<>>"), ""]
    yield _("± is half the width of a 95% confidence interval.")


def _with_error(estimate: Estimate) -> str:
    return f"{tenths(estimate.value)} ±{tenths(estimate.error)}"
