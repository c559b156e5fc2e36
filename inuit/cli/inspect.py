"""`inuit log` and `inuit rules`."""

import contextlib

import click

from inuit.app.loading import ANY_GAME
from inuit.app.results import read_caught_up
from inuit.cli import printing, shell
from inuit.cli.options import PATH_OR_NAME, json_option
from inuit.game.ruleset_files import find_rules
from inuit.refusal import Refusal
from inuit.rules.rulesets.reader import STANDARD
from inuit.rules.rulesets.writer import write_rules
from inuit.views.terminal.event_log import log_lines
from inuit.views.terminal.ruleset import show_rules


@shell.command("log", "log game.jsonl")
@click.argument("game", type=PATH_OR_NAME)
@json_option
def log(game: str, as_json: bool) -> None:
    """Turns that were corrected later appear as they were first recorded."""
    stream = shell.repository().locator.stream(game)
    reading, folded = read_caught_up(shell.repository(), stream), None
    with contextlib.suppress(Refusal):
        folded = ANY_GAME.read(reading, stream.label)
    if as_json:
        printing.print_json(*reading.events)
    else:
        printing.say(*log_lines(reading.events, folded))
    reading.sound(stream.label)


@shell.command("rules", "rules beginner", "rules --toml > house.toml", "rules house.toml")
@click.argument("name", metavar="[NAME|FILE]", default=STANDARD)
@click.option("--toml", is_flag=True, help="Print it as a file to start house rules from.")
@json_option
def rules(name: str, toml: bool, as_json: bool) -> None:
    """The built-in rulesets are kayanak-1998 and beginner."""
    ruleset = find_rules(name)
    if as_json:
        printing.print_json(ruleset)
    elif toml:
        printing.deliver(write_rules(ruleset).encode(), None, force=False)
    else:
        printing.say(show_rules(ruleset, printing.console()))
