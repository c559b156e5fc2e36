"""`--bot`: one of ours by its name, or a user's own as MODULE:FUNCTION."""

import importlib
import sys
from pathlib import Path

import click

from inuit.analysis.bots import BOTS, AnyBot
from inuit.base.refusal import WrongCall


class BotName(click.Choice[str]):
    """Checks only the form of a bot's name. `load_bot` imports its code when the command runs."""

    def __init__(self) -> None:
        super().__init__(list(BOTS))

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        """What the help shows."""
        return f"[{'|'.join(BOTS)}|MODULE:FUNCTION]"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        """The name as it was typed."""
        if value not in BOTS and ":" not in value:
            self.fail(
                f"{value!r} is not {', '.join(BOTS)}, or MODULE:FUNCTION as in mybot:choose.",
                param,
                ctx,
            )
        return value


def load_bot(name: str) -> AnyBot:
    """The bot that was named on the command line. Nowhere else is a user's code imported."""
    if name in BOTS:
        return name
    from inuit.api.bots import describe_error, own_bot

    module, _, function = name.rpartition(":")
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))  # Last, so that no file there hides a module of ours.
    try:
        return own_bot(getattr(importlib.import_module(module.removesuffix(".py")), function))
    except (Exception, SystemExit) as error:  # Importing runs the user's code.
        raise WrongCall("bot-not-loaded", name=name, why=describe_error(error)) from None
