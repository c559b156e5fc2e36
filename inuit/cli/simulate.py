"""`inuit simulate`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from inuit.analysis.estimates import Estimate
from inuit.base.language import _, later, listed, tenths
from inuit.cli import printing, shell
from inuit.cli.bots import BotName, load_bot
from inuit.cli.options import PATH, jobs_option, json_option, rules_option
from inuit.features.what_if import simulating
from inuit.features.what_if.review import percent
from inuit.features.what_if.simulating import Simulation, simulation_view
from inuit.views.terminal.columns import columns


@shell.command(
    "simulate",
    "simulate --rules house.toml --players 4",
    "simulate --bot search --bot greedy --games 100 --seed 1",
    "simulate --bot mybot:choose --bot greedy",
)
@rules_option
@click.option(
    "--bot",
    "bots",
    multiple=True,
    type=BotName(),
    help="A bot; repeat for each. Default: greedy.",
)
@click.option(
    "--players", type=click.IntRange(2, 4), metavar="N", help="Fill N seats; the last bot repeats."
)
@click.option(
    "--games",
    type=click.IntRange(1, simulating.MOST_GAMES),
    default=1000,
    show_default=True,
    metavar="N",
    help="How many games.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, simulating.LARGEST_SEED),
    metavar="N",
    help="Repeat an earlier run. Default: a new seed.",
)
@click.option("--save", type=PATH, metavar="FOLDER", help="Keep each game's record there.")
@jobs_option
@json_option
def simulate(
    rules: str | None,
    bots: Sequence[str],
    players: int | None,
    games: int,
    seed: int | None,
    save: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """The bots change seats from game to game. A seed gives the same result on any machine."""
    if len(bots) > (players or 4):
        raise click.UsageError("There are more bots than seats.")
    seated = [load_bot(name) for name in bots or ["greedy"]]
    seated += seated[-1:] * ((players or 2) - len(seated))
    found = simulating.simulate(
        shell.rules_finder().find(rules),
        seated,
        games,
        seed,
        workers=jobs,
        folder=save,
        watch=lambda outcomes: printing.with_progress(outcomes, games, _("Playing")),
    )
    printing.show(as_json, simulation_view(found), simulation_lines(found))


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
