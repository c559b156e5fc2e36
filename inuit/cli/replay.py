"""`inuit replay`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from inuit.cli import shell
from inuit.cli.options import (
    PATH,
    PATH_OR_NAME,
    PLAYOUT_COUNT,
    anonymous_option,
    force_option,
    json_option,
)
from inuit.game.findings import short_head
from inuit.game.game import Game
from inuit.game.result import check_result
from inuit.refusal import WrongCall
from inuit.views import terminal
from inuit.views.language import _


@shell.command(
    "replay",
    "replay game.jsonl",
    "replay game.jsonl --turn 12 --json",
    "replay game.jsonl --html lesson.html --branch what-if.jsonl --review",
)
@click.argument("game", type=PATH_OR_NAME)
@click.option("--turn", type=int, metavar="N", help="Stop after turn N; 0 is the start.")
@click.option("--step", is_flag=True, help="Step through it with single keys.")
@click.option("--html", type=PATH, metavar="FILE", help="Write a lesson page that works offline.")
@click.option(
    "--branch",
    "branches",
    type=PATH_OR_NAME,
    multiple=True,
    metavar="GAME",
    help="With --html: a fork to show; repeat for each.",
)
@click.option("--review", is_flag=True, help="With --html: include the chances and the key turns.")
@click.option(
    "--playouts",
    type=PLAYOUT_COUNT,
    metavar="N",
    help="With --review: as in inuit review.",
)
@click.option("--svg", type=PATH, metavar="FILE", help="Write a picture of the position.")
@anonymous_option
@click.option(
    "--before-correction",
    type=int,
    metavar="N",
    help="Show it as it stood before its Nth correction.",
)
@force_option
@json_option
def replay(
    game: str,
    turn: int | None,
    step: bool,
    html: Path | None,
    branches: Sequence[str],
    review: bool,
    playouts: int | None,
    svg: Path | None,
    anonymous: bool,
    before_correction: int | None,
    force: bool,
    as_json: bool,
) -> None:
    """The chain and the rules are checked first: a damaged record is never shown."""
    if (branches or review) and not html:
        raise click.UsageError("--branch and --review go with --html.")
    shown = shell.load(game) if before_correction is None else _before(game, before_correction)
    forks = [shell.load(branch) for branch in branches]
    if anonymous:
        from inuit.views.disguise import colour_names, disguised

        colours = colour_names([*forks, shown])
        shown, *forks = (disguised(it, colours) for it in (shown, *forks))
    if svg or html:
        for path, text in _pictures(shown, turn, svg, html, forks, review, playouts):
            shell.deliver(text.encode(), path, force=force, source=game)
    if as_json:
        from inuit.views.as_json import position_json

        shell.print_json(position_json(shown, turn))
    elif step:
        _step(game, shown, turn, altered=anonymous or before_correction is not None)
    elif not (svg or html):
        _tell(shown, turn)
    for finding in check_result(shown):
        finding.what.place = finding.what.place._replace(source=game, line=None)
        shell.complain(finding.what)


def _before(name: str, number: int) -> Game:
    game = shell.load(name, legal=False)
    corrections = game.history.corrections
    if not 1 <= number <= len(corrections):
        raise WrongCall("no-such-correction", number=number, count=len(corrections))
    earlier = game.as_of(corrections[number - 1].seq - 1)
    earlier.require_legal()
    return earlier


def _pictures(
    game: Game,
    turn: int | None,
    svg: Path | None,
    html: Path | None,
    forks: Sequence[Game],
    review: bool,
    playouts: int | None,
) -> list[tuple[Path, str]]:
    from inuit.cli.review import reviewed
    from inuit.views.lesson import lesson_html
    from inuit.views.pages import position_svg

    position = game.position_after(turn)
    pictures = [(svg, position_svg(position, game.names))] if svg else []
    if html:
        pictures.append(
            (html, lesson_html(game, forks, reviewed(game, playouts) if review else None, turn))
        )
    return pictures


def _step(name: str, game: Game, turn: int | None, *, altered: bool) -> None:
    from inuit.cli.stepping import Stepper

    if not sys.stdin.isatty():
        raise click.UsageError("--step needs a terminal.")
    if altered:
        raise click.UsageError("--step can write notes and forks, so it needs the record as it is.")
    Stepper(shell.places().stream(name), game, turn or 0).run()


def _tell(game: Game, turn: int | None) -> None:
    console, stages = shell.console(), game.up_to(turn)
    shell.say(*terminal.heading(game), "", *terminal.story(stages, game.names, console.width), "")
    console.print(terminal.table(stages[-1].after, game.names, console))
    if corrections := len(game.history.corrections):
        shell.say(_('Corrections: {n}. "inuit audit" lists them.', n=corrections))
    shell.say(_("Head: {head}", head=short_head(game.head)))
