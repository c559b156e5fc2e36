"""`inuit review`."""

import click

from inuit.analysis import review as analysis
from inuit.analysis.review import Review
from inuit.base.language import _
from inuit.cli import printing, shell
from inuit.cli.options import PATH_OR_NAME, PLAYOUT_COUNT, jobs_option, json_option
from inuit.game.game import Game
from inuit.views.outgoing.analysis import review_view
from inuit.views.terminal.review import review_lines


@shell.command("review", "review game.jsonl", "review game.jsonl --every-turn --playouts 1000")
@click.argument("game", type=PATH_OR_NAME)
@click.option("--every-turn", is_flag=True, help="List each turn's roll, choice and catch.")
@click.option(
    "--playouts",
    type=PLAYOUT_COUNT,
    metavar="N",
    help="Play N games to their end for each estimate. This is slower.",
)
@click.option(
    "--seed",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Another seed gives other playouts.",
)
@jobs_option
@json_option
def review(
    game: str, every_turn: bool, playouts: int | None, seed: int, jobs: int | None, as_json: bool
) -> None:
    """Chances come from playing on with greedy players, the ruleset's dice and an even sea."""
    played = shell.load(game)
    found = reviewed(played, playouts, seed, jobs)
    lines = review_lines(found, played, game, printing.console(), every_turn=every_turn)
    printing.show(as_json, review_view(found, played, game), lines)


def reviewed(game: Game, playouts: int | None, seed: int = 0, jobs: int | None = None) -> Review:
    """Review a game, with a progress bar."""
    with printing.progress_bar(_("Reviewing")) as show:
        return analysis.review(game, playouts, seed, jobs, show)
