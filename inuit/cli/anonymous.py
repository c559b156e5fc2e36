"""What `--anonymous` does for the commands that keep a game's notes."""

from collections.abc import Sequence

from inuit.app.records import tournaments_behind
from inuit.base.refusal import Refusal, notice
from inuit.cli import printing, shell
from inuit.features.privacy.disguise import in_colours
from inuit.game.game import Game


def without_names(games: Sequence[Game]) -> list[Game]:
    """The games with colours for names. Says what was changed, and what may be left."""
    try:
        tournaments = tournaments_behind(shell.repository(), games)
    except Refusal as refusal:
        if in_colours(games).has_texts:  # Without any, no other entrant can be named.
            raise refusal.hint("entrants-unknown") from None
        tournaments = []
    disguised = in_colours(games, tournaments)
    printing.complain(*disguised.notices)
    if disguised.has_texts:
        printing.complain(notice("texts-kept"))
    return disguised.games
