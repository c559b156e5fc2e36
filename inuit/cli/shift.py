"""The options that move the names on ice paper."""

import math

import click

from inuit.cli.options import Decorated
from inuit.features.rulesets.printouts import LARGEST_SHIFT


def _a_number(_context: click.Context, _option: click.Parameter, value: float) -> float:
    if math.isnan(value):  # Click's range lets it through.
        raise click.BadParameter("It takes millimetres.")
    return value


def shift_options(function: Decorated) -> Decorated:
    """Add `--right` and `--down`."""
    for way in ("down", "right"):
        function = click.option(
            f"--{way}",
            type=click.FloatRange(-LARGEST_SHIFT, LARGEST_SHIFT),
            default=0,
            callback=_a_number,
            metavar="MM",
            help=f"Move the names on ice paper {way}.",
        )(function)
    return function
