"""The routes that show a game and add to it."""

from typing import Annotated, Literal

from pydantic import Field

from inuit.app import links
from inuit.app.loading import GameRef, find_stored_game
from inuit.app.routes import (
    ANYONE,
    After,
    Body,
    Line,
    Name,
    Routes,
    StoreName,
    Text,
    Turn,
    WriteBody,
    WriteId,
)
from inuit.app.visitor import Visitor
from inuit.base.files import LARGEST_TYPED_FILE, retyped
from inuit.base.models import Count, Digest
from inuit.features.recording import games
from inuit.features.recording.views import EntriesView, entries_view
from inuit.features.rulesets.keeping import finder_in
from inuit.game.decider import MeantFor
from inuit.game.game import Game
from inuit.game.sheets.drafts import judge_draft
from inuit.rules.events import Seat
from inuit.views import scenes
from inuit.views.frames import FramesView, frames_view
from inuit.views.scenes import PositionView, position_view

routes = Routes("games")


class NewGameBody(Body):
    """A sheet, which may be as short as its `players:` line."""

    name: StoreName
    sheet: str = Field(max_length=LARGEST_TYPED_FILE, examples=["players: Ada, Ben"])


class NextLineBody(WriteBody):
    """One line of a sheet; or in a game in which the program rolls, actions or `done`."""

    line: Line = Field(examples=["hack 2+1 d4 d5"])


class TurnBody(NextLineBody):
    """One line of a sheet. With `turn` and `seat`, it is refused unless they are the next."""

    turn: Count | None = Field(
        default=None, description="The turn that it is or stands before; 0 for the start."
    )
    seat: Seat | None = None


class CorrectionBody(WriteBody):
    """What `inuit correct` takes. With `dry_run`, only show the position that it would give."""

    op: Literal["replace", "insert", "remove"] = "replace"
    turn: Count | None = None
    line: Line = ""
    reassign: bool = False
    reason: Text
    by: Name | None = None
    keep_notes: bool = Field(default=True, description="If the new line has no note of its own.")
    dry_run: bool = False


class QueuedBody(TurnBody):
    """A write of the scribe's page. To `try` a replacement stores nothing."""

    op: Literal["add", "replace", "try", "undo", "retract"]
    write_id: WriteId
    line: Line = ""
    target: tuple[Count, Count] | None = None
    reason: Text = ""
    keep_notes: bool = True


class NoteBody(WriteBody):
    """A remark on a turn, by default the last."""

    text: Text
    turn: Count | None = None


@routes.get("/games/{game}", *ANYONE)
def position(visitor: Visitor, game: str, turn: Turn = None) -> scenes.PositionView:
    """The position after a turn, or the latest. A game goes by its id or its name."""
    return scenes.position_view(visitor.sees_game(game), turn)


@routes.get("/games/{game}/legal", *ANYONE, private=True)
def legal(
    visitor: Visitor,
    game: str,
    line: Annotated[str, Field(max_length=2000)] = "",
    turn: Turn = None,
) -> scenes.DraftView:
    """What is legal now, or after the first part of a line. Nothing is recorded.

    With `turn`, the line stands in the place of that turn, or with 0 of the start.
    """
    return scenes.draft_view(judge_draft(visitor.sees_game(game), line, turn))


@routes.get("/games/{game}/entries", *ANYONE, private=True)
def entries(visitor: Visitor, game: str, since: Digest | None = None) -> EntriesView:
    """Each line of the game's sheet, in parts and in words, with the board after it."""
    ref = visitor.game(game)
    return _entries(visitor, ref, visitor.repository.load(ref), since)


@routes.get("/games/{game}/dice", *ANYONE, private=True)
def dice(visitor: Visitor, game: str) -> scenes.DiceView:
    """The faces of the game's dice."""
    return scenes.DiceView(**visitor.sees_game(game).rules.dice.model_dump())


@routes.get("/games/{game}/frames", *ANYONE, private=True)
def frames(visitor: Visitor, game: str, after: After = 0) -> FramesView:
    """Every moment of the game, or those that someone lacks who has seen `after` events."""
    return frames_view(visitor.sees_game(game), after)


@routes.post("/games")
def create_game(visitor: Visitor, body: NewGameBody) -> PositionView:
    """Record a sheet. If the game exists, the sheet must repeat it, and only the rest is added."""
    ref = find_stored_game(visitor.repository, body.name)
    sheet = games.Sheet(retyped(body.sheet), finder=finder_in(visitor.repository))
    return position_view(games.record_sheet(visitor.repository, ref, sheet, whole=True).after)


@routes.post("/games/{game}/turns", "scribe")
def add_line(visitor: Visitor, game: str, body: TurnBody) -> PositionView:
    """Record one line of a sheet: a turn, the start, a sighting, a stop or the result."""
    ref, meant = visitor.game(game, body.head, body.write_id), MeantFor(body.turn, body.seat)
    after = games.record_line(visitor.repository, ref, body.line, meant)
    return position_view(visitor.shown(after))


@routes.post("/games/{game}/undo", "scribe")
def undo(visitor: Visitor, game: str, body: WriteBody) -> PositionView:
    """Take back the last line."""
    ref, by = visitor.game(game, body.head, body.write_id), visitor.link.signature()
    return position_view(visitor.shown(games.undo(visitor.repository, ref, by, line_only=True)))


@routes.post("/games/{game}/corrections", "scribe")
def correct(visitor: Visitor, game: str, body: CorrectionBody) -> PositionView:
    """Replace, insert or remove a line. Every later turn is judged again."""
    ref, finder = visitor.game(game, body.head, body.write_id), finder_in(visitor.repository)
    edit = games.LineEdit(body.op, body.line, body.turn, body.reassign, finder, body.keep_notes)
    return position_view(_corrected(visitor, ref, edit, body.reason, body.by, dry_run=body.dry_run))


@routes.post("/games/{game}/notes", "scribe")
def add_note(visitor: Visitor, game: str, body: NoteBody) -> PositionView:
    """Add a remark to a turn."""
    ref = visitor.game(game, body.head, body.write_id)
    after = games.add_note(visitor.repository, ref, body.text, body.turn)
    return position_view(visitor.shown(after))


@routes.post("/games/{game}/writes", "scribe", private=True)
def queued_write(visitor: Visitor, game: str, body: QueuedBody) -> EntriesView:
    """Take a write of the scribe's page, and give all that has changed since its head."""
    repository, ref = visitor.repository, visitor.game(game, body.head, body.write_id)
    match body.op:
        case "add":
            games.record_line(repository, ref, body.line, MeantFor(body.turn, body.seat))
        case "undo":
            games.undo(repository, ref, visitor.link.signature(), line_only=True)
        case "replace" | "try":
            edit = games.LineEdit(
                "replace", body.line, None, keep_notes=body.keep_notes, target=body.target
            )
            after = _corrected(visitor, ref, edit, body.reason, dry_run=body.op == "try")
        case "retract":
            repository.withdraw(ref, body.write_id)
    # After a retry, the game may have gone on.
    latest = after if body.op == "try" else repository.load(visitor.game(game))
    return _entries(visitor, ref, latest, body.head)


def _corrected(
    visitor: Visitor,
    ref: GameRef,
    edit: games.LineEdit,
    reason: str,
    by: str | None = None,
    *,
    dry_run: bool,
) -> Game:
    visitor.link.require_names()
    repository, signature = visitor.repository, visitor.link.signature(by)
    if dry_run:
        return games.try_correction(repository, ref, edit, reason, signature)
    review = links.require_modest if visitor.link.parent else None
    return games.correct(repository, ref, edit, reason, signature, review).after


def _entries(visitor: Visitor, ref: GameRef, game: Game, since: str | None) -> EntriesView:
    # The receipts are read after the game, so that none of its events lacks its receipt.
    receipts = visitor.repository.receipts(ref) if visitor.link.role != "watcher" else {}
    return entries_view(
        visitor.shown(game), since, receipts, names_scribe=not visitor.link.is_guest
    )
