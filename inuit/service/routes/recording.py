"""Adding to games."""

from collections import deque
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter

from inuit.app.desk import pass_on
from inuit.app.places import check_store_name
from inuit.app.sitting import Participant, Sitting, start_game, take_over
from inuit.game import corrections, forks
from inuit.game.game import Game
from inuit.game.recorder import save
from inuit.game.sheets.reader import read_sheet, with_statement
from inuit.game.sheets.statements import statements
from inuit.log.links import Link
from inuit.refusal import Forbidden, WrongCall
from inuit.service import incoming, outgoing, showing
from inuit.service.access import Anyone, Organiser, Player, Scribe, Visitor, expecting
from inuit.service.routes.links import new_link
from inuit.text import decode

router = APIRouter(tags=["games"])


@router.post("/games", response_model=outgoing.Position)
def create_game(visitor: Organiser, body: incoming.NewGame) -> Any:
    """Record a sheet. If the game exists, the sheet must repeat it, and only the rest is added."""
    stream = visitor.store.stream(check_store_name(body.name))
    known = Game.read(stream) if stream.exists() else None
    text = decode(body.sheet.encode(errors="replace"))
    if known and not any(line.key == "players" for line in statements(text)):
        raise WrongCall("already-exists")
    saved = save(stream, known, read_sheet(text, known))
    pass_on(visitor.store, saved.id)
    return showing.position_view(saved)


@router.post("/plays", response_model=outgoing.Position)
def create_play(visitor: Organiser, body: incoming.NewPlay) -> Any:
    """Start a game in which the program rolls. Bots play until it is up to a person."""
    stream = visitor.store.stream(check_store_name(body.name))
    seats = [Participant(seat.name or seat.bot, is_bot=not seat.name) for seat in body.seats]
    sitting = Sitting(
        stream, visitor.store, start_game(stream, visitor.store, seats, body.ruleset(), body.seed)
    )
    deque(sitting.advance(), maxlen=0)
    return showing.position_view(sitting.game)


@router.post("/games/{game}/turns", response_model=outgoing.Position)
def add_line(visitor: Scribe, game: str, body: incoming.NextLine) -> Any:
    """Record one line of a sheet: a turn, the start, a sighting, a stop or the result."""
    return _write(
        visitor, game, body, lambda it: with_statement(it, corrections.one_line(body.line))
    )


@router.post("/games/{game}/undo", response_model=outgoing.Position)
def undo(visitor: Scribe, game: str, body: incoming.Write) -> Any:
    """Take back the last line."""
    return _write(
        visitor, game, body, lambda it: corrections.undo(it, _signed(visitor), line_only=True)
    )


@router.post("/games/{game}/corrections", response_model=outgoing.Position)
def correct(visitor: Scribe, game: str, body: incoming.Correction) -> Any:
    """Replace, insert or remove a line. Every later turn is judged again."""
    if visitor.link.anonymous:  # A mended line would copy the colours over the names.
        raise Forbidden("not-allowed")

    def decide(known: Game) -> Game:
        changes = corrections.changes_for(
            known, body.op, body.line, body.turn, reassign=body.reassign
        )
        return corrections.correct(known, changes, body.reason, _signed(visitor, body.by))

    return _write(visitor, game, body, decide)


@router.post("/games/{game}/notes", response_model=outgoing.Position)
def add_note(visitor: Scribe, game: str, body: incoming.Note) -> Any:
    """Add a remark to a turn."""
    return _write(visitor, game, body, lambda it: corrections.add_note(it, body.text, body.turn))


@router.post("/games/{game}/actions", response_model=outgoing.Position)
def act(visitor: Player, game: str, body: incoming.NextLine) -> Any:
    """Play in a game in which the program rolls. An empty line only lets it catch up."""
    mark, current = visitor.game(game)
    with visitor.writing(current, body.head) as known:
        sitting = Sitting(visitor.store.stream(mark.name), visitor.store, known)
        if body.line.strip():
            deque(sitting.take(body.line, visitor.link.place), maxlen=0)
        for after in sitting.advance():
            visitor.wrote(mark, after)
    return showing.position_view(visitor.wrote(mark, sitting.game))


@router.post("/games/{game}/forks", response_model=outgoing.Fork)
def fork(visitor: Anyone, game: str, body: incoming.NewFork) -> Any:
    """Branch the game as it was at `head`, and get a link for the fork."""
    mark, current = visitor.game(game)
    store, own = visitor.store, visitor.link
    with expecting(current, body.head) as length:
        parent = current.as_of(length)
    branch = forks.fork(parent, body.turn, redo=body.redo)
    if body.play and branch.position.end:
        raise WrongCall("game-over")
    # The name says who forked where, so that a retry finds its fork and adds nothing.
    point = f"{'redo' if body.redo else 'turn'}-{body.turn}{'-play' if body.play else ''}"
    stream = store.stream(f"{mark.name[:60]}-{point}-{own.root}-{body.head[:6]}{body.mark}")
    branch = Game.read(stream) if stream.exists() else branch
    root = None if own.role == "organiser" else own.root
    link = Link("seat" if body.play else "scribe", branch.id, anonymous=own.anonymous, parent=root)
    issued = new_link(visitor, link)  # This comes first, as it may be one too many.
    branch = branch if stream.exists() else save(stream, None, branch)
    if body.play and branch.history.dealing is None:
        person = Participant(branch.names[branch.position.seat], is_bot=False)
        sitting = Sitting(
            stream, store, take_over(stream, store, branch, [person], None, same_dice=True)
        )
        deque(sitting.advance(), maxlen=0)
        branch = sitting.game
    return {"position": showing.position_view(showing.game_for(link, branch)), "link": issued}


def _write(visitor: Visitor, ref: str, body: incoming.Write, decide: Callable[[Game], Game]) -> Any:
    mark, current = visitor.game(ref)
    with visitor.writing(current, body.head) as known:
        saved = save(visitor.store.stream(mark.name), known, decide(known))
    if saved.position.end:
        pass_on(visitor.store, saved.id)
    return showing.position_view(visitor.wrote(mark, saved))


def _signed(visitor: Visitor, by: str | None = None) -> str:
    """Anyone can type a name, so the link always signs too."""
    link = f"{visitor.link.role}, link {visitor.link.number}"
    return f"{by[:40]} ({link})" if by else link
