"""A game's projector: it folds events through the history and the rules to give every position.

It refuses only an event that makes no sense. Whether one is allowed is the decider's question.
"""

from collections.abc import Callable, Sequence
from operator import is_
from typing import cast

from inuit.base.budget import checkpoint
from inuit.base.models import Event
from inuit.base.refusal import Illegal, Impossible, Refusal
from inuit.game.entry import Breach, Entry, Stage
from inuit.game.events import CODEC, GameStarted, ResultDeclared
from inuit.game.game import Game
from inuit.game.history import History
from inuit.log.chain import Sealed, seal
from inuit.log.codec import draft_of
from inuit.rules import engine
from inuit.rules.position import Position


def begin(setup: GameStarted) -> Game:
    """A game of which nothing but the set-up is known."""
    history = History(setup)
    return Game(seal([], [draft_of(setup)]), history, stages_of(history.entries))


def evolve(game: Game, events: Sequence[Event]) -> Game:
    """The game after more events, which are sealed onto its record."""
    history, stages = foresee(game, events)
    sealed = seal(game.events, [draft_of(event) for event in events])
    return Game([*game.events, *sealed], history, stages)


def foresee(game: Game, events: Sequence[Event]) -> tuple[History, list[Stage]]:
    """The history and the stages that more events would give.

    Only what changes is played again, and what a decider has just tried out is not played twice.
    """
    last = game.foreseen
    if last and len(last[0]) == len(events) and all(map(is_, last[0], events)):
        return last[1:]
    history = game.history.copy()
    for seq, event in enumerate(events, len(game.events) + 1):
        history.take(event, seq)
    stages = stages_of(history.entries, game.stages[: history.unchanged])
    game.foreseen = tuple(events), history, stages
    return history, stages


def abridged(game: Game) -> Game:
    """A stand-in that judges a further line of a sheet as the game does. It is no record.

    It has only the start, the first result and the last entry.
    """
    first, *later, last = game.stages
    stages = [first, *[stage for stage in later if stage.entry.kind == "result"][:1], last]
    history = game.history.copy()
    history.entries = [stage.entry for stage in stages]
    return Game(game.events[-1:], history, stages)


def project(events: Sequence[Sealed], report: Callable[[Refusal], None] | None = None) -> Game:
    """The game in a record's events, legal or not.

    If there is a `report`, it is told of each event that makes no sense, and that is left out.
    """
    read = CODEC.read
    try:
        history = History(read(events[0]))
    except Refusal as refusal:
        raise refusal.at(seq=events[0]["seq"]) from None
    take = history.take
    for sealed in events[1:]:
        try:
            take(read(sealed), sealed["seq"])
        except Refusal as refusal:
            if report is None:
                raise refusal.at(seq=sealed["seq"]) from None
            report(refusal.at(seq=sealed["seq"]))
    return Game(events, history, stages_of(history.entries))


def stages_of(entries: Sequence[Entry], settled: Sequence[Stage] = ()) -> list[Stage]:
    """A stage for each entry, going on from those that are `settled` already.

    A broken rule is noted and the event stands; an impossible event is noted and left out. So the
    fold always reaches the end, and an audit can list every fault.
    """
    stages, rules = list(settled), engine.RULES
    setup = cast("GameStarted", entries[0].events[0])
    position = (
        stages[-1].after
        if stages
        else Position.before_start(setup.ruleset, setup.seats, setup.engine)
    )
    turn = stages[-1].turn if stages else 0
    for entry in entries[len(stages) :]:
        checkpoint()
        before, position = position, position.copy()
        breaches: list[Breach] = []
        try:
            for event in entry.events:
                if rule := rules.get(type(event)):
                    rule(position, event, engine.forbid)
        except Illegal:
            position, breaches = _play_with_breaches(before, entry)
        if entry.kind == "turn":
            turn += 1
        elif entry.kind == "result":
            breaches += _check_result(entry, stages, position)
        stages.append(Stage(entry, turn, before, position, breaches))
    return stages


def _play_with_breaches(position: Position, entry: Entry) -> tuple[Position, list[Breach]]:
    """Play an entry event by event, so that each breach keeps the position that it met."""
    breaches: list[Breach] = []
    for place, event in enumerate(entry.events):
        if type(event) in engine.RULES:
            met, fouls = position, list[Illegal]()
            try:
                position = engine.apply(position, event, fouls.append)
            except Impossible as refusal:
                fouls = [refusal]
            breaches += [Breach(breach, place, event, met) for breach in fouls]
    return position, breaches


def _check_result(entry: Entry, earlier: Sequence[Stage], position: Position) -> list[Breach]:
    declared = cast("ResultDeclared", entry.events[0])
    seats = [score.seat for score in declared.scores]
    if any(stage.entry.kind == "result" for stage in reversed(earlier)):
        refusal = Impossible("second-result")
    elif max(seats) >= len(position.figures):
        refusal = Impossible("no-such-seat", seat=max(seats))
    elif len(set(seats)) < len(seats):
        refusal = Impossible("seen-twice")
    elif position.in_turn:
        refusal = Impossible("turn-unfinished")
    else:
        return []
    return [Breach(refusal, 0, declared, position)]
