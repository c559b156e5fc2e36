"""`inuit demo`."""

import contextlib
import shlex
import tempfile
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import click
from rich.text import Text

from inuit.app.locator import RecordLocator
from inuit.base.language import _
from inuit.cli import printing, shell
from inuit.cli.options import chosen

_SAMPLES = ("game.txt", "roster.csv")


@shell.command("demo", "demo", "demo --tournament")
@click.option("--tournament", is_flag=True, help="Show a small tournament instead of one game.")
def demo(tournament: bool) -> None:
    """It works in a scratch folder of its own, and shows each command that it runs."""
    folder = Path(tempfile.mkdtemp(prefix="inuit-demo-"))
    for name in _SAMPLES:
        (folder / name).write_bytes((files("inuit.replays") / name).read_bytes())
    root, console = click.get_current_context().find_root().command, printing.console()
    shared = ["--db", "demo.db", *(["--lang", lang] if (lang := chosen("lang")) else [])]
    with contextlib.chdir(folder):
        with contextlib.closing(RecordLocator("demo.db")) as locator:
            locator.sql_store.database.make()
        for line in tournament_commands() if tournament else game_commands():
            console.print(Text(f"\n$ inuit {line}", "bold"), soft_wrap=True)
            if status := root.main([*shared, *shlex.split(line)], "inuit", standalone_mode=False):
                raise click.exceptions.Exit(status)
    printing.say(
        "",
        _("The files are in {folder}.", folder=folder),
        _("The samples were generated, not played at a table."),
    )


def game_commands() -> Iterator[str]:
    """The commands that show a game."""
    yield "record game.jsonl --from game.txt"
    yield "replay game.jsonl"
    yield "audit game.jsonl"
    yield "fork game.jsonl what-if.jsonl --redo 12"


def tournament_commands() -> Iterator[str]:
    """The commands that show a tournament."""
    yield 'tournament new cup --roster roster.csv --title "A generated cup" --seed 1'
    yield "tournament seat cup"
    yield "tournament result cup --table 1 14 9 17 9"
    yield "tournament result cup --table 2 18 6 11 13"
    yield "tournament result cup --table 3 8 16 12 5"
    yield "tournament result cup --table 4 10 10 19 7"
    yield "tournament seat cup"
    yield "tournament result cup --table 1 17 12 9 15"
    yield "tournament result cup --table 2 4 18 13 11"
    yield "tournament result cup --table 3 16 7 16 10"
    yield "tournament result cup --table 4 9 14 6 20"
    yield 'tournament correct cup --round 1 --table 1 14 9 7 9 --reason "misread a 7" --by demo'
    yield "tournament seat cup --final"
    yield "tournament result cup --table 1 12 18 15 9"
    yield "tournament standings cup"
    yield "tournament print cup certificates -o certificates.html"
    yield "export cup -o cup.zip"
    yield "audit cup.zip"
