"""`inuit play`."""

from collections.abc import Sequence

import click

from inuit.app.loading import GameRef
from inuit.base.refusal import Unreadable, WrongCall
from inuit.cli import printing, shell
from inuit.cli.bots import BotName, load_bot
from inuit.cli.options import PATH_OR_NAME, json_option, rules_option
from inuit.cli.prompts.playing import PlayPrompt
from inuit.cli.writing import report_saved, writable
from inuit.features.playing import session as playing
from inuit.features.recording.games import with_known
from inuit.views.terminal.games import head_line, taken_over


@shell.command(
    "play",
    "play game.jsonl --player Ada --bot greedy",
    "play bots.jsonl --bot search --bot random --seed 7",
    "play what-if.jsonl --player Ben --dice new",
    stores=True,  # The secret of the dice, even if the game is a file.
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
    type=BotName(),
    help="A bot. In a fork, bots take the seats that no --player names.",
)
@rules_option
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
    people, waiting = iter(players), map(load_bot, bots)
    participants = [
        playing.Participant(bot=next(waiting))
        if option.name == "bots"
        else playing.Participant(next(people))
        for option in click.get_current_context().meta["inuit.order"]
        if option.name in ("bots", "players")
    ]
    try:
        session = _opened(writable(game), participants, rules, seed, same_dice=dice == "same")
    except Unreadable as refusal:
        raise refusal if refusal.place.source else WrongCall.of(refusal.notice) from None
    PlayPrompt(session, quiet=as_json).run()
    if as_json or not session.game.position.end:
        report_saved(game, session.game, as_json)
    else:
        printing.say(head_line(session.game))


def _opened(
    ref: GameRef,
    participants: list[playing.Participant],
    rules: str | None,
    seed: int | None,
    *,
    same_dice: bool,
) -> playing.PlaySession:
    repository, finder = shell.repository(), shell.rules_finder()
    if not ref.stream.exists():
        if not 2 <= len(participants) <= 4:
            raise click.UsageError("A new game needs two to four of --player and --bot.")
        return playing.start_game(repository, ref, participants, finder.find(rules), seed)
    before = repository.load(ref)
    ruleset = finder.for_game(before.rules).find(rules)
    session = playing.resume(
        repository, with_known(ref, before), participants, ruleset, seed, same_dice=same_dice
    )
    if before.history.dealing is None:
        printing.say(*taken_over(before, same_dice=same_dice), err=True)
    return session
