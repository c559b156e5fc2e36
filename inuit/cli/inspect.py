"""`inuit log` and `inuit rules`."""

import contextlib

import click

from inuit.cli import shell
from inuit.cli.options import PATH_OR_NAME, json_option
from inuit.game.game import Game
from inuit.game.ruleset_files import find_rules
from inuit.refusal import Refusal
from inuit.rules.rulesets.reader import STANDARD
from inuit.rules.rulesets.writer import write_rules
from inuit.views.event_log import log_lines
from inuit.views.ruleset import show_rules


@shell.command("log", "log game.jsonl")
@click.argument("game", type=PATH_OR_NAME)
@json_option
def log(game: str, as_json: bool) -> None:
    """Turns that were corrected later appear as they were first recorded."""
    stream = shell.places().stream(game)
    reading, folded = stream.read(), None
    with contextlib.suppress(Refusal):
        folded = Game.of(reading, stream.label, legal=False)
    if as_json:
        for event in reading.events:
            shell.print_json(event)
    else:
        shell.say(*log_lines(reading.events, folded))
    reading.sound(stream.label)


@shell.command("rules", "rules beginner", "rules --toml > house.toml", "rules house.toml")
@click.argument("name", metavar="[NAME|FILE]", default=STANDARD)
@click.option("--toml", is_flag=True, help="Print it as a file to start house rules from.")
@json_option
def rules(name: str, toml: bool, as_json: bool) -> None:
    """The built-in rulesets are kayanak-1998 and beginner."""
    ruleset = find_rules(name)
    if as_json:
        shell.print_json(ruleset.model_dump(mode="json"))
    elif toml:
        shell.deliver(write_rules(ruleset).encode(), None, force=False)
    else:
        console = shell.console()
        console.print(show_rules(ruleset, console))
