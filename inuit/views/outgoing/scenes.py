"""A game as pages need it: what to draw, what to say, and what may be done."""

from collections.abc import Mapping, Sequence

from pydantic import Field

from inuit.game.decider import seat_that_may_undo
from inuit.game.game import Game
from inuit.game.sheets.drafts import Draft
from inuit.game.stages import Stage
from inuit.rules import engine
from inuit.rules.board import each
from inuit.rules.events import DiceRolled
from inuit.rules.position import Position
from inuit.views import narration, words
from inuit.views.frames import Frame, frames_of
from inuit.views.outgoing.positions import SnapshotView, snapshot_of
from inuit.views.outgoing.view import TypedView
from inuit.views.pages import hole_states
from inuit.views.refusals import sentence

_LATEST = 4


class SceneView(TypedView):
    """What a page draws. Holes and floes go by their place in the ruleset."""

    holes: str
    melting: list[int]
    figures: list[int]
    tubs: list[list[int]]
    points: list[int]
    scores: list[str]
    seat: int | None
    roll: list[str | int | None] | None
    winners: list[int]


class FrameView(SceneView):
    """One moment of a game, with its words."""

    kind: str
    turn: int
    say: str
    rolled: str | None = None
    hint: str | None = None
    touched: list[int] = Field(default=[])
    walks: list[list[int]] = Field(default=[])
    allowed: list[int] = Field(default=[])
    remarks: list[tuple[str, str]] = Field(default=[])


class LegalView(TypedView):
    """What may be done now: each verb with its holes."""

    actions: dict[str, list[str]]
    may_end: bool
    dots_left: int
    scene: SceneView


class DraftView(LegalView):
    """What may be done after the first part of a line, and what is wrong with that."""

    steps: list[str] = Field(description="Where the walk that the line ends with may go on.")
    broken: str | None = Field(description="The first rule that it breaks, however it goes on.")
    owed: str | None = Field(description="What keeps the turn from ending here.")


class PositionView(SnapshotView):
    """A position, with the keys of `inuit replay --json` and what pages need."""

    id: str
    events: int
    title: str | None
    started: bool
    declared: bool
    people: list[int] | None = Field(description="If the program rolls, the seats without a bot.")
    may_undo: int | None = Field(description="If the program rolls, whose turn an undo takes back.")
    state: str
    latest: list[str]
    legal: LegalView


class FramesView(TypedView):
    """The frames from turn `since` on, which replace any that a page has from there."""

    since: int
    frames: list[FrameView]
    position: PositionView


class DiceView(TypedView):
    """The faces of a game's dice."""

    white: list[str]
    blue: list[str]
    seen: bool = Field(description="Whether they were read off the box's dice, and are no guess.")


def position_view(game: Game, turn: int | None = None) -> PositionView:
    """A position with all that pages need."""
    stages, dealing = game.up_to(turn), game.history.dealing
    position = stages[-1].after
    return PositionView(
        **vars(snapshot_of(position, game.names, game.head)),
        id=game.id,
        events=len(game.events),
        title=game.title,
        started=position.started,
        declared=game.declared,
        people=[seat for seat, bot in enumerate(dealing.dice.bots) if not bot] if dealing else None,
        may_undo=seat_that_may_undo(game),
        state=narration.tell_state(position, game.names),
        latest=[narration.tell(stage, game.names) for stage in stages[-_LATEST:]],
        legal=legal_view(position),
    )


def legal_view(position: Position) -> LegalView:
    """What may be done in a position, and how it looks."""
    return LegalView(
        actions={verb: position.board.named(it) for verb, it in engine.options(position).items()},
        may_end=engine.may_end_turn(position),
        dots_left=position.dots_left,
        scene=scene_view(position, None if position.end else position.seat, position.roll),
    )


def draft_view(draft: Draft) -> DraftView:
    """A line that is still being tapped."""
    return DraftView(
        **vars(legal_view(draft.position)),
        steps=draft.position.board.named(draft.steps),
        broken=sentence(draft.broken) if draft.broken else None,
        owed=sentence(draft.owed) if draft.owed else None,
    )


def frames_view(game: Game, after: int = 0) -> FramesView:
    """The frames that someone lacks who has seen the events up to `after`."""
    history = game.history
    rewritten = (
        max([0, *(it.seq for it in history.corrections), *(it.seq for it in history.forks)]) > after
    )
    touched = (stage.turn for stage in game.stages if stage.entry.seqs[-1] > after)
    since = 0 if rewritten else next(touched, game.stages[-1].turn)
    frames = frame_views([stage for stage in game.stages if stage.turn >= since], game.names)
    return FramesView(since=since, frames=frames, position=position_view(game))


def frame_views(
    stages: Sequence[Stage], names: Sequence[str], verdicts: Mapping[int, str] | None = None
) -> list[FrameView]:
    """The frames of some stages, with a review's verdicts on some of their turns."""
    return [
        _frame_view(frame, names, verdicts or {}) for frame in frames_of(stages, names, brief=True)
    ]


def scene_view(position: Position, seat: int | None, roll: DiceRolled | None) -> SceneView:
    """A position to draw, with whose turn it shows and the roll of that turn."""
    floes = position.board.floes.values()
    return SceneView(
        holes=hole_states(position),
        melting=[index for index, floe in enumerate(floes) if floe & position.melting],
        figures=list(position.figures),
        tubs=[list(tub) for tub in position.tubs],
        points=list(position.points),
        scores=[words.score(position, it) for it in range(len(position.figures))],
        seat=seat,
        roll=[roll.symbol, roll.white, roll.blue, roll.sign] if roll else None,
        winners=list(position.winners),
    )


def _frame_view(frame: Frame, names: Sequence[str], verdicts: Mapping[int, str]) -> FrameView:
    stage, position = frame.stage, frame.position
    is_turn, is_whole, roll = stage.entry.kind == "turn", frame.kind == "whole", stage.entry.roll
    remarks = narration.remarks(stage) if is_whole else []
    if is_whole and is_turn and stage.turn in verdicts:
        remarks.append(("key", verdicts[stage.turn]))
    if is_whole and position.end:
        remarks.append(("end", narration.tell_state(position, names)))
    return FrameView(
        **vars(scene_view(position, stage.seat if is_turn else None, roll)),
        kind=frame.kind,
        turn=stage.turn,
        say=frame.sentence,
        rolled=narration.tell_roll(roll, position.rules) if is_whole and roll else None,
        hint=narration.tell_options(position, names) if frame.kind == "roll" else None,
        touched=frame.touched,
        walks=frame.walks,
        allowed=sorted({hole for holes in frame.allowed.values() for hole in each(holes)}),
        remarks=remarks,
    )
