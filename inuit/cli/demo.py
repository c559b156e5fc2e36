"""`inuit demo`."""

import contextlib
import shlex
import tempfile
from importlib.resources import files
from pathlib import Path

import click
from rich.text import Text

from inuit.cli import shell
from inuit.cli.options import chosen
from inuit.views.language import _

_GAME = (
    "record game.jsonl --from game.txt",
    "replay game.jsonl",
    "audit game.jsonl",
    "fork game.jsonl what-if.jsonl --redo 12",
)


@shell.command("demo", "demo")
def demo() -> None:
    """It works in a scratch folder of its own, and shows each command that it runs."""
    folder = Path(tempfile.mkdtemp(prefix="inuit-demo-"))
    (folder / "game.txt").write_bytes((files("inuit.replays") / "game.txt").read_bytes())
    root, console = click.get_current_context().find_root().command, shell.console()
    shared = ["--db", "demo.db", *(["--lang", lang] if (lang := chosen("lang")) else [])]
    with contextlib.chdir(folder):
        for line in _GAME:
            console.print(Text(f"\n$ inuit {line}", "bold"), soft_wrap=True)
            if status := root.main([*shared, *shlex.split(line)], "inuit", standalone_mode=False):
                raise click.exceptions.Exit(status)
    shell.say(
        "",
        _(
            "The files are in {folder}. The sample was generated, not played at a table.",
            folder=folder,
        ),
    )
