"""`inuit replay --step`: a game in the terminal, with single keys."""

from collections.abc import Callable

from prompt_toolkit import Application, prompt
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import Layout, Window
from rich.text import Text

from inuit.app.loading import GameRef, find_game
from inuit.base.language import _
from inuit.base.refusal import Refusal
from inuit.cli import printing, shell
from inuit.features.recording import games
from inuit.game.game import Game
from inuit.views import narration
from inuit.views.frames import frames_of
from inuit.views.refusals import message
from inuit.views.terminal.games import table


class Stepper:
    """Shows one frame at a time."""

    def __init__(self, ref: GameRef, game: Game, turn: int) -> None:
        self.ref, self.game = ref, game
        self.frames = list(frames_of(game.stages, game.names))
        self.by_action = self.hiding = False
        self.index, self.notice = 0, ""
        self._jump(turn)

    def run(self) -> None:
        """Obey keys until the user leaves."""
        actions: dict[str, Callable[[], None]] = {
            **dict.fromkeys(["right", "pagedown", " ", "enter", "n"], lambda: self._step(1)),
            **dict.fromkeys(["left", "pageup", "backspace", "b", "p"], lambda: self._step(-1)),
            "a": lambda: setattr(self, "by_action", not self.by_action),
            "h": lambda: setattr(self, "hiding", not self.hiding),
            "g": self._ask_turn,
            "w": self._write_note,
            "f": self._fork,
        }
        while True:
            self._show()
            action = actions.get(_next_key([*actions, "q", "c-c", "c-d"]))
            if action is None:
                return
            try:
                action()
            except Refusal as refusal:
                self.notice = message(refusal)
            except (KeyboardInterrupt, EOFError):
                continue

    def _show(self) -> None:
        frame, names, console = self.frames[self.index], self.game.names, printing.console()
        turn = frame.stage.turn
        remarks = (
            [text for _kind, text in narration.remarks(frame.stage)]
            if frame.kind == "whole"
            else []
        )
        if frame.kind == "roll" and self.hiding:
            remarks = [_("What would you do?")]
        console.clear()
        console.print(table(frame.position, names, console))
        console.print(Text(f"{turn}. " * bool(turn) + frame.sentence, "bold"))
        printing.say(*remarks, *filter(None, [self.notice]))
        keys = [
            (_("n next, b back, g go to"), ""),
            (_("a actions"), "reverse" if self.by_action else ""),
            (_("h hide"), "reverse" if self.hiding else ""),
            (_("w write a note, f fork, q quit"), ""),
        ]
        console.print(Text(", ", "dim").join(Text(*key) for key in keys))
        self.notice = ""

    def _step(self, direction: int) -> None:
        stops = {"whole": True, "roll": self.hiding or self.by_action, "action": self.by_action}
        ahead = range(self.index + direction, len(self.frames) if direction > 0 else -1, direction)
        self.index = next((at for at in ahead if stops[self.frames[at].kind]), self.index)

    def _jump(self, turn: int) -> None:
        self.game.up_to(turn)
        own = [index for index, frame in enumerate(self.frames) if frame.stage.turn == turn]
        wholes = (index for index in own if self.frames[index].kind == "whole")
        self.index = own[0] if self.hiding else next(wholes)

    def _ask_turn(self) -> None:
        typed = prompt(_("Go to turn") + "> ").strip()
        if typed.isdecimal():
            self._jump(int(typed[:9]))

    def _write_note(self) -> None:
        if text := prompt(_("Note") + "> ").strip():
            turn = self.frames[self.index].stage.turn
            self.game = games.add_note(
                shell.repository(), games.with_known(self.ref, self.game), text, turn
            )
            self.frames = list(frames_of(self.game.stages, self.game.names))

    def _fork(self) -> None:
        frame = self.frames[self.index]
        if name := prompt(_("Name of the fork") + "> ").strip():
            repository, parent = shell.repository(), games.with_known(self.ref, self.game)
            games.fork(
                repository,
                parent,
                find_game(repository, name),
                frame.stage.turn,
                redo=frame.kind != "whole",
            )
            self.notice = _("Forked {game} as {new}.", game=self.ref.stream.label, new=name)


def _next_key(keys: list[str]) -> str:
    bindings = KeyBindings()
    for key in keys:

        @bindings.add(key)
        def _leave(event: KeyPressEvent, key: str = key) -> None:
            event.app.exit(result=key)

    waiting: Application[str] = Application(Layout(Window(height=1)), key_bindings=bindings)
    try:
        return waiting.run()
    except EOFError:
        return "q"
