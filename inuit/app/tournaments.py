"""The use cases that open a tournament and add to it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from inuit.app import handed_in, results
from inuit.app.loading import ANY_GAME, GAME
from inuit.app.locator import check_store_name
from inuit.app.records import TOURNAMENT, TournamentRef
from inuit.app.repository import Change, RecordRef, Repository, is_repeat
from inuit.app.status import status_of
from inuit.base.models import Event
from inuit.base.refusal import Missing, Refusal, WrongCall
from inuit.game.findings import read_head
from inuit.game.game import Game
from inuit.game.rules_finder import RulesFinder
from inuit.log.stream import Stream
from inuit.rules.ruleset import Ruleset
from inuit.tournament import decider, projector, table_games
from inuit.tournament.decider import Who
from inuit.tournament.entries import Child
from inuit.tournament.events import (
    USUAL_SETTINGS,
    Presence,
    RoundSeated,
    Settings,
    Source,
    TournamentEnded,
)
from inuit.tournament.tournament import Tournament


class NewTournament(NamedTuple):
    """What a tournament is opened with. Without a `seed`, one is drawn."""

    children: Sequence[Child]
    rules: Ruleset
    settings: Settings
    title: str | None = None
    seed: int | None = None
    earlier: Tournament | None = None
    """A day whose entrants take part again, before any other `children`."""


class Author(NamedTuple):
    """Who makes a change, and why."""

    by: str | None = None
    reason: str | None = None

    def of_correction(self) -> decider.Signature:
        """The signature of a change that needs its reason."""
        return decider.signature(self.reason or "", self.by)


class ResultEntry(NamedTuple):
    """Which table a result is for, and whether it `corrects` the one that is there."""

    round: int | None
    table: int
    head: str | None = None
    """The game's head, as it was typed from the slip."""
    corrects: bool = False

    def checked(self, author: Author) -> tuple[str | None, decider.Signature | None]:
        """The head, and the signature of a correction."""
        why = author.of_correction() if self.corrects else None
        return read_head(self.head) if self.head else None, why


def find(repository: Repository, name: str) -> TournamentRef:
    """The stored tournament of that name, caught up with its games."""
    store = repository.store
    if (version := store.version(check_store_name(name))) is None:
        raise Missing("not-in-store", name=name, store=store.label)
    return results.catch_up(repository, version)


def rules_and_settings(
    earlier: Tournament | None,
    rules: Ruleset | None,
    wishes: Mapping[str, object],
    finder: RulesFinder,
) -> tuple[Ruleset, Settings]:
    """Those of a new tournament: what was asked for, else the earlier day's, else the default."""
    if earlier:
        return rules or earlier.opened.ruleset, earlier.settings.model_copy(update=wishes)
    return rules or finder.default(), USUAL_SETTINGS.model_copy(update=wishes)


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
    if new.earlier:
        entered = decider.carry_over(opened, new.earlier, new.children)
    else:
        entered = decider.enter(opened, new.children)
    opened = projector.evolve(opened, entered)
    check_store_name(name)
    if dry_run:
        return opened

    def is_retry(stored: Tournament) -> bool:
        said = (stored.title, stored.settings, stored.entrants, stored.opened.ruleset)
        same = said == (opened.title, opened.settings, opened.entrants, new.rules)
        is_fresh = stored.matches == opened.matches and not stored.rounds
        return same and is_fresh and new.seed in (None, stored.opened.seed)

    return repository.save(
        RecordRef(TOURNAMENT, repository.store.stream(name)),
        opened,
        is_retry if may_be_retry else None,
    ).after


def change_settings(
    repository: Repository, ref: TournamentRef, wishes: Mapping[str, object], author: Author
) -> Change[Tournament]:
    """Set the tie-breaks, or what the seating keeps apart."""
    return _carry_out(repository, ref, author, lambda it: decider.change_settings(it, wishes))


def enter(
    repository: Repository, ref: TournamentRef, child: Child, author: Author
) -> Change[Tournament]:
    """Add a late entrant."""
    return _carry_out(repository, ref, author, lambda it: decider.enter_late(it, child))


def amend(
    repository: Repository, ref: TournamentRef, who: Who, child: Child, author: Author
) -> Change[Tournament]:
    """Correct an entrant's name, class or group. `mended_names` takes a name on to her game."""
    return repository.execute(ref, lambda it: decider.amend(it, who, child, author.of_correction()))


def remove(
    repository: Repository, ref: TournamentRef, who: Who, author: Author
) -> Change[Tournament]:
    """Take an entrant who never played off the list."""
    return _carry_out(repository, ref, author, lambda it: decider.remove(it, who))


def check_in(
    repository: Repository,
    ref: TournamentRef,
    who: Sequence[Who],
    author: Author,
    *,
    others_absent: bool = False,
) -> Change[Tournament]:
    """Say who is here."""
    return _carry_out(
        repository, ref, author, lambda it: decider.check_in(it, who, others_absent=others_absent)
    )


def set_presence(
    repository: Repository,
    ref: TournamentRef,
    who: Sequence[Who],
    presence: Presence,
    author: Author,
) -> Change[Tournament]:
    """Let entrants come, go, or sit out a round."""
    return _carry_out(repository, ref, author, lambda it: decider.set_presence(it, who, presence))


def pin(
    repository: Repository, ref: TournamentRef, who: Who, table: int | None, author: Author
) -> Change[Tournament]:
    """Keep an entrant at one table from the next seating on."""
    return _carry_out(repository, ref, author, lambda it: decider.pin(it, who, table))


def seat(
    repository: Repository,
    ref: TournamentRef,
    author: Author,
    *,
    again: bool,
    final: bool,
) -> Change[Tournament]:
    """Seat the next round or the final, or the latest round once more."""
    return _carry_out(
        repository, ref, author, lambda it: decider.seat(it, again=again, final=final)
    )


def unseat(repository: Repository, ref: TournamentRef, author: Author) -> Change[Tournament]:
    """Take back the latest round or the final, which nobody has begun."""
    return _carry_out(repository, ref, author, decider.unseat)


def move(
    repository: Repository, ref: TournamentRef, who: Who, table: int, author: Author
) -> Change[Tournament]:
    """Give an entrant a seat at a table that has not begun."""
    return _carry_out(repository, ref, author, lambda it: decider.move(it, who, table))


def swap(
    repository: Repository, ref: TournamentRef, one: Who, other: Who, author: Author
) -> Change[Tournament]:
    """Let two entrants change seats before play."""
    return _carry_out(repository, ref, author, lambda it: decider.swap(it, one, other))


def set_clock(
    repository: Repository, ref: TournamentRef, minutes: int | None, author: Author
) -> Change[Tournament]:
    """Start the latest round's clock, or with None take it away."""
    return _carry_out(repository, ref, author, lambda it: decider.set_clock(it, minutes))


def end(repository: Repository, ref: TournamentRef, author: Author) -> Change[Tournament]:
    """End the day without a final."""
    return _carry_out(repository, ref, author, decider.end)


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
    repository: Repository,
    ref: TournamentRef,
    entry: ResultEntry,
    points: Sequence[int | None],
    author: Author,
) -> Change[Tournament]:
    """Enter a slip's points in seat order, with None for a child who did not play."""
    head, why = entry.checked(author)
    return _carry_out(
        repository,
        ref,
        author,
        lambda it: decider.enter_slip(it, entry.round, entry.table, points, head, why),
    )


def settle(
    repository: Repository, ref: TournamentRef, entry: ResultEntry, counts: Source, author: Author
) -> Change[Tournament]:
    """Say whether a table's slip or its record counts."""
    why = author.of_correction()
    return repository.execute(
        ref, lambda it: decider.signed(decider.settle(it, entry.round, entry.table, counts), why)
    )


def clear(
    repository: Repository,
    ref: TournamentRef,
    entry: ResultEntry,
    author: Author,
    *,
    keep_record: bool = False,
) -> Change[Tournament]:
    """Take back a table's result, or its game if it has none; or else only its slip."""
    why = author.of_correction()

    def decide(now: Tournament) -> list[Event]:
        cleared = decider.clear(now, entry.round, entry.table, keep_record=keep_record)
        return decider.signed(cleared, why)

    return repository.execute(
        ref, lambda it: [] if is_repeat(ref, it, decide, author.reason or "") else decide(it)
    )


def hand_in_game(
    repository: Repository, ref: TournamentRef, entry: ResultEntry, stream: Stream, author: Author
) -> Change[Tournament]:
    """Make a recorded game a table's result. A file is copied into the store, which follows it."""
    (head, why), reading = entry.checked(author), stream.read()
    game = GAME.read(reading, stream.label)

    def decide(now: Tournament) -> list[Event]:
        relatives = _relatives(repository, now, game)
        return decider.tie_game(now, entry.round, entry.table, game, head, why, relatives)

    with repository.unit_of_work() as work:
        try:
            change = _carry_out(work, work.enlist(ref), author, decide)
        except Refusal as refusal:
            raise (
                refusal if isinstance(refusal, WrongCall) else reading.placed(refusal, stream.label)
            ) from None
        name = f"{ref.stream.label}-{change.after.round(entry.round).number}-{entry.table}"
        handed_in.take_in(work, stream, reading, game, name)
    return change


def _carry_out(
    repository: Repository,
    ref: TournamentRef,
    author: Author,
    decide: Callable[[Tournament], list[Event]],
) -> Change[Tournament]:
    signature = decider.signed_by(author.by, author.reason)

    def signed(tournament: Tournament) -> list[Event]:
        events = decide(tournament)
        if any(map(_closes_the_rounds, events)):
            status_of(repository, tournament).require_settled()
        return decider.signed(events, signature)

    return repository.execute(ref, signed)


def _closes_the_rounds(event: Event) -> bool:
    return isinstance(event, TournamentEnded) or (isinstance(event, RoundSeated) and event.final)


def _relatives(repository: Repository, tournament: Tournament, game: Game) -> Iterator[Game]:
    """The tournament's games that begin with the same event as this one."""
    for name, first in repository.store.first_hashes(tournament.games).items():
        if first == game.events[0]["hash"]:
            yield repository.load(RecordRef(ANY_GAME, repository.store.stream(name)))
