"""`inuit replay`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from inuit.app.loading import find_game, load_before_correction
from inuit.base.language import _
from inuit.cli import printing, shell
from inuit.cli.options import (
    PATH,
    PATH_OR_NAME,
    PLAYOUT_COUNT,
    Turns,
    anonymous_option,
    force_option,
    json_option,
    read_turns,
)
from inuit.game.game import Game
from inuit.game.result import check_result
from inuit.views.terminal.games import replayed


@shell.command(
    "replay",
    "replay game.jsonl",
    "replay game.jsonl --turn 12 --json",
    "replay game.jsonl --turn 20-30 --gif comeback.gif --anonymous",
    "replay game.jsonl --html lesson.html --branch what-if.jsonl --review",
)
@click.argument("game", type=PATH_OR_NAME)
@click.option(
    "--turn",
    "turns",
    type=read_turns,
    metavar="N|A-B",
    help="Stop after turn N; 0 is the start. Or show only turns A to B, or with A- to the end.",
)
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
@click.option("--svg", type=PATH, metavar="FILE", help="Write a drawing of the position.")
@click.option("--png", type=PATH, metavar="FILE", help="Write a picture of the position.")
@click.option("--gif", type=PATH, metavar="FILE", help="Write an animation of the turns.")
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
    turns: Turns | None,
    step: bool,
    html: Path | None,
    branches: Sequence[str],
    review: bool,
    playouts: int | None,
    svg: Path | None,
    png: Path | None,
    gif: Path | None,
    anonymous: bool,
    before_correction: int | None,
    force: bool,
    as_json: bool,
) -> None:
    """The chain and the rules are checked first: a damaged record is never shown.

    GAME may also be a sheet, which is not recorded.
    """
    if (branches or review) and not html:
        raise click.UsageError("--branch and --review go with --html.")
    if playouts and not review:
        raise click.UsageError("--playouts goes with --review.")
    first, turn = turns or (None, None)
    if html and first is not None:
        raise click.UsageError("A lesson page begins at the start, so give --turn one number.")
    wanted = {"svg": svg, "png": png, "gif": gif, "html": html}
    paths = {form: path for form, path in wanted.items() if path}
    for form, path in paths.items():  # None is written if one is refused.
        printing.require_fit(path, form, force=force, sources=[game, *branches])
    shown, is_a_sheet = _load(game, before_correction)
    games, disguised = [shown, *map(shell.load, branches)], None
    if anonymous:
        from inuit.cli.anonymous import without_names

        *forks, shown = without_names([*games[1:], shown], [game, *branches])
        disguised = [shown, *forks]
    stages = shown.between(first, turn)
    made = {form: _picture(form, shown, first, turn) for form in paths if form != "html"}
    if html:
        made["html"] = _lesson_page(games, disguised, turn, review, playouts).encode()
    for form, content in made.items():
        printing.deliver(content, form, paths[form], force=force, sources=[game, *branches])
    if as_json:
        from inuit.views.positions import snapshot_view

        printing.print_json(snapshot_view(shown, turn, is_a_sheet=is_a_sheet))
    elif step:
        altered = is_a_sheet or anonymous or before_correction is not None
        _step(game, shown, first or turn, altered=altered)
    elif not paths:
        printing.say(*replayed(shown, stages, printing.console(), is_a_sheet=is_a_sheet))
    if not is_a_sheet:
        printing.complain(*(finding.at(source=game) for finding in check_result(shown)))


def _load(game: str, before_correction: int | None) -> tuple[Game, bool]:
    if before_correction is None:
        return shell.load_checked(game)
    return load_before_correction(shell.repository(), game, before_correction), False


def _picture(form: str, game: Game, first: int | None, last: int | None) -> bytes:
    from inuit.views.pictures import as_svg, shot_after

    if form == "svg":
        return as_svg(shot_after(game, last), game.names).encode()
    from inuit.views.images import as_gif, as_png

    if form == "png":
        return as_png(as_svg(shot_after(game, last), game.names))
    with printing.progress_bar(_("Drawing")) as show:
        return as_gif(game, first, last, show)


def _lesson_page(
    games: Sequence[Game],
    disguised: Sequence[Game] | None,
    turn: int | None,
    review: bool,
    playouts: int | None,
) -> str:
    from inuit.cli.review import reviewed
    from inuit.features.study.lesson import Appraisal, LessonLine
    from inuit.features.study.page import lesson_html
    from inuit.features.study.tree import lesson_of

    game, *branches = games
    lesson = lesson_of(game, branches)._replace(hides_names=disguised is not None)
    if review:
        lesson = lesson.with_line(0, LessonLine(game, Appraisal.of(reviewed(game, playouts))))
    return lesson_html(lesson, turn, disguised)


def _step(name: str, game: Game, turn: int | None, *, altered: bool) -> None:
    from inuit.cli.prompts.stepping import Stepper

    if not sys.stdin.isatty():
        raise click.UsageError("--step needs a terminal.")
    if altered:
        raise click.UsageError("--step can write notes and forks, so it needs the record as it is.")
    Stepper(find_game(shell.repository(), name), game, turn or 0).run()
