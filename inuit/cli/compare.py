"""`inuit compare`."""

import click

from inuit.cli import printing, shell
from inuit.cli.options import PATH_OR_NAME, json_option
from inuit.views.outgoing.analysis import comparison_view
from inuit.views.terminal.comparison import comparison_lines


@shell.command(
    "compare", "compare game.jsonl what-if.jsonl", "compare game.jsonl what-if.jsonl --turn 20"
)
@click.argument("a", type=PATH_OR_NAME)
@click.argument("b", type=PATH_OR_NAME)
@click.option(
    "--turn",
    type=click.IntRange(0),
    metavar="N",
    help="Show the boards after turn N. Default: where they part, and last.",
)
@json_option
def compare(a: str, b: str, turn: int | None, as_json: bool) -> None:
    """Names, notes and times do not count as differences."""
    sides = [(a, shell.load(a)), (b, shell.load(b))]
    found = comparison_view(sides, turn)
    printing.show(as_json, found, comparison_lines(found, sides, turn, printing.console()))
