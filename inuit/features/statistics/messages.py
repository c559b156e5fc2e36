"""Words for what is left out of the statistics."""

from inuit.base.language import later

MESSAGES = {
    "forks-left-out": later("Forks are not counted: {keys}."),
    "game-left-out": later("It is left out."),
    "copies-left-out": later("These are copies of games that are counted once: {keys}."),
    "slips-have-no-rolls": later("Tables with only a slip, and so with no turns: {count}."),
    "games-not-at-hand": later(
        "Recorded games that are missing or cannot be read: {count}. A tournament's archive holds "
        "them all."
    ),
    "games-differ": later(
        "These games have different rules: {keys}. Rolls are only compared with those of the same "
        "dice."
    ),
}

ADVICE = {"forks-left-out": later("To count them, name them, or add --forks.")}
