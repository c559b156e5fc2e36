"""Pages for a printer, legible in black and white on A4 and Letter."""

from collections.abc import Sequence

from inuit.catalogues import later
from inuit.game.game import Game
from inuit.refusal import WrongCall
from inuit.rules.position import Position
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.reader import built_in_name
from inuit.views.frames import frames_of
from inuit.views.language import _
from inuit.views.pages import render

_QUESTIONS = {
    "move": later("Where would you walk? Draw your way."),
    "hack": later("Which holes would you hack? Circle them."),
    "fish": later("Where would you fish? Circle the holes."),
    "choose": later("Would you walk, hack or fish? Draw your plan."),
}


def worksheet_html(game: Game, turns: Sequence[int]) -> str:
    """A task for each turn, with its position and roll, and then the answers."""
    tasks = []
    for turn in turns:
        stage = game.turn(turn)
        if stage.entry.roll is None:
            raise WrongCall("no-roll-to-ask", turn=turn)
        asked, *_actions, answered = frames_of([stage], game.names)
        question = _(_QUESTIONS[stage.entry.roll.symbol])
        tasks.append({"turn": turn, "asked": asked, "question": question, "answered": answered})
    return render(
        "worksheet.html",
        title=game.title or _("What would you do?"),
        names=game.names,
        tasks=tasks,
        symbols=game.rules.symbols,
    )


def score_sheet_html(rules: Ruleset, typed: str) -> str:
    """A blank sheet to fill in at a table, and to type up later.

    House rules go by the name that was `typed`, since a file may still have a built-in one's.
    """
    called = built_in_name(rules) or typed
    return render("score-sheet.html", title=_("Score sheet"), rules=rules, called=called)


def board_html(rules: Ruleset) -> str:
    """The board with the name of every hole."""
    return render(
        "board.html", title=_("The names of the holes"), position=Position.before_start(rules, 2)
    )
