"""`inuit play`, and its prompt."""

import sys
from collections.abc import Callable, Iterable, Sequence

import click

from inuit.app.loading import GameRef
from inuit.base.language import _
from inuit.base.refusal import Conflict, Refusal, Unavailable, Unreadable, WrongCall
from inuit.cli import printing, shell
from inuit.cli.bots import BotName, load_bot
from inuit.cli.options import PATH_OR_NAME, json_option, rules_option
from inuit.cli.writing import report_saved, writable
from inuit.features.playing import playing
from inuit.features.playing.playing import PlaySession
from inuit.features.recording.games import with_known
from inuit.game.game import Game
from inuit.game.sheets.drafts import next_dealt_words
from inuit.views import words
from inuit.views.refusals import message
from inuit.views.terminal.games import head_line, options, steps_since, table, taken_over


class PlayPrompt:
    """Runs a session, and tells each step once it is stored."""

    def __init__(self, session: PlaySession, *, quiet: bool) -> None:
        self.session, self.quiet, self.told = session, quiet, len(session.game.events)

    def run(self) -> None:
        """Play until the game ends or the person leaves."""
        ask, draft, shown = None, "", ""
        self._tell(self.session.advance())
        while not (game := self.session.game).position.end:
            ask = ask or self._asker()
            if game.head != shown:
                shown = game.head
                self._show_table()
            line = ask(_question(game), draft)
            if line is None or line.strip().lower() in ("quit", "exit"):
                return
            draft = "" if self._take(line) else line
            self._tell(self.session.advance())
        self._show_table()

    def _take(self, line: str) -> bool:
        if line.strip().lower() == "help":
            printing.say(
                _('Type as in "d4", "move e6" or "melt a1"; or done, undo, quit, stop: reason.')
            )
            return True
        try:
            self._tell([self.session.take(line)])
        except (Conflict, Unavailable):
            raise
        except Refusal as refusal:
            printing.say(message(refusal), err=True)
            return False
        return True

    def _asker(self) -> Callable[[str, str], str | None]:
        if not sys.stdin.isatty():
            return lambda *_: sys.stdin.buffer.readline().decode(errors="replace") or None
        from inuit.cli.prompts.asking import Asker

        return Asker(lambda typed: next_dealt_words(self.session.game.position, typed)).ask

    def _tell(self, games: Iterable[Game]) -> None:
        for game in games:
            if not self.quiet:
                printing.say(*steps_since(game, self.told))
            self.told = len(game.events)

    def _show_table(self) -> None:
        if not self.quiet:
            game = self.session.game
            printing.say("", table(game.position, game.names, printing.console()))
            printing.say_wrapped(*options(game.position))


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


def _question(game: Game) -> str:
    position, player = game.position, game.names[game.position.seat]
    if not position.started:
        return _("{player}, your first hole", player=player) + "> "
    return f"{player} ({words.dots(position.dots_left)})> "
