"""The use cases that find a stored tournament, run its commands, and start or hand in games."""

from collections.abc import Collection, Iterator
from functools import partial

from inuit.app.loading import ANY_GAME, GAME
from inuit.app.locator import check_store_name
from inuit.app.records import TournamentRef
from inuit.app.repository import Change, RecordRef, Repository, is_repeat
from inuit.base.models import Event
from inuit.base.refusal import Missing, Refusal, WrongCall
from inuit.features.importing.importing import IncomingRecord
from inuit.features.privacy.screening import Arrival, Screen, lock_for_screening
from inuit.features.tournaments import consequences, game_files, people
from inuit.features.tournaments.status import status_of
from inuit.game.game import Game
from inuit.log.file import FileStream
from inuit.log.streams import Stream
from inuit.tournament import table_games
from inuit.tournament.commands import Author, TournamentCommand
from inuit.tournament.commands.entrants import Amend
from inuit.tournament.commands.results import LinkGame, ResultCommand, StartGame
from inuit.tournament.decider import decide
from inuit.tournament.events import TournamentEvent
from inuit.tournament.events.days import TournamentEnded
from inuit.tournament.events.rounds import RoundSeated
from inuit.tournament.tournament import Tournament


def find(repository: Repository, name: str) -> TournamentRef:
    """The stored tournament of that name, caught up with its handed-in files."""
    store = repository.store
    if (version := store.version(check_store_name(name))) is None:
        raise Missing("not-in-store", name=name, store=store.label)
    return game_files.caught_up(repository, version)


def execute(
    repository: Repository, ref: TournamentRef, command: TournamentCommand, author: Author
) -> Change[Tournament]:
    """Carry out a command, after any result that is still waiting.

    A crash of release 2 can have left one. So can a game's write on PostgreSQL, if it was
    committed at the same moment as the change that put the game at its table.
    """
    latest = consequences.take_results(repository, ref._replace(head=None, write_id=None)).after
    return carry_out(repository, ref._replace(known=latest), command, author)


def carry_out(
    repository: Repository, ref: TournamentRef, command: TournamentCommand, author: Author
) -> Change[Tournament]:
    """Decide a command, and append its events. A correction that is given again adds nothing."""
    if isinstance(command, Amend):
        return people.amend(repository, ref, command, author)
    decision = partial(decide, command=command, author=author)

    def decide_now(tournament: Tournament) -> list[TournamentEvent]:
        if command.needs_reason and is_repeat(ref, tournament, decision, author.reason or ""):
            return []
        events = decision(tournament)
        if any(map(_closes_the_rounds, events)):
            status_of(repository, tournament).require_settled()
        return events

    return repository.execute(ref, decide_now)


def start_game(
    repository: Repository, ref: TournamentRef, command: StartGame
) -> tuple[Change[Tournament], str]:
    """Give a table its game, with the players filled in, and return that game's name too."""
    with repository.unit_of_work() as work:
        change = carry_out(work, work.enlist(ref), command, Author())
        now, name = change.after, ref.stream.label
        seated, table = command.place_in(now)
        if stored := work.streams.name_of(str(table.game)):
            return change, stored
        if table.record:
            raise Missing("game-missing", round=seated.number, table=table.number)
        place = f"{seated.number}-{table.number}"
        game = table_games.table_game(now, table, f"{now.title or name} {place}"[-200:])
        return change, work.save_by_id(GAME, game, f"{name[:100]}-{place}").stream.label


def hand_in_game(
    repository: Repository,
    ref: TournamentRef,
    result: ResultCommand,
    stream: Stream,
    author: Author,
) -> Change[Tournament]:
    """Make a recorded game a table's result. A file is copied into the store, which follows it."""
    game = GAME.read(reading := stream.read(), stream.label)
    details = result.model_dump(include=set(ResultCommand.model_fields))
    # These are read before the lock is taken, as those who wait for it may hold every connection.
    known = repository.load(ref).games.keys()
    found = list(_relatives(repository, game, known))

    def relatives(now: Tournament) -> list[Game]:
        return [*found, *_relatives(repository, game, now.games.keys() - known)]

    command = LinkGame(**details, game=game, relatives=relatives)
    with repository.unit_of_work() as work:
        lock_for_screening(work)
        try:
            change = carry_out(work, work.enlist(ref), command, author)
        except WrongCall:
            raise
        except Refusal as refusal:
            raise reading.placed(refusal, stream.label) from None
        name = f"{ref.stream.label}-{change.after.round(result.round).number}-{result.table}"
        path = str(stream.path.resolve()) if isinstance(stream, FileStream) else ""
        unwanted = Screen().admit(work, [Arrival(game.events, path)])
        game_files.take_in(
            work, stream, IncomingRecord(reading, stream.label, name), game, unwanted
        )
    return change


def _closes_the_rounds(event: Event) -> bool:
    return isinstance(event, TournamentEnded) or (isinstance(event, RoundSeated) and event.final)


def _relatives(repository: Repository, game: Game, ids: Collection[str]) -> Iterator[Game]:
    """Those of some stored games that begin with the same event as this one."""
    for name, first in repository.store.first_hashes(ids).items():
        if first == game.events[0]["hash"]:
            yield repository.load(RecordRef(ANY_GAME, repository.store.stream(name)))
