"""The tournament command that hands in typed score sheets."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from inuit.base.language import _, listed
from inuit.base.refusal import Missing, Refusal, Unavailable
from inuit.cli import printing, shell
from inuit.cli.options import PATH, by_option, json_option
from inuit.cli.tournament.group import tournament_command
from inuit.features.recording.games import Sheet
from inuit.features.tournaments import running, sheets
from inuit.features.tournaments.sheet_views import (
    SheetOutcomeView,
    counted_view,
    refused_sheet_view,
)
from inuit.game.sheets.doubts import doubts_about
from inuit.game.sheets.header import SheetPlace
from inuit.tournament.commands import Author
from inuit.tournament.tournament import Tournament

_NO_SHEETS = (".html", ".pdf", ".jpg", ".jpeg", ".png", ".jsonl", ".zip", ".toml", ".db", ".ini")


@tournament_command("sheets", "sheets cup typed/", "sheets cup round2/table5.txt")
@click.argument("paths", type=PATH, metavar="FOLDER|SHEET...", nargs=-1, required=True)
@by_option
@json_option
def hand_in_sheets(name: str, paths: Sequence[Path], by: str | None, as_json: bool) -> None:
    """Hand in typed score sheets, each at the round and table that it names.

    Each is counted, disagrees with its slip, or is refused, with repairs to choose from. Run it
    again after mending: a sheet that has changed becomes a correction.
    """
    repository, author = shell.repository(), Author(shell.who(by))
    running.find(repository, name)
    shown = []
    for view in _outcomes(name, list(_files_in(paths)), author, may_ask=not as_json):
        printing.show(as_json, view, view.message.split("\n"))
        shown.append(view)
    if not as_json:
        outcomes = [view.outcome for view in shown]
        counts = {it: outcomes.count(it) for it in ("counted", "disagrees", "refused")}
        summary = _(
            "Counted: {counted}. Against the slip: {disagrees}. Refused: {refused}.", **counts
        )
        printing.say(summary, *_still_to_come(repository.load(running.find(repository, name))))
    raise click.exceptions.Exit(int(any(view.problems for view in shown)))


def hand_in_sheet(
    name: str,
    sheet: Sheet,
    place: tuple[int | None, int],
    author: Author,
    *,
    may_ask: bool,
    corrects: bool = False,
) -> sheets.HandedIn:
    """Hand in one file's sheet, after its typist has worked through what is wrong with it."""
    repository = shell.repository()
    at = sheets.table_at(repository, running.find(repository, name), *place)
    checked = shell.worked_through(
        Path(sheet.source or "-"),
        sheet.text,
        lambda text: sheets.check(at, sheet._replace(text=text)),
        may_ask=may_ask,
    )
    made = sheets.hand_in(repository, at, checked, author, corrects=corrects)
    if made.change.added:
        doubts = doubts_about(checked.whole(), len(checked.whole().events))
        printing.warn(*(doubt.at(source=sheet.source) for doubt in doubts))
    return made


def _outcomes(
    name: str, files: Sequence[Path], author: Author, *, may_ask: bool
) -> Iterator[SheetOutcomeView]:
    """Those that name no table come first, and then the others by round and table."""
    by_place: dict[tuple[int, int], list[Sheet]] = defaultdict(list)
    for path in files:
        try:
            sheet = Sheet(shell.sheet_file(path), str(path), shell.rules_finder(path.parent))
            by_place[sheets.place_of(sheet)].append(sheet)
        except Refusal as refusal:
            yield refused_sheet_view(str(path), SheetPlace(), refusal)
    for place, together in sorted(by_place.items()):
        for sheet in together:
            try:
                if together[1:]:
                    raise Refusal("two-sheets", items=[other.source for other in together])
                yield counted_view(hand_in_sheet(name, sheet, place, author, may_ask=may_ask))
            except Unavailable:
                raise
            except Refusal as refusal:
                yield refused_sheet_view(str(sheet.source), SheetPlace(None, *place), refusal)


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


def _still_to_come(tournament: Tournament) -> Iterator[str]:
    for seated in tournament.rounds:
        if tables := [it.number for it in seated.tables if it.seats[1:] and not it.record]:
            yield _(
                "Round {round}: tables with no sheet yet: {tables}.",
                round=seated.number,
                tables=listed(tables),
            )
