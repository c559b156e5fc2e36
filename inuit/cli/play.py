"""`inuit play`."""

from collections.abc import Sequence

import click

from inuit.analysis.bots import BOTS
from inuit.app.sitting import Participant, Sitting, start_game, take_over
from inuit.cli import shell
from inuit.cli.options import PATH_OR_NAME, json_option
from inuit.cli.play_prompt import Teller
from inuit.cli.writing import report_saved, writable
from inuit.game.findings import short_head
from inuit.game.game import Game
from inuit.game.ruleset_files import find_rules
from inuit.log.stream import Stream
from inuit.refusal import Unreadable, WrongCall
from inuit.rules.rulesets.reader import STANDARD
from inuit.views.language import _


class _Seating(click.Command):
    """Notes the order of `--player` and `--bot`, which Click's values do not keep."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        order = self.make_parser(ctx).parse_args(list(args))[2]
        ctx.meta["inuit.seating"] = [
            it.name == "bots" for it in order if it.name in ("bots", "players")
        ]
        return super().parse_args(ctx, args)


@shell.command(
    "play",
    "play game.jsonl --player Ada --bot greedy",
    "play bots.jsonl --bot search --bot random --seed 7",
    "play what-if.jsonl --player Ben --dice new",
    cls=_Seating,
)
@click.argument("game", type=PATH_OR_NAME)
@click.option(
    "--player",
    "players",
    multiple=True,
    metavar="NAME",
    help="A person. Seats go in the order given.",
)
@click.option(
    "--bot",
    "bots",
    multiple=True,
    type=click.Choice(list(BOTS)),
    help="A bot. In a fork, bots take the seats that no --player names.",
)
@click.option(
    "--rules", metavar="NAME|FILE", help=f"The ruleset of a new game. Default: {STANDARD}."
)
@click.option(
    "--seed",
    type=int,
    metavar="N",
    help="Dice that repeat. Such a game is marked, and proves nothing.",
)
@click.option(
    "--dice",
    type=click.Choice(["same", "new"]),
    default="same",
    show_default=True,
    help="In a fork: the parent's rolls and catches, or new ones.",
)
@json_option
def play(
    game: str,
    players: Sequence[str],
    bots: Sequence[str],
    rules: str | None,
    seed: int | None,
    dice: str,
    as_json: bool,
) -> None:
    """Type actions as on a sheet, but without catches; "done" ends a turn and Ctrl-D leaves.

    The same command goes on with a game that was left, or with a fork.
    """
    waiting = {False: iter(players), True: iter(bots)}
    seats = [
        Participant(next(waiting[is_bot]), is_bot)
        for is_bot in click.get_current_context().meta["inuit.seating"]
    ]
    stream = writable(game)
    try:
        sitting = Sitting(
            stream, shell.places().store, _opened(stream, seats, rules, seed, dice == "same")
        )
    except Unreadable as refusal:
        raise (
            refusal if refusal.place.source else WrongCall(refusal.code, **refusal.values)
        ) from None
    Teller(sitting, quiet=as_json).run()
    if as_json or not sitting.game.position.end:
        report_saved(game, sitting.game, as_json)
    else:
        shell.say(_("Head: {head}", head=short_head(sitting.game.head)))


def _opened(
    stream: Stream, seats: list[Participant], rules: str | None, seed: int | None, same_dice: bool
) -> Game:
    store = shell.places().store
    if not stream.exists():
        if not 2 <= len(seats) <= 4:
            raise click.UsageError("A new game needs two to four of --player and --bot.")
        return start_game(stream, store, seats, find_rules(rules or STANDARD), seed)
    game = Game.read(stream)
    if rules and find_rules(rules) != game.rules:
        raise WrongCall("another-game").at(source=stream.label)
    if dealing := game.history.dealing:
        given = [seat.who for seat in seats if seat.is_bot]
        if given and set(given) != set(filter(None, dealing.dice.bots)):
            raise WrongCall("another-game").at(source=stream.label)
        return game
    taken = take_over(stream, store, game, seats, seed, same_dice=same_dice)
    if not game.history.earlier_dealings:
        shell.say(
            _("The sea of a real table was never known, so it is dealt to fit what was caught."),
            err=True,
        )
    said = (
        _("Rolls and catches are those of the parent, as far as it goes.")
        if same_dice
        else _("The dice are new.")
    )
    shell.say(said, err=True)
    return taken
