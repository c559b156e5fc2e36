"""Adding to games."""

from fastapi import APIRouter

from inuit.app import games, playing, sharing
from inuit.app.loading import find_stored_game
from inuit.game.turn_check import MeantFor
from inuit.service import incoming
from inuit.service.access import Anyone, Organiser, Player, Scribe
from inuit.text import retyped
from inuit.views.outgoing.links import ForkView, new_link_view
from inuit.views.outgoing.scenes import PositionView, position_view

router = APIRouter(tags=["games"])


@router.post("/games")
def create_game(visitor: Organiser, body: incoming.NewGameBody) -> PositionView:
    """Record a sheet. If the game exists, the sheet must repeat it, and only the rest is added."""
    ref = find_stored_game(visitor.repository, body.name)
    sheet = games.Sheet(retyped(body.sheet), finder=visitor.finder)
    return position_view(games.record_sheet(visitor.repository, ref, sheet, whole=True).after)


@router.post("/plays")
def create_play(visitor: Organiser, body: incoming.NewPlayBody) -> PositionView:
    """Start a game in which the program rolls. Bots play until it is up to a person."""
    ref = find_stored_game(visitor.repository, body.name)
    rules = body.ruleset(visitor.finder)
    seats = [playing.Participant(it.name, None if it.name else it.bot) for it in body.seats]
    return position_view(
        playing.start_game(visitor.repository, ref, seats, rules, body.seed).play()
    )


@router.post("/games/{game}/turns")
def add_line(visitor: Scribe, game: str, body: incoming.TurnBody) -> PositionView:
    """Record one line of a sheet: a turn, the start, a sighting, a stop or the result."""
    ref, meant = visitor.game(game, body.head), MeantFor(body.turn, body.seat)
    after = games.record_line(visitor.repository, ref, body.line, meant)
    return position_view(visitor.shown(after))


@router.post("/games/{game}/undo")
def undo(visitor: Scribe, game: str, body: incoming.WriteBody) -> PositionView:
    """Take back the last line."""
    ref, by = visitor.game(game, body.head), visitor.link.signature()
    return position_view(visitor.shown(games.undo(visitor.repository, ref, by, line_only=True)))


@router.post("/games/{game}/corrections")
def correct(visitor: Scribe, game: str, body: incoming.CorrectionBody) -> PositionView:
    """Replace, insert or remove a line. Every later turn is judged again."""
    visitor.link.require_names()
    ref, by = visitor.game(game, body.head), visitor.link.signature(body.by)
    edit = games.LineEdit(
        body.op, body.line, body.turn, body.reassign, visitor.finder, body.keep_notes
    )
    if body.dry_run:
        return position_view(games.try_correction(visitor.repository, ref, edit, body.reason, by))
    review = sharing.require_modest if visitor.link.parent else None
    return position_view(games.correct(visitor.repository, ref, edit, body.reason, by, review))


@router.post("/games/{game}/notes")
def add_note(visitor: Scribe, game: str, body: incoming.NoteBody) -> PositionView:
    """Add a remark to a turn."""
    after = games.add_note(visitor.repository, visitor.game(game, body.head), body.text, body.turn)
    return position_view(visitor.shown(after))


@router.post("/games/{game}/actions")
def act(visitor: Player, game: str, body: incoming.NextLineBody) -> PositionView:
    """Play in a game in which the program rolls. An empty line only lets it catch up."""
    session = playing.PlaySession(visitor.repository, visitor.game(game, body.head))
    return position_view(visitor.shown(session.play(body.line, visitor.link.place)))


@router.post("/games/{game}/forks")
def fork(visitor: Anyone, game: str, body: incoming.NewForkBody) -> ForkView:
    """Branch the game as it was at `head`, and get a link for the fork."""
    parent, request = (
        visitor.game(game, body.head),
        sharing.ForkRequest(body.turn, body.redo, body.play, body.mark),
    )
    branch, issued = sharing.fork_with_link(visitor.repository, visitor.link, parent, request)
    return ForkView(
        position=position_view(visitor.shown(branch)), link=new_link_view(issued, visitor.base_url)
    )
