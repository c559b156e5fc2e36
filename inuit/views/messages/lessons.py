"""Words for what is refused in a lesson."""

from inuit.catalogues import later

MESSAGES = {
    "no-such-note": later("There is no note {number} here."),
    "too-many-marks": later("A board can have at most {most} arrows, and as many rings."),
    "empty-question": later("The question is empty."),
    "two-kinds-of-answer": later("The right answers are either holes or words, not both."),
    "too-many-answers": later("A question can have at most {most} right answers in words."),
    "empty-title": later("The name is empty."),
    "position-is-over": later("In this position the game would be over already."),
    "position-unchanged": later("This is the position as it was. Change something first."),
    "no-such-face": later("The dice of this game have no such face."),
}
