"""The prompt of `inuit record`: a line a turn, with the board after each."""

from rich.text import Text

from inuit.app.scribe import Scribe
from inuit.cli import shell
from inuit.cli.asking import Asker
from inuit.cli.writing import carry_out, show_last_correction
from inuit.game.sheets.completion import next_words
from inuit.game.sheets.statements import Statement, statement
from inuit.refusal import Conflict, Refusal
from inuit.views import terminal
from inuit.views.language import _, later
from inuit.views.refusals import message

_HELP = (
    ("hack 2+3 d4 d5", later("the axe, 2 white and 3 blue dots, two holes")),
    ("move 3+1 c6", later("a walk, by its end")),
    ("fish 3+drop d5=1b2s melt a1", later("a dip with its catch, and the weather")),
    ("? 2+2 move d6 hack e6", later("the question mark: say each verb")),
    ("... ! reason", later("let it stand as it was played")),
    ("... # note", later("add a remark")),
    ("skip, unseen", later("a turn that was not played, or not seen")),
    ("seen: Ada c6 2b5s; open d4", later("what is on the table now")),
    ("leave: Ben, stop: time", later("a player leaves; the game is stopped")),
    ("rules: beginner, title: ...", later("before the start: other rules, a title")),
    ("undo, note ..., board, quit", later("Tab completes holes; Ctrl-D leaves")),
)


def ask_at_table(scribe: Scribe) -> None:
    """Take lines until the game has its result, or the scribe leaves."""
    asker = Asker(lambda typed: next_words(scribe.preview(), typed) if scribe.has_players else [])
    shell.say(_('Each line is saved as you enter it. Type "help" for examples.'))
    _show(scribe, key=True)
    draft = ""
    while (line := asker.ask(_question(scribe), draft)) is not None:
        draft, word = "", line.strip().lower()
        if word == "help":
            shell.say(*(f"  {example:<29}{_(meaning)}" for example, meaning in _HELP))
        elif word == "board":
            _show(scribe, key=True)
        elif not word and _wanted(scribe) == "result":
            return
        elif typed := statement(line):
            try:
                if not _take(scribe, typed):
                    return
            except Refusal as refusal:
                shell.console().print(Text(message(refusal), "red"))
                draft = line
                if isinstance(refusal, Conflict):
                    _show(scribe)


def _take(scribe: Scribe, typed: Statement) -> bool:
    """False when there is nothing more to ask."""
    wanted, before, word = _wanted(scribe), scribe.game, typed.text.lower()
    is_command = word in ("undo", "quit", "exit") or word.startswith("note ")
    if (
        wanted
        and typed.key == "turn"
        and not is_command
        and not (wanted == "result" and "!" in word)
    ):
        typed = typed._replace(key=wanted)
    if not carry_out(scribe, typed):
        return False
    game = scribe.game
    if game and before and game.history.corrections != before.history.corrections:
        show_last_correction(game)
    elif game:
        shell.say(*terminal.story(game.stages[-1:], game.names, shell.console().width))
    if typed.key == "result":
        return False
    _show(scribe, key=typed.key == "players")
    return True


def _wanted(scribe: Scribe) -> str | None:
    """The line that is asked for, so that its keyword need not be typed."""
    if not scribe.has_players:
        return "players"
    game = scribe.preview()
    if not game.position.started:
        return "start"
    return (
        "result" if game.position.end and not game.position.in_turn and not game.declared else None
    )


def _question(scribe: Scribe) -> str:
    wanted = _wanted(scribe)
    if wanted == "players":
        return _("Players, in order, with commas between") + "> "
    game = scribe.preview()
    names = ", ".join(game.names)
    if wanted == "start":
        return _("Start holes of {names}", names=names) + "> "
    if wanted == "result":
        return _("Declared result for {names} (Enter for none)", names=names) + "> "
    return f"{game.position.turn + 1}. {game.names[game.position.seat]}> "


def _show(scribe: Scribe, *, key: bool = False) -> None:
    if scribe.has_players:
        game, console = scribe.preview(), shell.console()
        console.print(terminal.table(game.position, game.names, console, key=key))
