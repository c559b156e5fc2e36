"""The prompt of `inuit play`."""

import sys
from collections.abc import Callable, Iterable

from inuit.base.language import _
from inuit.base.refusal import Conflict, Refusal, Unavailable
from inuit.cli import printing
from inuit.features.playing.session import PlaySession
from inuit.game.game import Game
from inuit.game.sheets.completion import next_dealt_words
from inuit.views import words
from inuit.views.refusals import message
from inuit.views.terminal.games import options, steps_since, table


class PlayPrompt:
    """Runs a session, and tells each step once it is stored."""

    def __init__(self, session: PlaySession, *, quiet: bool) -> None:
        self.session, self.quiet, self.told = session, quiet, len(session.game.events)

    def run(self) -> None:
        """Play until the game ends or the person leaves."""
        ask, draft, shown = None, "", ""
        self._tell(self.session.advance())
        while not (game := self.session.game).position.end:
            ask = ask or self._asker()
            if game.head != shown:
                shown = game.head
                self._show_table()
            line = ask(_question(game), draft)
            if line is None or line.strip().lower() in ("quit", "exit"):
                return
            draft = "" if self._take(line) else line
            self._tell(self.session.advance())
        self._show_table()

    def _take(self, line: str) -> bool:
        if line.strip().lower() == "help":
            printing.say(
                _('Type as in "d4", "move e6" or "melt a1"; or done, undo, quit, stop: reason.')
            )
            return True
        try:
            self._tell([self.session.take(line)])
        except (Conflict, Unavailable):
            raise
        except Refusal as refusal:
            printing.say(message(refusal), err=True)
            return False
        return True

    def _asker(self) -> Callable[[str, str], str | None]:
        if not sys.stdin.isatty():
            return lambda *_: sys.stdin.buffer.readline().decode(errors="replace") or None
        from inuit.cli.prompts.asking import Asker

        return Asker(lambda typed: next_dealt_words(self.session.game.position, typed)).ask

    def _tell(self, games: Iterable[Game]) -> None:
        for game in games:
            if not self.quiet:
                printing.say(*steps_since(game, self.told))
            self.told = len(game.events)

    def _show_table(self) -> None:
        if not self.quiet:
            game = self.session.game
            printing.say("", table(game.position, game.names, printing.console()))
            printing.say_wrapped(*options(game.position))


def _question(game: Game) -> str:
    position, player = game.position, game.names[game.position.seat]
    if not position.started:
        return _("{player}, your first hole", player=player) + "> "
    return f"{player} ({words.dots(position.dots_left)})> "
