"""A game entry by entry, with all that a scribe's page needs to go on without the network."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from pydantic import Field

from inuit.base.budget import checkpoint
from inuit.base.language import _
from inuit.game.decider import turn_due
from inuit.game.entry import Kind, Stage, Step
from inuit.game.events import ResultDeclared
from inuit.game.game import Game
from inuit.game.result import check_result
from inuit.game.sheets.vocabulary import STATES
from inuit.game.sheets.writer import entry_lines, header_lines, steps_of
from inuit.log.chain import length_at
from inuit.log.streams import Receipt
from inuit.rules import events as play
from inuit.rules.actions import VERBS, verbs_by_face
from inuit.rules.position import Position
from inuit.views import narration
from inuit.views.scenes import DiceView, SceneView, scene_view
from inuit.views.typed import TypedView

LineKind: TypeAlias = Literal[Kind, "skip", "unseen"]
_WITHOUT_ROLL: dict[type, LineKind] = {play.TurnSkipped: "skip", play.TurnMissed: "unseen"}


class FaceView(TypedView):
    """What a die shows: a symbol, a sign or neither, and its dots unless they were not seen."""

    picture: str | None
    dots: int | None


class ActionView(TypedView):
    """An action, a placing, or what was seen on a hole. Only a walk has several holes."""

    verb: str
    holes: list[str]
    catch: tuple[int, int] | Literal["unseen"] | None


class LineView(TypedView):
    """What an entry says, in the parts that a scribe taps."""

    kind: LineKind
    turn: int = Field(description="Its number, or that of the turn it stands before; 0 at first.")
    seat: int | None
    white: FaceView | None
    blue: FaceView | None
    actions: list[ActionView]
    tubs: list[tuple[int, int] | None] = Field(
        description="Those that a result or sighting counts."
    )
    ruling: str
    note: str = Field(description="Its notes, or why the game was stopped.")


class SheetEntryView(TypedView):
    """One line of the game's sheet, and how things stand after it."""

    id: str = Field(description="It stays the same when the entry is corrected.")
    seq: int = Field(description="The event that brought it in.")
    line: LineView
    text: str = Field(description="As a sheet has it.")
    say: str
    remarks: list[str]
    unfinished: bool
    scene: SceneView
    due: int = Field(description="The number of the next turn.")
    order: list[int] = Field(description="The seats that are in the game, from the next one on.")
    ending: str | None = Field(description="How the game ended, if it is over.")


class ReceiptView(TypedView):
    """A write with an id, which `added` so many events `after` so many."""

    write_id: str
    after: int
    added: int


class EntriesView(TypedView):
    """The entries that count. `verbs` has those that each picture on a die may bring."""

    id: str
    head: str
    events: int
    title: str | None
    names: list[str]
    holes: list[str]
    floes: list[int] = Field(description="The floe of each hole.")
    header: list[str]
    dice: DiceView
    verbs: dict[str, list[str]]
    known: int = Field(description="How many entries are left out, as the page has them already.")
    entries: list[SheetEntryView]
    receipts: list[ReceiptView]
    disputed: list[int] = Field(description="The seats whose declared result is not the record's.")


def entries_view(
    game: Game, since: str | None, receipts: Mapping[str, Receipt], *, names_scribe: bool
) -> EntriesView:
    """A game as a scribe's page keeps it, without what that has had `since` a head."""
    known = game.stages_known((since and length_at(game.events, since)) or 0)
    lines = list(zip(game.stages, entry_lines(game), strict=True))
    board, header = game.rules.board, header_lines(game.history.setup)
    floes = {label: number for number, label in enumerate(board.floes)}
    wrong = {finding.place.player for finding in check_result(game) if finding.severity == "fault"}
    return EntriesView(
        id=game.id,
        head=game.head,
        events=len(game.events),
        title=game.title,
        names=list(game.names),
        holes=list(board.names),
        floes=[floes[spot.floe] for spot in board.spots],
        header=[line for line in header if names_scribe or not line.startswith("scribe:")],
        dice=DiceView(**game.rules.dice.model_dump()),
        verbs=verbs_by_face(game.rules),
        known=known,
        entries=[_entry_view(game, stage, text) for stage, text in lines[known:]],
        receipts=[
            ReceiptView(write_id=write_id, after=after, added=added)
            for write_id, (after, added) in receipts.items()
            if added and after < len(game.events)
        ],
        disputed=[seat for seat, name in enumerate(game.names) if name in wrong],
    )


def _entry_view(game: Game, stage: Stage, text: str) -> SheetEntryView:
    checkpoint()
    entry, after = stage.entry, stage.after
    return SheetEntryView(
        id=f"{entry.ref[0]}.{entry.ref[1]}",
        seq=entry.ref[0],
        line=_line_view(stage),
        text=text,
        say=narration.tell(stage, game.names),
        remarks=[remark for _, remark in narration.remarks(stage)],
        unfinished=after.in_turn or not (after.started or after.end),
        scene=scene_view(after, stage.seat if entry.kind == "turn" else None, entry.roll),
        due=turn_due(after),
        order=_order(after),
        ending=narration.tell_state(after, game.names) if after.end else None,
    )


def _line_view(stage: Stage) -> LineView:
    entry, first, roll = stage.entry, stage.entry.events[0], stage.entry.roll
    seen = first if isinstance(first, play.TableSighted) else play.TableSighted()
    counted = first.scores if isinstance(first, ResultDeclared) else seen.players
    tubs = {score.seat: score.tub.tub for score in counted if score.tub}
    has_blue = bool(stage.after.rules.dice.blue)
    reason = first.personal.get("reason") if isinstance(first, play.GameStopped) else None
    return LineView(
        kind=_WITHOUT_ROLL.get(type(first), entry.kind),
        turn=turn_due(stage.before),
        seat=stage.seat,
        white=FaceView(picture=roll.symbol, dots=roll.white) if roll else None,
        blue=FaceView(picture=roll.sign, dots=roll.blue) if roll and has_blue else None,
        actions=[*filter(None, map(_action_view, stage.steps())), *_sighted(seen)],
        tubs=[tubs.get(seat) for seat in range(len(stage.after.tubs))] if tubs else [],
        ruling=" / ".join(ruling or _("(erased)") for ruling in entry.rulings),
        note=reason or " / ".join(entry.notes),
    )


def _action_view(step: Step) -> ActionView | None:
    event, before = step.event, step.before
    if isinstance(event, play.FigurePlaced):
        return ActionView(verb="place", holes=[event.hole], catch=None)
    if isinstance(event, play.FigureWalked):
        return ActionView(
            verb="move", holes=steps_of(event, before.board.names[before.here]), catch=None
        )
    if isinstance(event, play.HoleFished):
        catch = event.catch.tub if event.catch else None
        return ActionView(verb="fish", holes=[event.hole], catch=catch or "unseen")
    if isinstance(event, play.Action):
        return ActionView(verb=VERBS[type(event)], holes=[event.hole], catch=None)
    return None


def _sighted(seen: play.TableSighted) -> list[ActionView]:
    figures = [(f"figure-{player.seat}", player.hole) for player in seen.players if player.hole]
    ice = [(state, hole) for state in STATES for hole in getattr(seen, state)]
    return [ActionView(verb=verb, holes=[hole], catch=None) for verb, hole in figures + ice]


def _order(position: Position) -> list[int]:
    if not position.started:
        return list(range(len(position.figures)))
    order = [position.seat]
    while (seat := position.seat_after(order[-1])) not in order:
        order.append(seat)
    return order
