"""The options that may come before or after any command's name."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from inuit.views.language import LANGUAGES

Decorated = TypeVar("Decorated", bound=Callable[..., Any])

# Click leaves the opening to us, but these types make a shell complete the names of files.
PATH = click.Path(readable=False, path_type=Path)
PATH_OR_NAME = click.Path(readable=False)
PLAYOUT_COUNT = click.IntRange(20, 20_000)


def _remember(context: click.Context, option: click.Parameter, value: str | None) -> None:
    if value is not None:
        context.meta[f"inuit.{option.name}"] = value


def chosen(option: str) -> str | None:
    """The value that was given for `db` or `lang`."""
    value: str | None = click.get_current_context().meta.get(f"inuit.{option}")
    return value


def shared_options(function: Decorated) -> Decorated:
    """Add `--db` and `--lang`."""
    kept: dict[str, Any] = {"expose_value": False, "callback": _remember}
    db = click.option(
        "--db",
        metavar="PATH|URL",
        help="The store. Default: INUIT_DB, else SQLite in your data folder.",
        **kept,
    )
    lang = click.option(
        "--lang",
        type=click.Choice(LANGUAGES, case_sensitive=False),
        help="The language. Default: that of your locale.",
        **kept,
    )
    return db(lang(function))


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Cores to use. Default: all."
)
output_option = click.option(
    "-o",
    "--output",
    type=PATH,
    metavar="FILE",
    help="Where to write. Default: standard output.",
)
rules_option = click.option(
    "--rules",
    type=PATH_OR_NAME,
    default="kayanak-1998",
    show_default=True,
    metavar="NAME|FILE",
    help="The ruleset.",
)
anonymous_option = click.option(
    "--anonymous", is_flag=True, help="Call the players by their colours."
)
force_option = click.option("--force", is_flag=True, help="Replace a file that exists.")
by_option = click.option(
    "--by", metavar="NAME", help="Who is doing this. Default: your login name."
)
