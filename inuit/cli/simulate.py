"""`inuit simulate`."""

from collections.abc import Sequence
from pathlib import Path

import click

from inuit.app import simulating
from inuit.base.language import _
from inuit.cli import printing, shell
from inuit.cli.bots import BotName, load_bot
from inuit.cli.options import PATH, jobs_option, json_option, rules_option
from inuit.views.outgoing.analysis import simulation_view
from inuit.views.terminal.simulation import simulation_lines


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
