"""What the commands that add to a game have in common."""

from collections.abc import Sequence

from inuit.app.loading import GameRef, find_game
from inuit.base.language import _
from inuit.base.refusal import WrongCall, notice
from inuit.cli import printing, shell
from inuit.features.recording import games
from inuit.game.findings import Finding
from inuit.game.game import Game
from inuit.game.result import check_result
from inuit.game.sheets.doubts import doubts_about
from inuit.views.positions import snapshot_view
from inuit.views.refusals import message, offers
from inuit.views.terminal.games import saved


def writable(game: str, *, legal: bool = True) -> GameRef:
    """The game that a user named, ready to be added to."""
    if game == "-":
        raise WrongCall("only-readable")
    ref = find_game(shell.repository(), game, legal=legal)
    if aside := games.set_torn_line_aside(ref):
        printing.complain(notice("torn-line-kept", game=game, aside=aside))
    return ref


def report_saved(
    name: str, game: Game, as_json: bool, added: int = 0, findings: Sequence[Finding] = ()
) -> None:
    """Say how a game stands now, and what to check in its result and its last `added` events."""
    printing.warn(*doubts_about(game, added))
    for finding in findings or check_result(game):
        said = [_("warning"), finding.place.player, message(finding)]
        printing.say(": ".join(filter(None, said)), *offers(finding), err=True)
    printing.show(as_json, snapshot_view(game), saved(name, game))
