"""`inuit erase`."""

import sys

import click

from inuit.app import erasing
from inuit.cli import printing, shell
from inuit.cli.options import PATH_OR_NAME
from inuit.refusal import WrongCall
from inuit.text import tidy
from inuit.views.language import _
from inuit.views.terminal.store import aftermath_lines, erasure_lines, spared_lines


@shell.command("erase", "erase Ada game.jsonl", "erase 'Ada Meyer' --yes")
@click.argument("name")
@click.argument("games", type=PATH_OR_NAME, metavar="[GAME]...", nargs=-1)
@click.option("--yes", is_flag=True, help="Do not ask after showing what will go.")
def erase(name: str, games: tuple[str, ...], yes: bool) -> None:
    """With no GAME, the whole store. Notes that name the person go too, and heads stay the same.

    This cannot be undone.
    """
    if not tidy(name):
        raise click.UsageError("NAME is empty.")
    erasure = erasing.plan_erasure(shell.repository(), tidy(name), games)
    printing.say(*spared_lines(erasure), err=True)
    erasure.require_any()
    printing.say(*erasure_lines(erasure))
    if not yes:
        if not sys.stdin.isatty():
            raise WrongCall("say-yes")
        click.confirm(_("Erase these for good?"), abort=True)
    printing.say(*aftermath_lines(erasing.erase(shell.repository(), erasure)))
