"""`inuit review`."""

import textwrap

import click

from inuit.analysis import review as analysis
from inuit.analysis.review import PLAYOUTS, Review
from inuit.cli import shell
from inuit.cli.options import PATH_OR_NAME, PLAYOUT_COUNT, jobs_option, json_option
from inuit.game.game import Game
from inuit.views.chart import chance_chart
from inuit.views.columns import columns
from inuit.views.language import _
from inuit.views.narration import tell
from inuit.views.review import advice, fork_command, percent, review_json, verdict
from inuit.views.terminal import heading, is_plain


@shell.command("review", "review game.jsonl", "review game.jsonl --every-turn --playouts 1000")
@click.argument("game", type=PATH_OR_NAME)
@click.option("--every-turn", is_flag=True, help="List each turn's roll, choice and catch.")
@click.option(
    "--playouts",
    type=PLAYOUT_COUNT,
    default=PLAYOUTS,
    show_default=True,
    metavar="N",
    help="Games played out for each estimate.",
)
@click.option(
    "--seed",
    type=click.IntRange(0),
    default=0,
    metavar="N",
    help="Another seed gives other playouts.",
)
@jobs_option
@json_option
def review(
    game: str, every_turn: bool, playouts: int, seed: int, jobs: int | None, as_json: bool
) -> None:
    """Chances come from playing on with greedy players, the ruleset's dice and an even sea."""
    played = shell.load(game)
    found = reviewed(played, playouts, seed, jobs)
    if as_json:
        shell.print_json(review_json(found, played.names, game))
        return
    console = shell.console()
    shell.say(*heading(played), "", _("Chance of winning, turn by turn"))
    series = [
        [it.value for it in row]
        for row in zip(found.start, *(it.chances for it in found.turns), strict=True)
    ]
    marked = [key.turn for key in found.key_turns]
    for line in chance_chart(played.names, series, marked, console.width, plain=is_plain(console)):
        console.print(line)
    error = max(it.error for it in found.start)
    shell.say(
        _(
            "Each estimate is from {n} playouts, give or take up to about {error} in 100.",
            n=playouts,
            error=round(100 * error),
        )
    )
    if every_turn:
        _list_turns(found, played)
    _tell_key_turns(found, played, game, console.width)


def reviewed(game: Game, playouts: int | None, seed: int = 0, jobs: int | None = None) -> Review:
    """Review a game, with a progress bar."""
    playouts = playouts or PLAYOUTS
    return analysis.review(
        game, playouts, seed, jobs, lambda it: shell.with_progress(it, playouts, _("Reviewing"))
    )


def _list_turns(found: Review, game: Game) -> None:
    rows: list[list[object]] = [
        [_("Turn"), _("Player"), _("Roll"), _("Choice"), _("Catch"), _("Other"), _("Own chance")]
    ]
    for turn in found.turns:
        parts = (
            percent(turn.own(it), signed=True) if any(turn.own(it)) else "" for it in analysis.PARTS
        )
        rows.append([turn.turn, game.names[turn.seat], *parts, percent(turn.chances[turn.seat])])
    shell.say("", *columns(rows, "><>>>>>"))


def _tell_key_turns(found: Review, game: Game, source: str, width: int) -> None:
    shell.say(
        "",
        _("The turns that mattered most")
        if found.key_turns
        else _("No turn stands out from the noise."),
    )
    for key in found.key_turns:
        shell.say(
            "",
            *textwrap.wrap(
                f"{key.turn}. {tell(game.turn(key.turn), game.names)}",
                width,
                subsequent_indent="    ",
            ),
        )
        for line in (verdict(key, game.names), advice(key, game.names)):
            shell.say(*textwrap.wrap(line, width, initial_indent="    ", subsequent_indent="    "))
        shell.say(f"    {fork_command(source, key.turn)}")
