"""The lesson page. Every position and sentence is worked out here; its script only shows them."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from inuit.features.privacy.disguise import in_colours
from inuit.game.game import Game
from inuit.lesson.document import write_lesson
from inuit.lesson.lesson import Lesson
from inuit.lesson.saving import with_shown_texts
from inuit.views.outgoing.lessons import lesson_view, title_of
from inuit.views.pages import render

_UNUSED = {"lines": {"__all__": {"frames": {"__all__": {"allowed", "hint", "notes"}}}}}
"""What the API gives of a frame, and a saved lesson never reads. Without it the file is smaller."""


def lesson_html(
    lesson: Lesson, turn: int | None = None, disguised: Sequence[Game] | None = None
) -> str:
    """One file that works offline, and holds the lesson's records.

    With `turn` it goes no further than that, and so holds none. `disguised` is as in `as_shown`.
    """
    shown = as_shown(lesson, disguised)
    return render(
        "lesson.html",
        **_about(shown.games[0]),
        data=_data(shown, turn),
        records=Markup(write_lesson(as_saved(lesson, shown.games))) if turn is None else None,
    )


def published_game_html(game: Game, title: str, site: str, address: str) -> str:
    """A game's page that leads back to its `site` at that address. It holds no record."""
    about = _about(game) | {"title": title}
    data = _data(Lesson.of(game), None) | {"title": title}
    return render("lesson.html", **about, data=data, records=None, back=(site, address))


def stepper_html(game: Game, *, live: bool = False) -> str:
    """The body of the lesson page, for the pages that fetch their frames."""
    return render("stepper.html", **_about(game), live=live)


def as_shown(lesson: Lesson, disguised: Sequence[Game] | None = None) -> Lesson:
    """The lesson, with colours for names if it hides them.

    A caller who knows further names, such as a tournament's, passes the games as `disguised`.
    """
    if not lesson.hides_names:
        return lesson
    games = disguised or in_colours(lesson.games).games
    lines = (line._replace(game=it) for line, it in zip(lesson.lines, games, strict=True))
    return lesson._replace(lines=tuple(lines))


def as_saved(lesson: Lesson, disguised: Sequence[Game] | None = None) -> Lesson:
    """The lesson with the records that go into a file."""
    shown = as_shown(lesson, disguised)
    return with_shown_texts(lesson, shown.games, () if lesson.hides_names else _names_on(shown))


def _names_on(lesson: Lesson) -> set[str]:
    """The players. A branch may have a name from before a correction, and not even show it."""
    names = set(lesson.games[0].names)
    if others := {name for game in lesson.games for name in game.names} - names:
        said = [frame.say for line in lesson_view(lesson).lines for frame in line.frames]
        names.update(name for name in others if any(name in it for it in said))
    return names


def _data(lesson: Lesson, turn: int | None) -> dict[str, Any]:
    return lesson_view(lesson, turn).model_dump(exclude_defaults=True, exclude=_UNUSED)


def _about(game: Game) -> dict[str, Any]:
    return {"title": title_of(game), "position": game.stages[0].after, "names": game.names}
