"""The lesson page. Every position and sentence is worked out here; its script only shows them."""

from collections.abc import Mapping, Sequence
from typing import Any

from inuit.analysis.comparison import parting_turn
from inuit.analysis.review import Review
from inuit.game.game import Game
from inuit.game.projector import Stage
from inuit.refusal import WrongCall
from inuit.rules.board import each
from inuit.rules.events import DiceRolled
from inuit.rules.position import Position
from inuit.views import narration, words
from inuit.views.frames import Frame, frames_of
from inuit.views.language import _, listed, template
from inuit.views.pages import hole_states, render
from inuit.views.review import advice, verdict


def lesson_html(
    game: Game, branches: Sequence[Game] = (), review: Review | None = None, turn: int | None = None
) -> str:
    """One file that works offline. With `turn` it goes no further than that."""
    data = lesson_data(game, branches, review, turn)
    return render(
        "lesson.html",
        title=game.title or listed(game.names),
        position=game.stages[0].after,
        names=game.names,
        data=data,
    )


def lesson_data(
    game: Game, branches: Sequence[Game] = (), review: Review | None = None, turn: int | None = None
) -> dict[str, Any]:
    """All that the page's script is given."""
    stages, lines = game.up_to(turn), []
    verdicts = {
        key.turn: f"{verdict(key, game.names)} {advice(key, game.names)}"
        for key in (review.key_turns if review else ())
    }
    for number, branch in enumerate(branches, 1):
        if branch.rules != game.rules or len(branch.names) != len(game.names):
            raise WrongCall("not-a-branch", number=number)
        parting = parting_turn(game, branch)
        start = len(game.turns) if parting is None else parting
        own = [stage for stage in branch.stages if stage.turn >= start]
        if start <= stages[-1].turn + 1:
            label = _("What if? ({number})", number=number) if len(branches) > 1 else _("What if?")
            lines.append({"label": label, "from": start, "frames": frames_json(own, game.names)})
    estimates = [review.start, *(it.chances for it in review.turns)] if review else []
    return {
        "names": game.names,
        "frames": frames_json(stages, game.names, verdicts),
        "branches": lines,
        "chances": [[round(it.value, 2) for it in row] for row in estimates[: stages[-1].turn + 1]],
        "words": page_words(),
    }


def page_words() -> dict[str, str]:
    """The few labels that a page's script puts together itself."""
    return {
        "start": _("Start"),
        "turn": template("Turn {turn}"),
        "on": template("{player} on {hole}"),
        "o": _("open"),
        "f": _("frozen"),
        "c": _("closed"),
        "melting": _("melting floe"),
        "key": _("a turn that mattered"),
        "what-if": _("What if?"),
    }


def frames_json(
    stages: Sequence[Stage], names: Sequence[str], verdicts: Mapping[int, str] | None = None
) -> list[dict[str, Any]]:
    """The frames of some stages."""
    return [
        _frame_json(frame, names, verdicts or {}) for frame in frames_of(stages, names, brief=True)
    ]


def scene_json(position: Position, seat: int | None, roll: DiceRolled | None) -> dict[str, Any]:
    """What a page needs to draw the board, the dice and the tubs."""
    floes = position.board.floes.values()
    return {
        "holes": hole_states(position),
        "melting": [index for index, floe in enumerate(floes) if floe & position.melting],
        "figures": position.figures,
        "tubs": [list(tub) for tub in position.tubs],
        "points": position.points,
        "scores": [words.score(position, it) for it in range(len(position.figures))],
        "seat": seat,
        "roll": roll and [roll.symbol, roll.white, roll.blue, roll.sign],
        "winners": position.winners,
    }


def _frame_json(frame: Frame, names: Sequence[str], verdicts: Mapping[int, str]) -> dict[str, Any]:
    stage, position = frame.stage, frame.position
    is_turn = stage.entry.kind == "turn"
    extras: dict[str, Any] = {"touched": frame.touched, "walks": frame.walks}
    if frame.kind == "roll":
        extras["allowed"] = sorted(
            {hole for holes in frame.allowed.values() for hole in each(holes)}
        )
        extras["hint"] = narration.tell_options(position, names)
    if frame.kind == "whole":
        extras["rolled"] = stage.entry.roll and narration.tell_roll(stage.entry.roll)
        extras["remarks"] = narration.remarks(stage)
        if is_turn and stage.turn in verdicts:
            extras["remarks"].append(("key", verdicts[stage.turn]))
        if position.end:
            extras["remarks"].append(("end", narration.tell_state(position, names)))
    return {
        "kind": frame.kind,
        "turn": stage.turn,
        "say": frame.sentence,
        **scene_json(position, stage.seat if is_turn else None, stage.entry.roll),
        **{key: value for key, value in extras.items() if value},
    }
