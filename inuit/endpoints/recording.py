"""Adding to games."""

from inuit.app import games, playing, sharing
from inuit.app.loading import find_stored_game
from inuit.base.text import retyped
from inuit.endpoints import incoming
from inuit.endpoints.routes import Routes
from inuit.endpoints.visitor import Visitor
from inuit.game.turn_check import MeantFor
from inuit.views.outgoing.scenes import PositionView, position_view

routes = Routes("games")


@routes.post("/games")
def create_game(visitor: Visitor, body: incoming.NewGameBody) -> PositionView:
    """Record a sheet. If the game exists, the sheet must repeat it, and only the rest is added."""
    ref = find_stored_game(visitor.repository, body.name)
    sheet = games.Sheet(retyped(body.sheet), finder=visitor.finder)
    return position_view(games.record_sheet(visitor.repository, ref, sheet, whole=True).after)


@routes.post("/plays")
def create_play(visitor: Visitor, body: incoming.NewPlayBody) -> PositionView:
    """Start a game in which the program rolls. Bots play until it is up to a person."""
    ref = find_stored_game(visitor.repository, body.name)
    rules = body.ruleset(visitor.finder)
    seats = [playing.Participant(it.name, None if it.name else it.bot) for it in body.seats]
    return position_view(
        playing.start_game(visitor.repository, ref, seats, rules, body.seed).play()
    )


@routes.post("/games/{game}/turns", "scribe")
def add_line(visitor: Visitor, game: str, body: incoming.TurnBody) -> PositionView:
    """Record one line of a sheet: a turn, the start, a sighting, a stop or the result."""
    ref, meant = visitor.game(game, body.head), MeantFor(body.turn, body.seat)
    after = games.record_line(visitor.repository, ref, body.line, meant)
    return position_view(visitor.shown(after))


@routes.post("/games/{game}/undo", "scribe")
def undo(visitor: Visitor, game: str, body: incoming.WriteBody) -> PositionView:
    """Take back the last line."""
    ref, by = visitor.game(game, body.head), visitor.link.signature()
    return position_view(visitor.shown(games.undo(visitor.repository, ref, by, line_only=True)))


@routes.post("/games/{game}/corrections", "scribe")
def correct(visitor: Visitor, game: str, body: incoming.CorrectionBody) -> PositionView:
    """Replace, insert or remove a line. Every later turn is judged again."""
    visitor.link.require_names()
    ref, by = visitor.game(game, body.head), visitor.link.signature(body.by)
    edit = games.LineEdit(
        body.op, body.line, body.turn, body.reassign, visitor.finder, body.keep_notes
    )
    if body.dry_run:
        return position_view(games.try_correction(visitor.repository, ref, edit, body.reason, by))
    review = sharing.require_modest if visitor.link.parent else None
    return position_view(
        games.correct(visitor.repository, ref, edit, body.reason, by, review).after
    )


@routes.post("/games/{game}/notes", "scribe")
def add_note(visitor: Visitor, game: str, body: incoming.NoteBody) -> PositionView:
    """Add a remark to a turn."""
    after = games.add_note(visitor.repository, visitor.game(game, body.head), body.text, body.turn)
    return position_view(visitor.shown(after))


@routes.post("/games/{game}/actions", "seat")
def act(visitor: Visitor, game: str, body: incoming.NextLineBody) -> PositionView:
    """Play in a game in which the program rolls. An empty line only lets it catch up."""
    session = playing.PlaySession(visitor.repository, visitor.game(game, body.head))
    return position_view(visitor.shown(session.play(body.line, visitor.link.place)))
