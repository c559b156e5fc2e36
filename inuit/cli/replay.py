"""`inuit replay`."""

import click

from inuit.cli import shell
from inuit.cli.options import json_option
from inuit.game.audit import check_dice, check_result
from inuit.game.findings import short_head
from inuit.game.game import Game
from inuit.refusal import WrongCall
from inuit.views import terminal
from inuit.views.language import _


@shell.command("replay", "replay game.jsonl", "replay game.jsonl --turn 12 --json")
@click.argument("game")
@click.option("--turn", type=int, metavar="N", help="Stop after turn N; 0 is the start.")
@click.option(
    "--before-correction",
    type=int,
    metavar="N",
    help="Show it as it stood before its Nth correction.",
)
@json_option
def replay(game: str, turn: int | None, before_correction: int | None, as_json: bool) -> None:
    """The chain and the rules are checked first: a damaged record is never shown."""
    shown = shell.load(game, legal=before_correction is None)
    if before_correction is not None:
        shown = _before_correction(shown, before_correction)
    doubts = [it.what.at(source=game) for it in check_dice(shown) if it.severity == "fault"]
    if doubts:
        raise doubts[0]
    if as_json:
        from inuit.views.as_json import position_json

        shell.print_json(position_json(shown, turn))
    else:
        _tell(shown, turn)
    for finding in check_result(shown):
        finding.what.place = finding.what.place._replace(source=game, line=None)
        shell.complain(finding.what)


def _before_correction(game: Game, number: int) -> Game:
    corrections = game.history.corrections
    if not 1 <= number <= len(corrections):
        raise WrongCall("no-such-correction", number=number, count=len(corrections))
    earlier = game.as_of(corrections[number - 1].seq - 1)
    earlier.require_legal()
    return earlier


def _tell(game: Game, turn: int | None) -> None:
    console, stages = shell.console(), game.up_to(turn)
    shell.say(*terminal.heading(game), "", *terminal.story(stages, game.names, console.width), "")
    console.print(terminal.table(stages[-1].after, game.names, console))
    if corrections := len(game.history.corrections):
        shell.say(_('Corrections: {n}. "inuit audit" lists them.', n=corrections))
    shell.say(_("Head: {head}", head=short_head(game.head)))
