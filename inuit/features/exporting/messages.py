"""Words for exports and tables."""

from inuit.base.language import later

MESSAGES = {
    "tables-need-a-folder": later("The tables are three files. Name a folder for them with -o."),
    "no-tables-written": later("No game could be read, so no tables were written."),
    "one-game-at-a-time": later("Only --format tables takes a folder, or several games at once."),
    "not-a-folder": later("{path} is a file, and a folder is needed."),
    "too-large-to-read": later("Warning: this export is larger than inuit can read back."),
    "texts-left-out": later("Every name, title, note and reason is left out."),
}
