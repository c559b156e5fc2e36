"""The routes of the study page, and the one that draws a stored game's board.

The study page sends its lesson with each request, and nothing is stored.
"""

from inuit.app.routes import ANYONE, Routes
from inuit.app.visitor import Visitor
from inuit.base.language import _, current
from inuit.base.refusal import Missing, WrongCall
from inuit.features.recording.typed_sheets import SheetCheckView, TypedSheetBody, sheet_check_view
from inuit.features.rulesets.keeping import finder_in
from inuit.features.study import annotating, bodies, branching, built_in, opening, reviewing
from inuit.features.study.document import audit_line, lesson_in
from inuit.features.study.lesson import Lesson
from inuit.features.study.page import as_shown, lesson_html, record_of, stepper_html
from inuit.features.study.tree import require_room, without_branch
from inuit.features.study.views import (
    BuiltInView,
    OpenedFileView,
    PictureView,
    RecordFileView,
    ReviewingView,
    StudyAuditView,
    StudyView,
    opened_file_view,
    study_view,
    verdict_view,
)
from inuit.features.study.worksheet import require_task_count, task_at, worksheet_html
from inuit.features.what_if.review import EstimateView
from inuit.game.annotating import Arrangement
from inuit.game.annotations import Question
from inuit.game.findings import read_head
from inuit.game.sheets.reader import check_sheet
from inuit.log.chain import as_bytes
from inuit.rules.events import Tub
from inuit.views.frames import frames_of
from inuit.views.pages import render
from inuit.views.pictures import as_svg, shot_of

routes = Routes("study", private=True)


@routes.get("/study/lessons")
def list_lessons(_visitor: Visitor) -> list[BuiltInView]:
    """The built-in lessons."""
    found = ((name, built_in.lesson(name, current.get())) for name in built_in.LESSONS)
    return [BuiltInView(name=name, title=game.title or name) for name, game in found]


@routes.get("/study/lessons/{name}")
def open_built_in(_visitor: Visitor, name: str) -> StudyView:
    """A built-in lesson."""
    if name not in built_in.LESSONS:
        raise Missing("no-such-route")
    return study_view(Lesson.of(built_in.lesson(name, current.get())))


@routes.get("/study/games/{game}")
def open_stored(visitor: Visitor, game: str) -> StudyView:
    """A lesson of a stored game's copy."""
    return _changed(Lesson.of(visitor.sees_game(game)))


@routes.post("/study/openings")
def open_file(visitor: Visitor, body: bodies.GivenFileBody) -> OpenedFileView:
    """Audit a record, a sheet, an archive or a saved lesson, and make a lesson of it."""
    file, head = opening.GivenFile(body.name, body.content), body.head and read_head(body.head)
    opened = opening.open_file(file, finder_in(visitor.repository), head, body.choice)
    return opened_file_view(opening.beside(opened, lesson_in(body.lesson) if body.lesson else None))


@routes.post("/study/sheets")
def check_typed(visitor: Visitor, body: TypedSheetBody) -> SheetCheckView:
    """Check a sheet that is being typed."""
    return sheet_check_view(check_sheet(body.sheet, finder=finder_in(visitor.repository)))


@routes.post("/study/views")
def show(_visitor: Visitor, body: bodies.DocumentBody) -> StudyView:
    """A lesson as it is."""
    return study_view(body.read())


@routes.post("/study/audits")
def check_head(_visitor: Visitor, body: bodies.HeadBody) -> StudyAuditView:
    """The audit of the lesson's game, with a head from its slip."""
    return verdict_view(audit_line(as_shown(body.read()).games[0], body.head))


@routes.post("/study/notes")
def write_note(_visitor: Visitor, body: bodies.StudyNoteBody) -> StudyView:
    """Write, reword or remove a note."""
    lesson = body.read()
    shown = as_shown(lesson)
    return _changed(annotating.write_note(lesson, body.place, body.text, body.number, shown))


@routes.post("/study/marks")
def mark_board(_visitor: Visitor, body: bodies.MarksBody) -> StudyView:
    """Draw arrows and rings."""
    return _changed(annotating.mark_board(body.read(), body.place, body.arrows, body.rings))


@routes.post("/study/questions")
def ask(_visitor: Visitor, body: bodies.NewQuestionBody) -> StudyView:
    """Ask, change or remove a question."""
    right = (tuple(body.holes), body.needs_all, tuple(body.answers))
    question = None if body.text is None else Question(body.text, *right)
    lesson = body.read()
    return _changed(annotating.ask(lesson, body.place, question, as_shown(lesson)))


@routes.post("/study/titles")
def give_title(_visitor: Visitor, body: bodies.TitleBody) -> StudyView:
    """Name a branch or the lesson."""
    lesson = body.read()
    return _changed(annotating.give_title(lesson, body.line, body.title, as_shown(lesson)))


@routes.post("/study/hidings")
def hide_names(_visitor: Visitor, body: bodies.HidingBody) -> StudyView:
    """Hide the names, or show them again."""
    return study_view(body.read()._replace(hides_names=body.hides_names))


@routes.post("/study/branches")
def play_again(_visitor: Visitor, body: bodies.BranchBody) -> StudyView:
    """Begin a branch, as the last line, in which a turn is played again with the same dice."""
    return _changed(branching.play_again(body.read(), body.place, body.title))


@routes.post("/study/positions")
def arrange(_visitor: Visitor, body: bodies.ArrangementBody) -> StudyView:
    """Begin a branch, as the last line, with a position that is set up."""
    tubs = [Tub(*tub) for tub in body.tubs]
    ice = (body.open, body.frozen, body.melting)
    wanted = Arrangement(body.figures, tubs, *ice, body.seat, body.faces)
    return _changed(branching.arrange(body.read(), body.place, wanted, body.title))


@routes.post("/study/moves")
def play(_visitor: Visitor, body: bodies.BranchMoveBody) -> StudyView:
    """Play on in a branch."""
    return _changed(branching.play(body.read(), body.line, body.action))


@routes.post("/study/bots")
def let_bots_play(_visitor: Visitor, body: bodies.BotsBody) -> StudyView:
    """Let bots play on in a branch."""
    note = _("Bots play on from here.") if body.to_the_end else _("A bot played this turn.")
    return _changed(
        branching.let_bots_play(body.read(), body.line, note, to_the_end=body.to_the_end)
    )


@routes.post("/study/removals")
def remove_branch(_visitor: Visitor, body: bodies.OfLineBody) -> StudyView:
    """Take away a branch, with those that part from it."""
    return study_view(without_branch(body.read(), body.line))


@routes.post("/study/reviews")
def review(_visitor: Visitor, body: bodies.OfLineBody) -> ReviewingView:
    """Work for a moment on a line's review. Ask again until it is done."""
    outcome = reviewing.review_on(body.read(), body.line)
    if isinstance(outcome, Lesson):
        return ReviewingView(done=1, study=_changed(outcome))
    return ReviewingView(done=outcome)


@routes.post("/study/chances")
def chances(_visitor: Visitor, body: bodies.SceneBody) -> list[EstimateView]:
    """Each player's chance of winning at one moment, by seat; none where it cannot be told."""
    line = body.read().line(body.line)
    return [
        EstimateView.of(estimate)
        for estimate in reviewing.chances_at(line, body.entry, body.actions)
    ]


@routes.post("/study/pages")
def lesson_page(_visitor: Visitor, body: bodies.DocumentBody) -> str:
    """The lesson as one file."""
    return lesson_html(body.read())


@routes.post("/study/pictures")
def picture(_visitor: Visitor, body: bodies.SceneBody) -> PictureView:
    """One moment as it is shown, with its dice, its drawing and its sentence."""
    line = as_shown(body.read()).line(body.line)
    frames = list(frames_of([line.stage(body.entry)], line.game.names, brief=True))
    if (body.actions or 0) >= len(frames):
        raise WrongCall("not-in-the-lesson")
    frame = frames[-1 if body.actions is None else body.actions]
    return PictureView(svg=as_svg(shot_of(frame, line.game), line.game.names))


@routes.post("/study/records")
def record(_visitor: Visitor, body: bodies.OfLineBody) -> RecordFileView:
    """The record of a line. If the lesson hides names, it has no personal text at all."""
    return RecordFileView(text=as_bytes(record_of(body.read(), body.line)).decode())


@routes.post("/study/worksheets")
def worksheet(_visitor: Visitor, body: bodies.WorksheetBody) -> str:
    """A page to print."""
    require_task_count(len(body.tasks))
    shown = as_shown(body.read())
    tasks = [
        task_at(shown.line(task.line).game, task.entry, at_roll=task.at_roll) for task in body.tasks
    ]
    return worksheet_html(tasks, shown.games[0])


def _changed(lesson: Lesson) -> StudyView:
    return study_view(require_room(lesson))


@routes.get("/games/{game}/board", *ANYONE)
def board(visitor: Visitor, game: str, stepper: bool = False) -> str:
    """The board and the tubs as part of a page; with `stepper`, the lesson page's controls too."""
    seen = visitor.sees_game(game)
    if stepper:
        return stepper_html(seen, live=True)
    return render("table.html", position=seen.position, names=seen.names)
