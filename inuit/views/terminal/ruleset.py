"""A ruleset with its board."""

from rich.console import Console
from rich.text import Text

from inuit.rules.position import Position
from inuit.rules.ruleset import Ruleset
from inuit.views.ruleset import facts_of
from inuit.views.terminal.games import is_plain
from inuit.views.terminal.ice import draw_board


def show_rules(rules: Ruleset, console: Console) -> Text:
    """The board, and a line for each thing that a ruleset decides."""
    board = draw_board(
        Position.before_start(rules, 2), "AB", width=console.width, plain=is_plain(console)
    )
    return Text("\n").join(
        [Text(rules.name, "bold"), Text(), *board, Text(), *map(Text, facts_of(rules))]
    )
