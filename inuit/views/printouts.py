"""Pages for a printer, legible in black and white on A4 and Letter."""

from inuit.base.language import _
from inuit.rules.position import Position
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.reader import built_in_name
from inuit.views.pages import render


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
