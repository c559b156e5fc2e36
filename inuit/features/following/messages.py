"""The wording of refusals about the feed."""

from inuit.base.language import later

MESSAGES = {
    "not-a-cursor": later(
        "This is not a cursor. Give that of a change, exactly as it came, or none to begin at the"
        " start."
    ),
    "cursor-from-elsewhere": later(
        "This cursor is from another store, or from before a restore. Drop what you have built "
        "from the changes, and start again without a cursor."
    ),
    "change-damaged": later("The events of this change are damaged in the store."),
}
