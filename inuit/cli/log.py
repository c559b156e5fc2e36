"""`inuit log`."""

from collections.abc import Iterable

import click

from inuit.app.locator import is_archive
from inuit.app.records import type_of
from inuit.base.refusal import Refusal, WrongCall
from inuit.cli import printing, shell
from inuit.cli.options import PATH_OR_NAME, json_option
from inuit.features.tournaments.history import tournament_details
from inuit.features.tournaments.subscribers import read_caught_up
from inuit.game.game import Game
from inuit.log.reading import Reading
from inuit.views.terminal.event_log import game_details, log_lines


@shell.command("log", "log game.jsonl")
@click.argument("game", type=PATH_OR_NAME)
@json_option
def log(game: str, as_json: bool) -> None:
    """Turns that were corrected later appear as they were first recorded."""
    if is_archive(game):
        raise WrongCall("is-an-archive").at(source=game)
    stream = shell.repository().locator.stream(game)
    reading = read_caught_up(shell.repository(), stream)
    if as_json:
        printing.print_json(*reading.events)
    else:
        printing.say(*log_lines(reading.events, _details(reading, stream.label)))
    reading.sound(stream.label)


def _details(reading: Reading, source: str) -> Iterable[tuple[int, str]]:
    try:
        record = type_of(reading).read(reading, source)
    except Refusal:  # Of a damaged record, the log shows the lines that can be read.
        return ()
    return game_details(record) if isinstance(record, Game) else tournament_details(record)
