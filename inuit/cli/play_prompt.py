"""The prompt of `inuit play`."""

import sys
from collections.abc import Callable, Iterable

from rich.text import Text

from inuit.app.sitting import Sitting
from inuit.cli import shell
from inuit.game.game import Game
from inuit.refusal import Conflict, Refusal, Unavailable
from inuit.rules import engine
from inuit.rules.position import Position
from inuit.views import narration, terminal, words
from inuit.views.language import _
from inuit.views.refusals import message


class Teller:
    """Runs a sitting, and tells each step once it is stored."""

    def __init__(self, sitting: Sitting, *, quiet: bool) -> None:
        self.sitting, self.quiet, self.console = sitting, quiet, shell.console()
        self.told = len(sitting.game.events)

    def run(self) -> None:
        """Play until the game ends or the person leaves."""
        ask, draft, shown = None, "", ""
        self._tell(self.sitting.advance())
        while not self.sitting.game.position.end:
            game = self.sitting.game
            ask = ask or self._asker()
            if game.head != shown:
                shown = game.head
                self._show_table()
            line = ask(_question(game), draft)
            if line is None or line.strip().lower() in ("quit", "exit"):
                return
            draft = "" if self._take(line) else line
            self._tell(self.sitting.advance())
        self._show_table()

    def _take(self, line: str) -> bool:
        if line.strip().lower() == "help":
            shell.say(
                _('Type as in "d4", "move e6" or "melt a1"; or done, undo, quit, stop: reason.')
            )
            return True
        try:
            self._tell(self.sitting.take(line))
        except (Conflict, Unavailable):
            raise
        except Refusal as refusal:
            shell.say(message(refusal), err=True)
            return False
        return True

    def _asker(self) -> Callable[[str, str], str | None]:
        if not sys.stdin.isatty():
            return lambda _question, _draft: (
                sys.stdin.buffer.readline().decode(errors="replace") or None
            )
        from inuit.cli.asking import Asker

        return Asker(lambda typed: _suggestions(self.sitting.game.position, typed)).ask

    def _tell(self, games: Iterable[Game]) -> None:
        for game in games:
            for stage in game.stages[-2:]:
                steps = (step for step in stage.steps() if step.seq > self.told and not self.quiet)
                number = f"{stage.turn}. " if stage.entry.kind == "turn" else ""
                shell.say(
                    *(
                        number + text
                        for step in steps
                        if (text := narration.tell_step(step, game.names))
                    )
                )
            self.told = len(game.events)

    def _show_table(self) -> None:
        game = self.sitting.game
        if not self.quiet:
            self.console.print(Text("\n") + terminal.table(game.position, game.names, self.console))
            shell.say_wrapped(*(_options(game.position) if game.position.started else ()))


def _question(game: Game) -> str:
    position, player = game.position, game.names[game.position.seat]
    if not position.started:
        return _("{player}, your first hole", player=player) + "> "
    return f"{player} ({words.dots(position.dots_left)})> "


def _options(position: Position) -> list[str]:
    lines = [
        f"  {verb} {' '.join(position.board.named(it))}"
        for verb, it in engine.options(position).items()
    ]
    return [*lines, "  done"] if engine.may_end_turn(position) else lines


def _suggestions(position: Position, typed: str) -> list[str]:
    legal, said = engine.options(position), typed.lower().split()
    usual = position.roll.symbol if position.roll else "place"
    holes = position.board.named(legal.get(said[-1] if said and said[-1] in legal else usual, 0))
    return holes if said or not position.roll else [*holes, *legal, "done"]
