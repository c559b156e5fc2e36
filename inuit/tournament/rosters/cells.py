"""What a cell looks like, whatever its heading says."""

import re
from collections import Counter
from collections.abc import Iterable

from inuit.base.spreadsheets.grid import is_error

_WORD = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f'\u2019.-])*"
_LIST_NUMBER = r"[#(]?\d{1,4}(?: ?[.):\u2013-] | |[.)])"

LIST_MARK = re.compile(rf"^(?:{_LIST_NUMBER}|[-*\u2022\u2013\u2610] )(?=[^\W\d_])")
CLASS_LABEL = r"(?:0?\d|1[0-3])(?:[ /.-]?[a-z]|[a-z]{2}|[/.]\d)"
GROUP_LABEL = r"u ?\d{1,2}"

# The first that fits decides.
_KINDS = {
    "yes-no": r"(?i:true|false|wahr|falsch|yes|no|ja|nein|x|n/a)",
    "date": r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}.*|\d{1,2}:\d\d.*",
    "number": r"[-+#]?\d[\d.,]*\s?[%)]?",
    "class": f"(?i:{CLASS_LABEL})",
    "group": f"(?i:{GROUP_LABEL})",
    "email": r"\S+@\S+",
    "titled": r"(?i:(mrs?|ms|mx|dr|frau|herr|fr|hr)(\. ?| )[^\W\d_].*|miss (\w\.? )?\S+)",
    "login": r"[^\W\d_]+[._]\w{2,}[\w.]*|[^\W\d_]+\d+|(?!Ma?c)[^\W\d_]+[a-z][A-Z][^\W\d_]*",
    "word": rf"{_WORD}",
    "words": rf"{_WORD}(?:,? {_WORD}){{1,5}}(?: \(.*\))?",
}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _KINDS.items()}
_LONGEST = 120
_SAMPLE = 300

DATA = frozenset({"yes-no", "date", "number", "class", "group", "email", "error"})
"""The kinds that are neither a name nor a heading."""


def kind_of(cell: str) -> str:
    """One of `DATA`; `titled` as "Mrs Roth"; `login`; one `word` or a few `words`; or `text`."""
    if is_error(cell):
        return "error"
    text = LIST_MARK.sub("", " ".join(cell[:_LONGEST].split()))
    if _PATTERNS["class"].fullmatch(cell):  # "3 a" is no item of a list.
        return "class"
    return next((kind for kind, it in _PATTERNS.items() if it.fullmatch(text)), "text")


def usual_kind(cells: Iterable[str]) -> str | None:
    """The kind of most of a column's cells; None if it is empty. Errors count only alone."""
    kinds = Counter(map(kind_of, list(filter(None, cells))[:_SAMPLE]))
    errors = kinds.pop("error", 0)
    if not kinds:
        return "error" if errors else None
    return kinds.most_common(1)[0][0]
