"""Links, each of which gives a role: making them, and what each may reach."""

import os
import time
from collections.abc import Callable, Collection
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace
from typing import Literal, NamedTuple, TypeAlias

import msgspec

from inuit.app.loading import GAME, GameRef
from inuit.app.locator import data_folder
from inuit.app.records import TOURNAMENT, TournamentRef
from inuit.app.repository import Repository
from inuit.base.refusal import Forbidden, Missing, WrongCall
from inuit.base.text import LONGEST_NAME, UNPRINTABLE
from inuit.game.game import Game
from inuit.log import disk
from inuit.log import links as keys
from inuit.log.streams import StreamVersion
from inuit.tournament.tournament import Tournament

MOST_FORKS = 500
Role: TypeAlias = Literal["organiser", "scribe", "seat", "watcher"]

# The links that can be made, as (role, has a game, has a tournament). The value says whether such
# a link must have a place (True), must not (False), or may (None).
_FORMS = {
    ("organiser", False, False): False,
    ("scribe", True, False): False,
    ("scribe", False, True): True,
    ("seat", True, False): None,
    ("watcher", True, False): False,
    ("watcher", False, True): False,
}


class Link(NamedTuple):
    """A role in the game or tournament with that id. `place` is a scribe's table, or a seat."""

    role: Role
    game: str | None = None
    tournament: str | None = None
    place: int | None = None
    anonymous: bool = False
    number: int = 0
    made: str = ""
    parent: int | None = None
    """The link whose holder made this one by forking. Its limits and revocation apply here too."""

    @property
    def root(self) -> int:
        """The number of the link that the organiser handed out."""
        return self.parent or self.number

    @property
    def is_guest(self) -> bool:
        """Whether it is a watcher's, a seat's or a fork's link, which no tournament needs."""
        return self.role in ("watcher", "seat") or self.parent is not None

    def signature(self, by: str | None = None) -> str:
        """Who made a correction. Anyone can type a name, so the link always signs too."""
        own = f"{self.role}, link {self.number}"
        room = LONGEST_NAME - len(f" ({own})")
        return f"{by[:room]} ({own})" if by else own

    def has_table(self, number: int) -> bool:
        """Whether it reaches the game at that table. A scribe's link reaches only its own."""
        return self.role != "scribe" or self.place == number

    def require_table(self, number: int) -> None:
        """Refuse to start the game at a table that it does not reach."""
        if not self.has_table(number):
            raise Forbidden("not-allowed")

    def require_names(self) -> None:
        """Refuse a correction by an anonymous link, whose lines have colours in place of names."""
        if self.anonymous:
            raise Forbidden("not-allowed")


class IssuedLink(NamedTuple):
    """A link as it is made, which is the only time that its key is known."""

    link: Link
    key: str


def issue(repository: Repository, link: Link) -> IssuedLink:
    """Make a link whose game or tournament is given by id."""
    store = repository.locator.sql_store
    if link.parent and store.links.count_children(link.parent) >= MOST_FORKS:
        raise Forbidden("too-many-forks", most=MOST_FORKS)
    link = link._replace(made=time.strftime("%Y-%m-%dT%H:%MZ", time.gmtime()))
    number, key = keys.issue(
        store, {k: value for k, value in link._asdict().items() if k != "number"}
    )
    return IssuedLink(link._replace(number=number), key)


def own_organiser(repository: Repository) -> IssuedLink:
    """This user's link to the desk. It is the same at every start, until it is revoked.

    The store never holds a key, or a backup would open the desk. So it is kept in a private file.
    """
    locator = repository.locator
    locator.sql_store.database.make()  # A service must never run on a read-only copy.
    place = (
        locator.sql_store.label if locator.is_remote else Path(locator.sql_store.label).resolve()
    )
    path = data_folder() / "keys" / sha256(os.fsencode(place)).hexdigest()[:32]
    with keys.key_file(path) as file:
        if link := find(repository, key := file.read_text(encoding="ascii", errors="replace")):
            return IssuedLink(link, key)
        issued = issue(repository, Link("organiser"))
        disk.replace(file, issued.key.encode())
    return issued


def grant(repository: Repository, giver: Link, wanted: Link) -> IssuedLink:
    """Make a link that someone asks for, whose game or tournament is given by id or name."""
    form = (wanted.role, wanted.game is not None, wanted.tournament is not None)
    if form not in _FORMS or _FORMS[form] not in (None, wanted.place is not None):
        raise WrongCall("bad-link")
    game = wanted.game and repository.load(authorise_game(repository, giver, wanted.game)).id
    cup = wanted.tournament and _as_stored(repository, giver, wanted.tournament).id
    anonymous = wanted.anonymous and wanted.role != "organiser"
    return issue(repository, wanted._replace(game=game, tournament=cup, anonymous=anonymous))


def issue_for_tables(repository: Repository, ref: TournamentRef) -> list[IssuedLink]:
    """A new scribe's link for each table, good for every round."""
    tournament = repository.load(ref)
    tables = tournament.round().tables
    return [
        issue(repository, Link("scribe", None, tournament.id, table.number)) for table in tables
    ]


def find(repository: Repository, key: str) -> Link | None:
    """The link with this key, unless it was revoked."""
    found = keys.find(repository.locator.sql_store, key)
    return _link(found) if found else None


def listed(repository: Repository, limit: int | None = None, offset: int = 0) -> list[Link]:
    """The links that still work, newest first."""
    return [_link(row) for row in repository.locator.sql_store.links.listed(limit, offset)]


def subject_of(repository: Repository, link: Link) -> str | None:
    """The name in the store of the game or tournament that a link is for."""
    record = link.game or link.tournament
    return repository.store.name_of(record) if record else None


def revoke(repository: Repository, number: int) -> None:
    """Make a link useless, and those that were made with it."""
    if not repository.locator.sql_store.links.revoke(number):
        raise Missing("no-such-link", number=number)


def revoked_among(repository: Repository, numbers: Collection[int]) -> set[int]:
    """Those of these links that no longer work."""
    return repository.locator.sql_store.links.revoked_among(numbers) if numbers else set()


def authorise(
    repository: Repository, link: Link, id_or_name: str, covers: Callable[[str], bool] | None = None
) -> StreamVersion:
    """A record's version, if the link `covers` its id or is the organiser's.

    Other links get the same refusal whether the record exists or not.
    """
    version = None if UNPRINTABLE.search(id_or_name) else repository.store.version(id_or_name)
    if link.role != "organiser" and not (version and covers and covers(version.id)):
        raise Forbidden("not-allowed")
    if version is None:
        raise Missing("not-served", name=id_or_name)
    return version


def game_version(repository: Repository, link: Link, id_or_name: str) -> StreamVersion:
    """The version of a game that the link covers."""
    return authorise(
        repository, link, id_or_name, lambda record_id: _covers_game(repository, link, record_id)
    )


def tournament_version(repository: Repository, link: Link, id_or_name: str) -> StreamVersion:
    """The version of a tournament that the link covers."""
    return authorise(repository, link, id_or_name, lambda record_id: record_id == link.tournament)


def authorise_game(repository: Repository, link: Link, id_or_name: str) -> GameRef:
    """A game that the link covers."""
    return repository.cached_ref(GAME, game_version(repository, link, id_or_name))


def require_writable(repository: Repository, link: Link, game: Game, head: str) -> None:
    """Refuse a table's scribe a game of an earlier round, once its record counts.

    Until then, turns queued on a phone can still arrive. A write at an older head is let through:
    it can add nothing, and a retry of the last queued turn still gets its answer.
    """
    if link.role != "scribe" or link.tournament is None or head != game.head:
        return
    tournament = _as_stored(repository, link, link.tournament)
    found = tournament.games.get(game.id)
    if found and found[1].record and found[0].number < len(tournament.rounds):
        raise Forbidden("round-closed")


def _covers_game(repository: Repository, link: Link, game_id: str) -> bool:
    if link.tournament is None:
        return game_id == link.game
    # Only the seating matters here, so the results need not be caught up.
    tournament = _as_stored(repository, link, link.tournament)
    found = tournament.games.get(game_id)
    # Turns that wait on a phone can still reach a game that was set aside.
    set_aside = tournament.set_aside if link.role == "scribe" else {}
    number = found[1].number if found else set_aside.get(game_id)
    return number is not None and link.has_table(number)


def _as_stored(repository: Repository, link: Link, tournament_id: str) -> Tournament:
    """A tournament that the link covers, not caught up with its games."""
    version = tournament_version(repository, link, tournament_id)
    return repository.load(repository.cached_ref(TOURNAMENT, version))


def _link(row: SimpleNamespace) -> Link:
    return Link(**vars(row))._replace(anonymous=bool(row.anonymous))


LARGEST_FORK = 2**20
"""In bytes; some twenty whole games. Storing more would keep the scribes' turns waiting."""
MOST_LINKS = 3000
"""The most pairs of neighbouring holes on a fork's board. These are not links with a role."""


def require_small(game: Game) -> None:
    """Refuse a game that is too large for anyone but the organiser to fork, or add to as a fork."""
    if len(msgspec.json.encode(game.events)) > LARGEST_FORK:
        raise WrongCall("fork-too-large", most=LARGEST_FORK // 2**20)


def require_modest(corrected: Game) -> None:
    """Refuse to make a fork too large, or to give it more links between holes than any map has."""
    require_small(corrected)
    if sum(len(spot.neighbours) for spot in corrected.rules.holes) > 2 * MOST_LINKS:
        raise WrongCall("too-many-links", most=MOST_LINKS)
