"""Tables in HTML, which many programs save under the name of an Excel file."""

import re
from html.parser import HTMLParser

from inuit.base.refusal import Unreadable
from inuit.base.spreadsheets.grid import MOST_COLUMNS, MOST_ROWS, CellGrid, GridBuilder

_MARKUP = re.compile(r"\s*(<([!?]|(html|head|body|meta|style|div|table|h\d)\b)|MIME-Version)", re.I)
_LONGEST_TAG = 2**19
_TITLES = ("caption", "h1", "h2", "h3", "h4")
_UNSHOWN = ("script", "style", "comment")
_ENDS_A_CELL = ("td", "th", "tr", "table")


def is_markup(text: str) -> bool:
    """Whether a text begins like HTML or XML, or like a web page that was saved as one file."""
    return bool(_MARKUP.match(text))


def read_html(text: str) -> CellGrid:
    """The rows of all its tables, with each title between them as a row of its own."""
    parser = _TableParser()
    # MIME and markup without table rows would be misread: a line may break within a name.
    if not text.lstrip().startswith("MIME") and re.search(r"<tr\b", text, re.I):
        parser.read(text)
    parser.end_cell()
    parser.builder.end_sheet(None)
    if not parser.builder.grids:
        raise Unreadable("not-a-roster")
    return parser.builder.grids[0]


class _TableParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.builder = GridBuilder()
        self._row, self._column = -1, 0
        self._free_from: dict[int, int] = {}
        """For each column, the first row that no cell from above reaches into."""
        self._texts: list[str] | None = None
        self._spans = (1, 1)
        self._in_title, self._is_shown = False, True

    def read(self, text: str) -> None:
        """Feed a piece at a time, as a tag that never ends would take all the memory."""
        for start in range(0, len(text), _LONGEST_TAG):
            try:
                self.feed(text[start : start + _LONGEST_TAG])
            except (AssertionError, ValueError):  # A bad declaration, or a huge character number.
                raise Unreadable("not-a-roster") from None
            if len(self.rawdata) > _LONGEST_TAG:
                raise Unreadable("not-a-roster")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {key: value or "" for key, value in attrs}
        is_title = tag in _TITLES and self._texts is None
        if tag in _ENDS_A_CELL:
            self.end_cell()
        if tag == "tr" or is_title:
            self._row, self._column = self._row + 1, 0
            if "hidden" in given or re.search(r"display:\s*none", given.get("style", "")):
                self.builder.hidden_rows.add(self._row)
        if tag in ("td", "th") or is_title:
            self._texts, self._in_title = [], is_title
            self._spans = _span(given, "rowspan"), _span(given, "colspan")
        elif tag in _UNSHOWN:
            self._is_shown = False
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self._is_shown |= tag in _UNSHOWN
        if tag in _ENDS_A_CELL or (self._in_title and tag in _TITLES):
            self.end_cell()

    def handle_data(self, data: str) -> None:
        if self._texts is not None and self._is_shown:
            self._texts.append(data)

    def end_cell(self) -> None:
        if self._texts is None:
            return
        row, (height, width) = max(self._row, 0), self._spans
        while self._free_from.get(self._column, 0) > row:
            self._column += 1
        self.builder.put(row, self._column, " ".join("".join(self._texts).split()))
        self.builder.merge_down(row, self._column, height)
        for column in range(self._column, min(self._column + width, MOST_COLUMNS)):
            self._free_from[column] = row + height
        self._column, self._texts = self._column + width, None


def _span(attributes: dict[str, str], name: str) -> int:
    digits = re.match(r"\s*([1-9][0-9]{0,8})", attributes.get(name, ""))
    return min(int(digits[1]), MOST_ROWS) if digits else 1
