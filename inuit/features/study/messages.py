"""Words for what is refused in a lesson."""

from inuit.base.language import later

MESSAGES = {
    "no-such-note": later("There is no note {number} here."),
    "too-many-marks": later("A board can have at most {most} arrows, and as many rings."),
    "empty-question": later("The question is empty."),
    "two-kinds-of-answer": later("The right answers are either holes or words, not both."),
    "too-many-answers": later("A question can have at most {most} right answers in words."),
    "empty-title": later("The name is empty."),
    "not-a-branch": later("Branch {number} is another game, and no fork of this one."),
    "drawn-off-the-board": later(
        "A drawing or a question has holes that the board lacks: {these}."
    ),
    "several-documents": later(
        "This page holds more than one lesson, so it is not clear which it shows."
    ),
    "names-not-hidden": later(
        "This lesson says that it hides the names, but its records hold some."
    ),
    "not-in-the-lesson": later("The lesson has no such branch or turn."),
    "not-a-lessons-branch": later("Only a branch that was begun in a lesson can be played on."),
    "too-many-branches": later("A lesson can have at most {most} branches."),
    "lesson-too-large": later("The records of a lesson may have at most {most} MiB together."),
    "damaged-lesson": later("The records in this lesson are damaged or cut off."),
    "newer-lesson": later("This lesson was saved by a newer version of inuit."),
    "lesson-without-records": later(
        "This lesson holds no records, so it can be shown, but not checked or changed. To show it, "
        "double-click its file."
    ),
    "page-not-audited": later(
        "Only the records in this page were checked, not its pictures and words. "
        '"inuit open" shows what the records say.'
    ),
    "is-a-page": later('This is a page, not a record. "inuit open" opens a saved lesson.'),
    "is-a-ruleset": later('This is a ruleset, not a game. Open it under "Your own box".'),
    "tournament-without-games": later(
        "This is a tournament's record, which does not hold its games. They are in its archive."
    ),
    "no-file-given": later("This service was not started with a file. Choose the file here."),
    "other-study-port": later(
        "Port {usual} is taken, so this page is on {port}. A browser keeps each port's lessons "
        "apart, so save your work to a file."
    ),
    "task-count": later("A worksheet takes at least one turn, and at most {most}."),
    "position-is-over": later("In this position the game would be over already."),
    "position-unchanged": later("This is the position as it was. Change something first."),
    "no-such-face": later("The dice of this game have no such face."),
}
