"""The use cases of a game in which the program rolls: setting it up, and playing typed lines."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from inuit.analysis.bots import AnyBot, bot_name, kind_of, seat_bots
from inuit.app.loading import GameRef, find_stored_game
from inuit.app.repository import Repository
from inuit.base import budget
from inuit.base.models import Event
from inuit.base.refusal import WrongCall
from inuit.features.recording.games import with_known
from inuit.game import decider
from inuit.game.dice.chance import commitment_to, new_secret
from inuit.game.dice.playing import DealtGame, decide_line, new_game
from inuit.game.game import Game
from inuit.game.sheets.header import Header
from inuit.game.sheets.names import check_players, seat_of
from inuit.rules.ruleset import Ruleset


class Participant(NamedTuple):
    """A person by their name, or else a bot. Without a name, a bot is called after its kind."""

    name: str | None = None
    bot: AnyBot | None = None


def start_game(
    repository: Repository,
    ref: GameRef,
    participants: Sequence[Participant],
    rules: Ruleset,
    seed: int | None,
) -> "PlaySession":
    """Store a new game, unless this is a retry. Its secret is stored first, so it is never lost."""
    people = [participant.name or "" for participant in participants if not participant.bot]
    names: list[str] = []
    for name, bot in participants:
        names.append(bot_name(bot, [*people, *names], name) if bot else name or "")
    header = Header(names=list(check_players(names)), named_rules=rules)
    kinds = [kind_of(participant.bot) if participant.bot else None for participant in participants]
    game = new_game(header, kinds, _kept_secret(repository, seed), seeded=seed is not None)

    def is_retry(stored: Game) -> bool:
        dice = stored.history.setup.dice
        return (stored.names, stored.rules, dice and list(dice.bots)) == (game.names, rules, kinds)

    stored = repository.save(ref, game, is_retry).after
    return PlaySession(repository, with_known(ref, stored), _bots_among(participants))


def rematch(repository: Repository, game: Game, names: Sequence[str]) -> Game:
    """The new game with the same seats and rules. Whoever asks for it gets the same one."""
    if (dealing := game.history.dealing) is None:
        raise WrongCall("table-game")
    ref = find_stored_game(repository, f"after-{game.id[:12]}")
    if ref.stream.exists():
        return repository.load(ref)
    seats = list(map(Participant, names, dealing.dice.bots))
    return start_game(repository, ref, seats, game.rules, None).play()


def resume(
    repository: Repository,
    ref: GameRef,
    participants: Sequence[Participant],
    rules: Ruleset | None = None,
    seed: int | None = None,
    *,
    same_dice: bool = True,
) -> "PlaySession":
    """Go on with a game that was left; or let the program roll in a fork from now on."""
    game, bots = repository.load(ref), _bots_among(participants)
    dealing, ref = game.history.dealing, with_known(ref, game)
    other_bots = dealing and bots and set(map(kind_of, bots)) != set(dealing.dice.bots) - {None}
    if other_bots or rules not in (None, game.rules):
        raise WrongCall("another-game").at(source=ref.stream.label)
    if dealing is None:
        kinds = _kinds_in_fork(game, participants)
        seat_bots(kinds, bots)  # A bot that is not at hand is refused before anything is stored.
        secret, seeded = _kept_secret(repository, seed), seed is not None
        change = repository.execute(
            ref,
            lambda game: decider.commit_dice(
                game, kinds, secret, seeded=seeded, same_dice=same_dice
            ),
        )
        ref = with_known(ref, change.after)
    return PlaySession(repository, ref, bots)


def _kinds_in_fork(fork: Game, participants: Sequence[Participant]) -> list[str | None]:
    """The kind of bot in each seat of a fork, or None for a person.

    Named people keep their seats, and bots get the rest. With no participants, nothing changes.
    """
    earlier, seats = fork.history.earlier_dealings, range(len(fork.names))
    if not participants:
        return list(earlier[-1].dice.bots) if earlier else [None for _ in seats]
    people = {
        seat_of(participant.name or "", fork.names)
        for participant in participants
        if not participant.bot
    }
    kinds = [kind_of(bot) for bot in _bots_among(participants)] or ["greedy"]
    waiting = iter(kinds)
    return [None if seat in people else next(waiting, kinds[-1]) for seat in seats]


def _bots_among(participants: Sequence[Participant]) -> list[AnyBot]:
    return [participant.bot for participant in participants if participant.bot]


def _kept_secret(repository: Repository, seed: int | None) -> str:
    secret = new_secret(seed)
    repository.store.keep_secret(commitment_to(secret), secret)
    return secret


class PlaySession:
    """Plays a game turn by turn. `game` is the stored state, so nothing unsaved is ever shown."""

    def __init__(self, repository: Repository, ref: GameRef, bots: Sequence[AnyBot] = ()) -> None:
        """`bots` must include every user-written bot that plays in the game."""
        self._repository, self._ref, self._bots = repository, ref, bots
        self._dealt: DealtGame | None = None
        self.game = repository.load(ref)

    def advance(self) -> Iterator[Game]:
        """Roll and let bots play, storing each turn, until a person has a choice or it ends."""
        while self._execute(lambda dealt: dealt.advance(turns=1)):
            yield self.game

    def play(self, line: str = "", seat: int | None = None) -> Game:
        """Take a person's line, if there is one, and advance as far as it goes.

        A request whose budget runs low stops between two turns, and an empty line goes on.
        """
        if line.strip():
            self.take(line, seat)
        for _ in self.advance():
            if budget.is_running_low():
                break
        return self.game

    def take(self, line: str, seat: int | None = None) -> Game:
        """Play and store a person's line, for any player or only for one `seat`."""
        self._execute(lambda dealt: decide_line(dealt, line, seat))
        return self.game

    def _execute(self, step: Callable[[DealtGame], list[Event]]) -> bool:
        """Store what one step decides. Returns False if that was nothing."""
        change = self._repository.execute(self._ref, lambda game: step(self._dealt_for(game)))
        self._ref, self.game = with_known(self._ref, change.after), change.after
        return change.added > 0

    def _dealt_for(self, game: Game) -> DealtGame:
        if self._dealt is None:
            dealing, store = game.history.dealing, self._repository.store
            if dealing is None:
                raise WrongCall("table-game")
            secret = dealing.revealed[1] if dealing.revealed else store.secret(dealing.dice.digest)
            if secret is None:
                raise WrongCall("secret-elsewhere", store=store.label)
            bots = [] if game.position.end else seat_bots(dealing.dice.bots, self._bots)
            self._dealt = DealtGame(game, secret, bots)
        return self._dealt
