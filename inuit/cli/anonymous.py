"""What `--anonymous` does for the commands that keep a game's notes."""

from collections.abc import Sequence

from inuit.app.locator import archive_around
from inuit.app.records import TOURNAMENT, tournaments_behind
from inuit.base.refusal import Refusal, notice
from inuit.cli import printing, shell
from inuit.features.importing.archive import open_archive
from inuit.features.privacy.disguise import in_colours
from inuit.game.game import Game


def without_names(games: Sequence[Game], sources: Sequence[str]) -> list[Game]:
    """The games of those sources, with colours for names. Says what was changed or is left."""
    archives = filter(None, map(archive_around, sources))
    archived = [TOURNAMENT.read(open_archive(path).tournament, path) for path in archives]
    try:
        tournaments = tournaments_behind(shell.repository(), games)
    except Refusal as refusal:
        if in_colours(games).has_texts:  # Without any, no other entrant can be named.
            raise refusal.hint("entrants-unknown") from None
        tournaments = []
    disguised = in_colours(games, [*tournaments, *archived])
    printing.complain(*disguised.notices)
    if disguised.has_texts:
        printing.complain(notice("texts-kept"))
    return disguised.games
