"""The lesson page. Every position and sentence is worked out here; its script only shows them."""

from collections.abc import Mapping, Sequence
from typing import Any

from inuit.analysis.comparison import parting_turn
from inuit.analysis.review import Review
from inuit.game.game import Game
from inuit.game.stages import Stage
from inuit.refusal import WrongCall
from inuit.views.language import _, listed, template
from inuit.views.outgoing.scenes import frame_views
from inuit.views.pages import render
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
            lines.append({"label": label, "from": start, "frames": _frames_json(own, game.names)})
    estimates = [review.start, *(it.chances for it in review.turns)] if review else []
    return {
        "names": game.names,
        "frames": _frames_json(stages, game.names, verdicts),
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


def _frames_json(
    stages: Sequence[Stage], names: Sequence[str], verdicts: Mapping[int, str] | None = None
) -> list[dict[str, Any]]:
    """Empty keys are left out, to keep the file small."""
    return [it.model_dump(exclude_defaults=True) for it in frame_views(stages, names, verdicts)]
