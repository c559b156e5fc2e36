"""Words for archives that are not as they should be."""

from inuit.base.language import later

MESSAGES = {
    "standings-differ": later(
        "The archive's standings.json is missing, or is not what its results give."
    ),
    "stray-record": later(
        "The archive holds {path}, which is a second copy or no part of its tournament."
    ),
    "stray-file": later(
        "The archive also holds {path}, which is no part of it and was not checked."
    ),
    "not-an-archive": later("This ZIP file is no tournament archive: it has no tournament.jsonl."),
}
