"""Forking a game for someone who has only a link, and who gets a link to the fork."""

from typing import NamedTuple

from inuit.app import links
from inuit.app.links import IssuedLink, Link, require_small
from inuit.app.loading import GAME, GameRef
from inuit.app.repository import RecordRef, Repository
from inuit.base.refusal import WrongCall
from inuit.features.playing import session
from inuit.features.recording import games
from inuit.game.game import Game


class ForkRequest(NamedTuple):
    """With `play`, the next player goes on against bots; else a scribe goes on."""

    turn: int
    redo: bool
    play: bool
    mark: str
    """Ends the fork's name, so that one link can fork twice at the same turn."""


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
