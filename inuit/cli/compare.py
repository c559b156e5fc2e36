"""`inuit compare`."""

import click
from rich.text import Text

from inuit.analysis.comparison import parting_turn
from inuit.cli import shell
from inuit.cli.options import PATH_OR_NAME, json_option
from inuit.game.game import Game
from inuit.views import terminal
from inuit.views.as_json import position_json
from inuit.views.columns import columns
from inuit.views.ice import draw_board
from inuit.views.language import _
from inuit.views.narration import tell_state


@shell.command(
    "compare", "compare game.jsonl what-if.jsonl", "compare game.jsonl what-if.jsonl --turn 20"
)
@click.argument("a", type=PATH_OR_NAME)
@click.argument("b", type=PATH_OR_NAME)
@click.option(
    "--turn",
    type=click.IntRange(0),
    metavar="N",
    help="Show the boards after turn N. Default: where they part, and last.",
)
@json_option
def compare(a: str, b: str, turn: int | None, as_json: bool) -> None:
    """Names, notes and times do not count as differences."""
    sides = [(a, shell.load(a)), (b, shell.load(b))]
    games = [game for _name, game in sides]
    parting, longer = parting_turn(*games), max(games, key=lambda game: len(game.turns))
    longer.up_to(turn)
    if as_json:
        at = parting if turn is None else turn
        shell.print_json({"parts_at": parting, "games": [_side_json(*side, at) for side in sides]})
        return
    if parting is None:
        shell.say(_("The two games play alike."))
        return
    shell.say(
        _("The games part in turn {turn}.", turn=parting)
        if parting
        else _("The games differ from the start.")
    )
    for name, game in sides:
        stages = [stage for stage in game.stages if stage.turn == parting]
        told = (
            terminal.story(stages, game.names, shell.console().width)
            if stages
            else [_("It has no such turn.")]
        )
        shell.say("", f"{name}:", *told)
    for shown in dict.fromkeys([parting, len(longer.turns)] if turn is None else [turn]):
        _boards(sides, shown)
    shell.say("", _("Points, whenever they changed"), *_scores(sides, parting), "")
    for name, game in sides:
        shell.say(f"{name}:", f"  {tell_state(game.position, game.names)}")


def _side_json(name: str, game: Game, turn: int | None) -> dict[str, object]:
    return {
        "game": name,
        "position": position_json(game, None if turn is None else min(turn, len(game.turns))),
        "last": position_json(game),
        "points": _points(game),
    }


def _points(game: Game) -> list[tuple[int, ...]]:
    return list({stage.turn: stage.after.points for stage in game.stages}.values())


def _boards(sides: list[tuple[str, Game]], turn: int) -> None:
    console, blocks = shell.console(), []
    for name, game in sides:
        shown = min(turn, len(game.turns))
        board = draw_board(
            game.position_after(shown),
            game.names,
            width=console.width,
            plain=terminal.is_plain(console),
        )
        title = Text(_("{game}, after turn {turn}", game=name[-20:], turn=shown), "bold")
        blocks.append([title, *board])
    console.print(
        Text("\n").join([Text(), *terminal.beside(blocks[0], blocks[1], console.width, gap=0)])
    )


def _scores(sides: list[tuple[str, Game]], parting: int) -> list[str]:
    series = [_points(game) for _name, game in sides]
    rows: list[list[object]] = [[_("Turn"), *(name for name, _game in sides)]]
    last = None
    for turn in range(max(0, parting - 1), max(map(len, series))):
        cells = [
            ", ".join(
                f"{name} {n}"
                for name, n in zip(game.names, points[min(turn, len(points) - 1)], strict=True)
            )
            for (_name, game), points in zip(sides, series, strict=True)
        ]
        if cells != last:
            rows.append(
                [
                    turn,
                    *(
                        it if turn < len(points) else ""
                        for it, points in zip(cells, series, strict=True)
                    ),
                ]
            )
        last = cells
    return columns(rows, "><<")
