"""Handing in what an organiser names: a record, a sheet, or folders of sheets."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from inuit.app.repository import Change, Repository
from inuit.base.files import LARGEST_TYPED_FILE, Decoded, read_bytes
from inuit.base.refusal import Missing, Notice, Refusal, Unavailable, WrongCall
from inuit.features.recording.games import Sheet
from inuit.features.recording.sheet_files import sheet_behind
from inuit.features.rulesets.keeping import finder_in
from inuit.features.tournaments import running, sheets
from inuit.game.sheets.checking import CheckedSheet
from inuit.game.sheets.doubts import doubts_about, doubts_about_encoding
from inuit.game.sheets.files import sheet_in
from inuit.game.sheets.header import SheetPlace
from inuit.game.sheets.reader import place_on
from inuit.log.streams import Stream
from inuit.tournament.commands import Author
from inuit.tournament.commands.results import ResultCommand
from inuit.tournament.tournament import Tournament

_NO_SHEETS = (".html", ".pdf", ".jpg", ".jpeg", ".png", ".jsonl", ".zip", ".toml", ".db", ".ini")


class RefusedSheet(NamedTuple):
    """A file of which nothing was written."""

    source: str
    place: SheetPlace
    refusal: Refusal


class Entered(NamedTuple):
    """A table's new result, the round that a sheet may have named, and what is amiss on that."""

    change: Change[Tournament]
    round: int | None
    problems: Sequence[Notice] = ()


@dataclass(frozen=True)
class HandIn:
    """Hands files in to the stored tournament of that `name`."""

    repository: Repository
    name: str
    author: Author
    warn: Callable[..., object]
    """Is given the notices of what was done, but should be checked."""
    mend: Callable[[Path, str, Callable[[str], CheckedSheet]], CheckedSheet] | None = None
    """Lets a typist work through a file's text until its check finds nothing."""

    def game(self, stream: Stream, result: ResultCommand) -> Entered:
        """Make a record or a sheet a table's result."""
        ref = running.find(self.repository, self.name)
        if (typed := sheet_behind(stream)) is None:
            change = running.hand_in_game(self.repository, ref, result, stream, self.author)
            return Entered(change, result.round)
        if result.game_head:
            raise WrongCall("sheet-has-no-head")
        sheet = self._read(typed, stream.label)
        place = result.round or place_on(sheet.text, sheet.source).round, result.table
        at, checked, change = self._sheet(sheet, place, corrects=result.corrects)
        return Entered(change, at.seated.number, checked.problems)

    def folders(self, paths: Sequence[Path]) -> Iterator[sheets.HandedIn | RefusedSheet]:
        """Hand in each at the table that it names, by round and table. No refusal stops another."""
        running.find(self.repository, self.name)
        by_place: dict[tuple[int, int], list[Sheet]] = defaultdict(list)
        for path in list(_files_in(paths)):
            try:
                sheet = self._read(
                    sheet_in(read_bytes(path, LARGEST_TYPED_FILE), str(path)), str(path)
                )
                by_place[sheets.place_of(sheet)].append(sheet)
            except Refusal as refusal:
                yield RefusedSheet(str(path), SheetPlace(), refusal)
        for place, together in sorted(by_place.items()):
            for sheet in together:
                try:
                    if together[1:]:
                        raise Refusal("two-sheets", items=[other.source for other in together])
                    yield self._sheet(sheet, place)
                except Unavailable:
                    raise
                except Refusal as refusal:
                    yield RefusedSheet(str(sheet.source), SheetPlace(None, *place), refusal)

    def _read(self, typed: Decoded, source: str) -> Sheet:
        self.warn(*(doubt.at(source=source) for doubt in doubts_about_encoding(typed)))
        return Sheet(typed.text, source, finder_in(self.repository, Path(source).parent))

    def _sheet(
        self, sheet: Sheet, place: tuple[int | None, int], *, corrects: bool = False
    ) -> sheets.HandedIn:
        at = sheets.table_at(self.repository, running.find(self.repository, self.name), *place)

        def check(text: str) -> CheckedSheet:
            return sheets.check(at, sheet._replace(text=text))

        path = Path(sheet.source or "-")
        checked = self.mend(path, sheet.text, check) if self.mend else check(sheet.text)
        made = sheets.hand_in(self.repository, at, checked, self.author, corrects=corrects)
        if made.change.added:
            doubts = doubts_about(checked.whole(), len(checked.whole().events))
            self.warn(*(doubt.at(source=sheet.source) for doubt in doubts))
        return made


def _files_in(paths: Sequence[Path]) -> Iterator[Path]:
    """The files that are named, and all in a folder but hidden ones, backups and printouts."""
    for path in dict.fromkeys(paths):
        if not path.is_dir():
            yield path
        elif found := sorted(it for it in path.rglob("*") if _may_be_a_sheet(it, path)):
            yield from found
        else:
            raise Missing("no-sheets", path=str(path))


def _may_be_a_sheet(path: Path, folder: Path) -> bool:
    is_hidden = any(part.startswith((".", "~", "#")) for part in path.relative_to(folder).parts)
    is_hidden = is_hidden or path.name.endswith(("~", ".bak"))
    return path.is_file() and not is_hidden and path.suffix.lower() not in _NO_SHEETS
