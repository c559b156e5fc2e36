"""`inuit log`."""

from collections.abc import Iterable, Iterator

import click

from inuit.app.locator import is_archive
from inuit.app.records import type_of
from inuit.base.language import _
from inuit.base.refusal import Refusal, WrongCall
from inuit.cli import printing, shell
from inuit.cli.options import PATH_OR_NAME, json_option
from inuit.features.following import following
from inuit.features.tournaments.game_files import read_caught_up
from inuit.features.tournaments.history import tournament_details
from inuit.game.game import Game
from inuit.log.reading import Reading
from inuit.views.terminal.event_log import game_details, log_lines
from inuit.views.typed import event_view


@shell.command("log", "log game.jsonl", "log --all --follow --json")
@click.argument("game", type=PATH_OR_NAME, required=False)
@click.option("--all", "whole_store", is_flag=True, help="List every change in the store.")
@click.option("--after", metavar="CURSOR", help="With --all: begin after that change.")
@click.option("--follow", is_flag=True, help="With --all: wait for more, until Ctrl-C.")
@json_option
def log(
    game: str | None, whole_store: bool, after: str | None, follow: bool, as_json: bool
) -> None:
    """Turns that were corrected later appear as they were first recorded."""
    if whole_store == (game is not None):
        raise click.UsageError("Give either a GAME, or --all.")
    if game is None:
        _log_store(after, wait=follow, as_json=as_json)
    elif after is not None or follow:
        raise click.UsageError("--after and --follow go with --all.")
    else:
        _log_record(game, as_json=as_json)


def _log_store(after: str | None, *, wait: bool, as_json: bool) -> None:
    is_damaged = False
    if not as_json:
        shell.warn_if_store_is_empty()
    try:
        for entry in following.follow(shell.repository(), after, wait=wait):
            change = following.feed_item_view(entry)
            printing.show(as_json, change, _change_lines(change))
            if change.events is None:
                is_damaged = True
                printing.complain(following.damage_in(entry))
    except KeyboardInterrupt:
        if not wait:
            raise
    raise click.exceptions.Exit(int(is_damaged))


def _change_lines(change: following.FeedItemView) -> Iterator[str]:
    yield _("{name}, cursor {cursor}", name=change.name, cursor=change.cursor)
    lines = [_("Texts were erased.")] if change.erased else log_lines(change.events or (), ())
    yield from (f"  {line}" for line in lines)


def _log_record(game: str, *, as_json: bool) -> None:
    if is_archive(game):
        raise WrongCall("is-an-archive").at(source=game)
    stream = shell.repository().locator.stream(game)
    reading = read_caught_up(shell.repository(), stream)
    if as_json:
        printing.print_json(*reading.events)
    else:
        events = [event_view(event) for event in reading.events]
        printing.say(*log_lines(events, _details(reading, stream.label)))
    reading.sound(stream.label)


def _details(reading: Reading, source: str) -> Iterable[tuple[int, str]]:
    try:
        record = type_of(reading).read(reading, source)
    except Refusal:  # Of a damaged record, the log shows the lines that can be read.
        return ()
    return game_details(record) if isinstance(record, Game) else tournament_details(record)
