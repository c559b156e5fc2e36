"""`inuit.Position` and `inuit.Action`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from inuit.api.calls import Immutable, explained
from inuit.api.rulesets import Ruleset
from inuit.base.models import Event, first_problem
from inuit.base.refusal import Illegal, WrongCall
from inuit.game.dice.chance import empties
from inuit.game.faults import with_names
from inuit.game.sheets.actions import Typed, actions_from
from inuit.rules import engine, events, position
from inuit.rules.actions import ACTIONS, VERBS
from inuit.rules.board import Holes
from inuit.views.narration import tell_state
from inuit.views.positions import PlayerView, RollView, SnapshotView, snapshot_of


@dataclass(frozen=True)
class Action:
    """One thing that a player does: `Action("hack", "d4")`."""

    verb: str
    """`place`, `move`, `hack`, `fish`, `melt`, `refreeze`, `freeze` or `thaw`."""
    hole: str
    """Where. A walk goes by its end, and a floe by any of its holes."""
    via: tuple[str, ...] = field(default=(), kw_only=True)
    """The steps of a walk before its end, if they are known."""
    catch: tuple[int, int] | None = field(default=None, kw_only=True)
    """The big and small fish that a dip brought, if that is known."""

    def __repr__(self) -> str:
        known = "".join(
            f", {key}={value!r}" for key in ("via", "catch") if (value := getattr(self, key))
        )
        return f"Action({self.verb!r}, {self.hole!r}{known})"


def action_of(event: events.Action) -> Action:
    """The library's `Action` for a recorded event."""
    catch = event.catch if isinstance(event, events.HoleFished) else None
    via = event.via if isinstance(event, events.FigureWalked) else ()
    return Action(
        VERBS[type(event)], event.hole, via=via, catch=(catch.big, catch.small) if catch else None
    )


def event_of(action: Action, table: position.Position) -> Event:
    """The event for the library's `Action` in some position."""
    for hole in (*action.via, action.hole):
        table.board.find(hole)
    if action.verb == "place":
        return events.FigurePlaced(seat=table.seat, hole=action.hole)
    if action.verb not in ACTIONS:
        raise WrongCall("no-such-verb", word=action.verb, choices=["place", *ACTIONS])
    try:
        catch = action.catch and events.Fish(**events.Tub(*action.catch)._asdict())
        return actions_from([Typed(action.verb, [*action.via, action.hole], catch)], "")[0]
    except ValidationError as error:
        raise WrongCall("bad-shape", **first_problem(error)) from None


class Position(Immutable):
    """All that is on the table at one moment, and so all that a player can see."""

    _how_to_get_one = "game.position or game.positions()"
    _position: position.Position
    _names: Sequence[str]
    _emptied: Holes
    _head: str

    @cached_property
    def _view(self) -> SnapshotView:
        return snapshot_of(self._position, self._names, self._head)

    @property
    def turn(self) -> int:
        """The number of turns that are over."""
        return self._position.turn

    @property
    def players(self) -> tuple[PlayerView, ...]:
        """The players in seat order, each with `name`, `at`, `big`, `small` and `points`."""
        return tuple(self._view.players)

    @property
    def player(self) -> PlayerView | None:
        """Whoever is to play, or None once the game is over."""
        return None if self.end else self._view.players[self._position.seat]

    @property
    def roll(self) -> RollView | None:
        """The roll of a turn under way, with `symbol`, `white`, `blue` and `sign`."""
        return self._view.roll

    @property
    def dots_left(self) -> int:
        """How many dots the turn under way can still spend."""
        return self._position.dots_left

    @property
    def open(self) -> tuple[str, ...]:
        """The open holes."""
        return tuple(self._view.open)

    @property
    def empty(self) -> tuple[str, ...]:
        """The holes at which a dip has brought fewer fish than it could."""
        return tuple(self._position.board.named(self._emptied))

    @property
    def frozen(self) -> tuple[str, ...]:
        """The frozen holes."""
        return tuple(self._view.frozen)

    @property
    def melting(self) -> tuple[str, ...]:
        """The labels of the melting floes."""
        return tuple(self._view.melting)

    @property
    def end(self) -> str | None:
        """Why the game is over: `fish`, `floes` or `stopped`. None while it goes on."""
        return self._position.end

    @property
    def winners(self) -> tuple[str, ...]:
        """Whoever has most points, once the game is over."""
        return tuple(self._view.winners)

    @property
    def rules(self) -> Ruleset:
        """The ruleset, which knows each hole's neighbours and floe."""
        return Ruleset._made(_rules=self._position.rules)

    @property
    def may_end_turn(self) -> bool:
        """Whether a turn is under way and nothing more has to be done in it."""
        return engine.may_end_turn(self._position)

    def legal_actions(self) -> list[Action]:
        """All that may be done next. Between two turns that is nothing, as a roll comes first."""
        named, legal = self._position.board.named, engine.options(self._position)
        return [Action(verb, hole) for verb, holes in legal.items() for hole in named(holes)]

    @explained()
    def play(self, action: Action | None) -> "Position":
        """The position after an action, or with None after the end of the turn.

        Nobody can know what a dip will bring, so it brings just the `catch` that is supposed.
        """
        if not isinstance(action, Action | None):
            raise TypeError(f"This takes an Action or None, not a {type(action).__name__}.")
        table, emptied = self._position, self._emptied
        try:
            event = events.TurnEnded() if action is None else event_of(action, table)
            after = engine.apply(table, event)
        except Illegal as broken:
            raise with_names(broken, self._names, table.seat) from None
        if isinstance(event, events.HoleFished) and empties(table, event.catch):
            emptied |= 1 << table.board.find(event.hole)
        return position_of(after, self._names, emptied, head="")

    def as_json(self) -> dict[str, Any]:
        """The position as `inuit replay --json` gives it."""
        return self._view.as_json()

    def _repr_svg_(self) -> str:
        from inuit.views.pictures import Shot, as_svg

        return as_svg(Shot(self._position), self._names)

    def __str__(self) -> str:
        from inuit.views.terminal.games import scores
        from inuit.views.terminal.ice import draw_board

        lines = [*draw_board(self._position, self._names), *scores(self._position, self._names)]
        return "\n".join(
            [*(line.plain.rstrip() for line in lines), tell_state(self._position, self._names)]
        )

    def __repr__(self) -> str:
        return f"<Position after turn {self.turn}: {tell_state(self._position, self._names)}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._position == other._position

    def __hash__(self) -> int:
        return hash((self.turn, self._position.figures, self._position.open))


def position_of(
    table: position.Position, names: Sequence[str], emptied: Holes, head: str
) -> Position:
    """Wrap a position of the engine as the library's `Position`, in the record with that head."""
    return Position._made(_position=table, _names=names, _emptied=emptied, _head=head)
