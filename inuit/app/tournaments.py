"""The use cases that open a tournament and add to it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from inuit.app import handed_in, results
from inuit.app.loading import ANY_GAME, GAME
from inuit.app.locator import check_store_name
from inuit.app.records import TOURNAMENT, TournamentRef
from inuit.app.repository import Change, RecordRef, Repository
from inuit.game.findings import read_head
from inuit.game.game import Game
from inuit.models import Event
from inuit.refusal import Missing, Refusal, WrongCall
from inuit.rules.ruleset import Ruleset
from inuit.tournament import decider, projector, table_games
from inuit.tournament.decider import Who
from inuit.tournament.entries import Child
from inuit.tournament.events import Presence, Settings
from inuit.tournament.tournament import Tournament


class NewTournament(NamedTuple):
    """What a tournament is opened with. Without a `seed`, one is drawn."""

    children: Sequence[Child]
    rules: Ruleset
    settings: Settings
    title: str | None = None
    seed: int | None = None


class ResultEntry(NamedTuple):
    """Which table a result is for. With a `reason` it corrects the one that is there."""

    round: int | None
    table: int
    head: str | None = None
    """The game's head, as it was typed from the slip."""
    reason: str | None = None
    by: str | None = None

    def checked(self) -> tuple[str | None, decider.Signature | None]:
        """The head, and the signature of a correction."""
        why = None if self.reason is None else decider.signature(self.reason, self.by)
        return read_head(self.head) if self.head else None, why


def find(repository: Repository, name: str) -> TournamentRef:
    """The stored tournament of that name, caught up with its games."""
    store = repository.store
    if (version := store.version(check_store_name(name))) is None:
        raise Missing("not-in-store", name=name, store=store.label)
    return results.catch_up(repository, version)


def create(
    repository: Repository,
    name: str,
    new: NewTournament,
    *,
    dry_run: bool = False,
    may_be_retry: bool = False,
) -> Tournament:
    """Open a tournament in which everyone on the roster is present. A dry run stores nothing.

    A retry is known by all that it says but its id.
    """
    opened = projector.begin(decider.open_tournament(new.rules, new.settings, new.title, new.seed))
    opened = projector.evolve(opened, decider.enter(opened, new.children))
    check_store_name(name)
    if dry_run:
        return opened

    def is_retry(stored: Tournament) -> bool:
        said = (stored.title, stored.settings, stored.entrants, stored.opened.ruleset)
        same = said == (opened.title, opened.settings, opened.entrants, new.rules)
        return same and not stored.rounds and new.seed in (None, stored.opened.seed)

    return repository.save(
        RecordRef(TOURNAMENT, repository.store.stream(name)),
        opened,
        is_retry if may_be_retry else None,
    ).after


def change_settings(
    repository: Repository, ref: TournamentRef, wishes: Mapping[str, object]
) -> Change[Tournament]:
    """Set the tie-breaks, or what the seating keeps apart."""
    return repository.execute(ref, lambda it: decider.change_settings(it, wishes))


def enter(repository: Repository, ref: TournamentRef, child: Child) -> Change[Tournament]:
    """Add a late entrant."""
    return repository.execute(ref, lambda it: decider.enter_late(it, child))


def amend(
    repository: Repository, ref: TournamentRef, who: Who, child: Child, reason: str, by: str | None
) -> Change[Tournament]:
    """Correct an entrant's name, class or group."""
    return repository.execute(
        ref, lambda it: decider.amend(it, who, child, decider.signature(reason, by))
    )


def check_in(repository: Repository, ref: TournamentRef, who: Iterable[Who]) -> Change[Tournament]:
    """Say who is here; all others are absent."""
    return repository.execute(ref, lambda it: decider.check_in(it, who))


def set_presence(
    repository: Repository, ref: TournamentRef, who: Iterable[Who], presence: Presence
) -> Change[Tournament]:
    """Let entrants come, go, or sit out a round."""
    return repository.execute(ref, lambda it: decider.set_presence(it, who, presence))


def pin(
    repository: Repository, ref: TournamentRef, who: Who, table: int | None
) -> Change[Tournament]:
    """Keep an entrant at one table from the next seating on."""
    return repository.execute(ref, lambda it: decider.pin(it, who, table))


def seat(
    repository: Repository, ref: TournamentRef, *, again: bool, final: bool
) -> Change[Tournament]:
    """Seat the next round or the final, or the latest round once more."""
    return repository.execute(ref, lambda it: decider.seat(it, again=again, final=final))


def swap(repository: Repository, ref: TournamentRef, one: Who, other: Who) -> Change[Tournament]:
    """Let two entrants change seats before play."""
    return repository.execute(ref, lambda it: decider.swap(it, one, other))


def start_game(
    repository: Repository, ref: TournamentRef, round_number: int | None, number: int
) -> tuple[Change[Tournament], str]:
    """Give a table its game, with the players filled in, and return that game's name too."""
    with repository.unit_of_work() as work:
        change = work.execute(
            work.enlist(ref), lambda it: decider.start_game(it, round_number, number)
        )
        now, name = change.after, ref.stream.label
        seated, table = now.round(round_number).number, now.table(round_number, number)
        if stored := work.streams.name_of(str(table.game)):
            return change, stored
        if table.record:
            raise Missing("game-missing", round=seated, table=number)
        game = table_games.table_game(now, table, f"{now.title or name} {seated}-{number}"[-200:])
        return change, work.save_by_id(GAME, game, f"{name[:100]}-{seated}-{number}").stream.label


def enter_slip(
    repository: Repository, ref: TournamentRef, entry: ResultEntry, points: Sequence[int]
) -> Change[Tournament]:
    """Enter a slip's points in seat order."""
    head, why = entry.checked()
    return repository.execute(
        ref,
        lambda it: decider.enter_slip(it, entry.round, entry.table, points, head, why, entry.by),
    )


def hand_in_game(
    repository: Repository, ref: TournamentRef, entry: ResultEntry, target: str | Path
) -> Change[Tournament]:
    """Make a recorded game a table's result. A file is copied into the store, which follows it."""
    (head, why), stream = entry.checked(), repository.locator.stream(target)
    reading = stream.read()
    game = GAME.read(reading, stream.label)

    def decide(now: Tournament) -> list[Event]:
        relatives = _relatives(repository, now, game)
        return decider.tie_game(now, entry.round, entry.table, game, head, why, entry.by, relatives)

    with repository.unit_of_work() as work:
        try:
            change = work.execute(work.enlist(ref), decide)
        except Refusal as refusal:
            raise (
                refusal if isinstance(refusal, WrongCall) else reading.placed(refusal, stream.label)
            ) from None
        name = f"{ref.stream.label}-{change.after.round(entry.round).number}-{entry.table}"
        handed_in.take_in(work, stream, reading, game, name)
    return change


def _relatives(repository: Repository, tournament: Tournament, game: Game) -> Iterator[Game]:
    """The tournament's games that begin with the same event as this one."""
    for name, first in repository.store.first_hashes(tournament.games).items():
        if first == game.events[0]["hash"]:
            yield repository.load(RecordRef(ANY_GAME, repository.store.stream(name)))
