"""The prompt of `inuit record`: a line a turn, with the board after each."""

from rich.text import Text

from inuit.base.language import _, later
from inuit.base.refusal import Conflict, Notice, Refusal, Repair
from inuit.cli import printing
from inuit.cli.prompts.asking import Asker
from inuit.cli.prompts.mending import confirmed, show_repairs
from inuit.features.recording.session import RecordingSession
from inuit.game.sheets.drafts import next_words
from inuit.game.sheets.statements import Statement, statement
from inuit.views.refusals import message
from inuit.views.terminal.event_log import last_correction
from inuit.views.terminal.games import story, table

_HELP = (
    ("hack 2+3 d4 d5", later("the axe, 2 white and 3 blue dots, two holes")),
    ("move 3+1 c6", later("a walk, by its end")),
    ("fish 3+drop d5=1b2s melt a1", later("a dip with its catch, and the weather")),
    ("? 2+2 move d6 hack e6", later("the question mark or the star: say each verb")),
    ("... ! reason", later("let it stand as it was played")),
    ("... # note", later("add a remark")),
    ("skip, unseen", later("a turn that was not played, or not seen")),
    ("seen: Ada c6 2b5s; open d4", later("what is on the table now")),
    ("leave: Ben, stop: time", later("a player leaves; the game is stopped")),
    ("rules: beginner, title: ...", later("before the start: other rules, a title")),
    ("undo, note ..., board, quit", later("Tab completes holes; Ctrl-D leaves")),
)


def ask_at_table(session: RecordingSession) -> None:
    """Take lines until the game has its result, or the scribe leaves."""
    asker = Asker(lambda typed: next_words(session.preview(), typed) if session.has_players else [])
    printing.say(_('Each line is saved as you enter it. Type "help" for examples.'))
    printing.say(_("Rules: {name}.", name=session.rules.name))
    _show(session, key=True)
    draft, queried, offered = "", None, dict[str, tuple[Repair, str]]()
    while (line := asker.ask(_question(session), draft)) is not None:
        draft, word = "", line.strip().lower()
        if word in offered:
            draft, offered = _mend(session, asker, *offered[word]), {}
        elif word == "help":
            printing.say(*(f"  {example:<29}{_(meaning)}" for example, meaning in _HELP))
        elif word == "board":
            _show(session, key=True)
        elif not word and session.wanted == "result":
            return
        elif typed := statement(line, names=session.names, needs_colon=not session.has_players):
            if (query := session.query(typed)) and query != queried:
                advice = _("Look at the dice again. Change the line, or press Enter to record it.")
                printing.say(Text(f"{message(query)} {advice}", "yellow"))
                draft, queried = line, query
                continue
            queried, offered = None, {}
            try:
                if not _take(session, typed, query):
                    return
            except Refusal as refusal:
                _refuse(session, refusal)
                draft = line
                offered = {str(n): (it, line) for n, it in enumerate(refusal.repairs, 1)}


def _refuse(session: RecordingSession, refusal: Refusal) -> None:
    printing.say(Text(message(refusal), "red"))
    if isinstance(refusal, Conflict):
        _show(session)
    elif refusal.repairs:
        show_repairs(refusal.repairs, session.game)
        printing.say(_("If one is right, type its number in place of the line."))


def _mend(session: RecordingSession, asker: Asker, repair: Repair, refused: str) -> str:
    """Make a repair, and give the line to go on with."""
    try:
        if not (chosen := confirmed(repair, asker)):
            return refused
        if not session.mend(chosen):
            return chosen.text
        printing.say(*last_correction(session.preview()))
    except Refusal as refusal:
        _refuse(session, refusal)
    return refused


def _take(session: RecordingSession, typed: Statement, queried: Notice | None) -> bool:
    """Record a line and show what it did. Returns False when there is nothing more to ask.

    A doubt that the scribe has just confirmed, `queried`, is not shown again as a warning.
    """
    before, typed = session.game, session.as_answer(typed)
    if not session.take(typed):
        return False
    game = session.game
    if game and before and game.history.corrections != before.history.corrections:
        printing.say(*last_correction(game))
    elif typed.key == "rules":
        printing.say(_("Rules: {name}.", name=session.rules.name))
    elif game:
        printing.say(*story(game.stages[-1:], game.names, printing.console().width))
    goes_on = typed.key != "result" or typed.is_blank
    if goes_on:
        _show(session, key=typed.key == "players")
    printing.warn(
        *(reason for reason in session.new_doubts() if not queried or reason.code != queried.code)
    )
    return goes_on


def _question(session: RecordingSession) -> str:
    wanted = session.wanted
    if wanted == "players":
        return _("Players, in order, with commas between") + "> "
    game = session.preview()
    names = ", ".join(game.names)
    if wanted == "start":
        return _("Start holes of {names}", names=names) + "> "
    if wanted == "result":
        return _("Declared result for {names} (Enter for none)", names=names) + "> "
    return f"{game.position.turn + 1}. {game.names[game.position.seat]}> "


def _show(session: RecordingSession, *, key: bool = False) -> None:
    if session.has_players:
        game, console = session.preview(), printing.console()
        printing.say(table(game.position, game.names, console, key=key))
