"""Forking a game for someone who has only a link, and who gets a link to the fork."""

from typing import NamedTuple

import orjson

from inuit.app import links
from inuit.app.links import IssuedLink, Link
from inuit.app.loading import GAME, GameRef
from inuit.app.repository import RecordRef, Repository
from inuit.base.refusal import WrongCall
from inuit.features.playing import session
from inuit.features.recording import games
from inuit.game.game import Game

LARGEST_FORK = 2**20
"""In bytes; some twenty whole games. Storing more would keep the scribes' turns waiting."""
MOST_LINKS = 3000
"""Between the holes of a fork's board. These are not the links that give a role."""


class ForkRequest(NamedTuple):
    """With `play`, the next player goes on against bots; else a scribe goes on."""

    turn: int
    redo: bool
    play: bool
    mark: str
    """Ends the fork's name, so that one link can fork twice at the same turn."""


def require_small(game: Game) -> None:
    """Refuse a game that is too large for anyone but the organiser to fork, or add to as a fork."""
    if len(orjson.dumps(game.events)) > LARGEST_FORK:
        raise WrongCall("fork-too-large", most=LARGEST_FORK // 2**20)


def require_modest(corrected: Game) -> None:
    """Refuse to make a fork too large, or to give it more links between holes than any map has."""
    require_small(corrected)
    if sum(len(spot.neighbours) for spot in corrected.rules.holes) > 2 * MOST_LINKS:
        raise WrongCall("too-many-links", most=MOST_LINKS)


def fork_with_link(
    repository: Repository, own: Link, parent: GameRef, request: ForkRequest
) -> tuple[Game, IssuedLink]:
    """Branch a game as it was at the head that `parent` expects."""
    original = repository.load_at_head(parent)
    if own.role != "organiser":
        require_small(original)
    branch = games.branch_of(original, request.turn, redo=request.redo)
    if request.play and branch.position.end:
        raise WrongCall("game-over")
    # The name says who forked where, so that a retry finds its fork and adds nothing.
    point = f"{'redo' if request.redo else 'turn'}-{request.turn}{'-play' if request.play else ''}"
    name = f"{parent.stream.label[:60]}-{point}-{own.root}-{original.head[:6]}{request.mark}"
    ref = RecordRef(GAME, repository.store.stream(name))
    if is_retry := ref.stream.exists():
        branch = repository.load(ref)
    root = None if own.role == "organiser" else own.root
    link = Link(
        "seat" if request.play else "scribe", branch.id, anonymous=own.anonymous, parent=root
    )
    issued = links.issue(repository, link)  # This comes first, as it may be one too many.
    if not is_retry:
        branch = games.save(repository, ref, branch)
    if request.play and branch.history.dealing is None:
        person = session.Participant(branch.names[branch.position.seat])
        branch = session.resume(repository, games.with_known(ref, branch), [person]).play()
    return branch, issued
