"""`inuit fork`."""

import click

from inuit.cli import shell
from inuit.cli.options import PATH_OR_NAME, json_option
from inuit.game import forks
from inuit.game.recorder import save
from inuit.views.as_json import position_json
from inuit.views.language import _
from inuit.views.narration import tell_state


@shell.command(
    "fork", "fork game.jsonl what-if.jsonl --redo 12", "fork game.jsonl rematch.jsonl --turn 0"
)
@click.argument("game", type=PATH_OR_NAME)
@click.argument("new", type=PATH_OR_NAME)
@click.option("--turn", type=int, metavar="N", help="Branch after turn N; 0 is the start.")
@click.option("--redo", type=int, metavar="N", help="Branch after the roll of turn N.")
@json_option
def fork(game: str, new: str, turn: int | None, redo: int | None, as_json: bool) -> None:
    """NEW stands alone, and GAME is not touched. Go on with "inuit record" or "inuit play"."""
    point = turn if redo is None else redo
    if point is None or (turn is not None and redo is not None):
        raise click.UsageError("Give either --turn or --redo.")
    branch = forks.fork(shell.load(game), point, redo=redo is not None)
    branch = save(shell.places().stream(new), None, branch)
    if as_json:
        shell.print_json(position_json(branch))
        return
    shell.say(
        _("Forked {game} as {new}.", game=game, new=new)
        + " "
        + tell_state(branch.position, branch.names),
        _('Go on with "inuit record {new}" or "inuit play {new}".', new=new),
    )
