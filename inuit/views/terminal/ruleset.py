"""A ruleset with its board, and what the store keeps."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from inuit.app.rulesets import Known
from inuit.base.language import _
from inuit.base.text import shell_word
from inuit.game.rules_finder import key_of
from inuit.rules.position import Position
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.reader import built_in_name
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


def kept_lines(rules: Ruleset, before: Ruleset | None, *, default: bool) -> list[str]:
    """What keeping a ruleset did, and how to call it now."""
    name = key_of(rules.name)
    if built_in_name(rules):
        lines = [_("{name} is built in, and needs no keeping.", name=name)] * (not default)
    else:
        lines = [
            _(
                'Kept. Name it with "--rules {typed}", or on a sheet with "rules: {name}".',
                typed=shell_word(name),
                name=name,
            )
        ]
    if before not in (None, rules):
        lines.append(_("It replaces the one of that name. Games that exist keep their own rules."))
    if default:
        lines.append(_("New games that name no rules now have {name}.", name=name))
    return lines


def known_lines(known: Sequence[Known]) -> list[str]:
    """The names of the kept rulesets, if there are any, and which is the default."""
    kept = ", ".join(key_of(it.rules.name) for it in known if it.is_kept)
    default = next(key_of(it.rules.name) for it in known if it.is_default)
    return [_("Kept: {kept}. The default is {name}.", kept=kept, name=default)] if kept else []
