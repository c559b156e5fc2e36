"""Checking that days are fit to publish, making a site's files, and finding an earlier site's.

Links are relative, so a site also works from a folder. No file is named after what a user typed.
"""

import re
from collections.abc import Callable, Iterator, Sequence, Set
from functools import partial
from itertools import compress
from pathlib import Path, PurePath
from typing import NamedTuple

from inuit.app.anonymous import renamed_game
from inuit.app.loading import GAME
from inuit.app.repository import Repository
from inuit.base.clock import local_day
from inuit.base.language import _
from inuit.base.refusal import Notice, Refusal, Several, Unavailable, notice
from inuit.base.text import printable, tidy
from inuit.features.importing import archive
from inuit.features.publishing.names import Naming, PublicNames
from inuit.features.seasons.days import season_of, warnings_on
from inuit.features.seasons.season import Season
from inuit.features.seasons.standings import season_rankings, season_standings
from inuit.features.seasons.words import season_key, season_tables
from inuit.features.study.page import published_game_html
from inuit.features.tournaments.days import Day
from inuit.features.tournaments.words import ranking_tables, round_title, standings_key, table_title
from inuit.game.game import Game
from inuit.log.reading import Reading
from inuit.rules.rulesets.reader import BUILT_IN
from inuit.tournament.audit import audit_tournament
from inuit.tournament.events.rounds import RoundSeated
from inuit.tournament.seats import entrants_in
from inuit.tournament.standings import Standing, standings
from inuit.tournament.state import Round, Table
from inuit.tournament.tournament import Tournament
from inuit.views.pages import render

LONGEST_TITLE = 200
_INDEX, _ARCHIVE = "index.html", "tournament.zip"
_GENERATOR = b'<meta name="generator" content="inuit">'


class Publication(NamedTuple):
    """A day, or the days of a season, and what their organiser should know."""

    season: Season
    days: Sequence[Day]
    notices: Sequence[Notice]
    rulesets: Sequence[Set[str]]
    """For each day, the names of the rulesets that are sealed into its records."""


class _TableCard(NamedTuple):
    number: int
    scores: Sequence[tuple[str, int | None]]
    has_result: bool
    page: str | None


class Site:
    """A day's site; or a season's, with a folder for each day."""

    def __init__(
        self, publication: Publication, naming: Naming, best: int | None, title: str | None
    ) -> None:
        """A given `title` is shown as it is. In a tournament's own title, names may be hidden."""
        self._season, self._days, self._best = publication.season, publication.days, best
        own, is_season = tidy(title or "", LONGEST_TITLE), len(self._days) > 1
        self.names = PublicNames(self._season, naming, own)
        self._notices, self._rulesets = list(publication.notices), publication.rulesets
        self._titles = [own if own and not is_season else self._title_of(day) for day in self._days]
        self.title = (own or _("The season")) if is_season else self._titles[0]
        groups = (entrant.group for day in self._season.days for entrant in day.listed.values())
        self._groups = {group: self.names.cleaned(group) for group in groups if group}
        self._labels = [
            {entrant: self.names.labels[number] for entrant, number in numbers.items()}
            for numbers in self._season.numbers
        ]
        self.files: dict[str, Callable[[], bytes]] = {}
        """Each file's path, with the function that makes its content."""
        for at in range(len(self._days)):
            self.files |= self._files_of(at, f"{_folder(at)}/" if is_season else "")
        if is_season:
            self.files[_INDEX] = self._season_page

    @property
    def notices(self) -> list[Notice]:
        """What to know before the site goes on the web."""
        return [*self._notices, *self.names.notices.values()]

    def _title_of(self, day: Day) -> str:
        called = PurePath(day.name).name.removesuffix(".zip").removesuffix(".jsonl")
        return self.names.cleaned(day.tournament.title or printable(called))

    def _files_of(self, at: int, folder: str) -> Iterator[tuple[str, Callable[[], bytes]]]:
        day = self._days[at]
        for seated, table in day.tournament.games.values():
            yield folder + _game_path(seated, table), partial(self._game_page, at, seated, table)
        # A ruleset is sealed into each record, so its name cannot be taken out.
        names = sorted(
            name for name in self._rulesets[at] - set(BUILT_IN) if self.names.may_name_someone(name)
        )
        if names:
            self._notices.append(notice("archive-not-published", name=names[0]).at(source=day.name))
        else:
            yield folder + _ARCHIVE, partial(_anonymous_archive, day)
        yield folder + _INDEX, partial(self._day_page, at, None if names else _ARCHIVE)

    def _season_page(self) -> bytes:
        rows = [
            row for row in season_standings(self._season, self._best) if any(map(_came, row.days))
        ]
        rankings = season_rankings(self._season, rows, self._best)
        headings = [_("Day {number}", number=at) for at in range(1, len(self._days) + 1)]
        tables = season_tables(rankings, headings, self.names.labels)
        return render(
            "site-season.html",
            title=self.title,
            days=[
                (
                    f"{_folder(at)}/{_INDEX}",
                    heading,
                    self._titles[at],
                    _date_of(self._season.days[at]),
                )
                for at, heading in enumerate(headings)
            ],
            rankings=[(self._group(table.title), _for_parents(table.rows)) for table in tables],
            key=season_key(self._best, len(self._days), rankings),
            is_over=all(day.is_over for day in self._season.days),
        ).encode()

    def _day_page(self, at: int, archive: str | None) -> bytes:
        now, labels = self._season.days[at], self._labels[at]
        tables = ranking_tables(now, None, None, labels)
        came = {row.entrant.number: _came(row) for row in standings(now)}
        return render(
            "site-day.html",
            title=self._titles[at],
            season=self.title if len(self._days) > 1 else None,
            rankings=[
                (
                    self._group(table.title),
                    _for_parents(
                        [table.rows[0], *compress(table.rows[1:], map(came.get, table.entrants))],
                        len(now.settings.tie_breaks),
                    ),
                )
                for table in tables
            ],
            key=standings_key(now),
            date=_date_of(now),
            is_over=now.is_over,
            rounds=[
                (
                    round_title(seated),
                    [_card(seated, table, labels) for table in seated.tables if table.seats],
                )
                for seated in now.rounds
            ],
            archive=archive,
            head=now.head,
        ).encode()

    def _game_page(self, at: int, seated: Round, table: Table) -> bytes:
        day, labels = self._days[at], self._labels[at]
        game = game_at(day, seated, table)
        entrants = entrants_in(game, day.tournament, table)
        names = {seat: labels[number] for seat, number in entrants.items() if number in labels}
        where = table_title(seated, table.number)
        back = f"../{_INDEX}#round-{seated.number}"
        return published_game_html(
            renamed_game(game, names), where, self._titles[at], back
        ).encode()

    def _group(self, title: str | None) -> str | None:
        return title and self._groups.get(title, title)


def earlier_files(folder: Path) -> list[Path]:
    """The files of a site that was published into a folder before. They may show more names."""
    if not _is_ours(folder / _INDEX):
        return []
    days = re.findall(
        rf'href="(day-\d+)/{_INDEX}"', (folder / _INDEX).read_text("utf-8", "replace")
    )
    found = []
    for top in (folder, *(folder / day_folder for day_folder in days)):
        pages = [path for path in (top / _INDEX, *top.glob("games/*-*.html")) if _is_ours(path)]
        has_archive = top / _INDEX in pages and (top / _ARCHIVE).is_file()
        found += [*pages, *[top / _ARCHIVE] * has_archive]
    return found


def _is_ours(page: Path) -> bool:
    if not page.is_file():
        return False
    with page.open("rb") as file:
        return _GENERATOR in file.read(1000)


def _for_parents(rows: Sequence[Sequence[str]], tie_breaks: int = 0) -> list[list[str]]:
    """A ranking that says which points it counts, and has its tie-breaks after the rounds."""
    moved = [[*row[:3], *row[3 + tie_breaks :], *row[3 : 3 + tie_breaks]] for row in rows]
    moved[0][2] = _("Place points")
    return moved


def _date_of(day: Tournament) -> str:
    """When its first round was seated, since a day may be opened the evening before."""
    seatings = (event for event in day.events if event["type"] == RoundSeated.type)
    return local_day(next(seatings, day.events[0])["at"])


def _came(row: Standing | None) -> bool:
    """Whether a child came. One who stayed away is left out, and not shown in last place."""
    return row is not None and bool(row.results or not row.entrant.is_gone)


def _card(seated: Round, table: Table, labels: dict[int, str]) -> _TableCard:
    scores = [
        (labels[number], table.scores.get(number)) for number in table.players if number in labels
    ]
    page = _game_path(seated, table) if table.game else None
    return _TableCard(table.number, scores, table.result is not None, page)


def _folder(at: int) -> str:
    return f"day-{at + 1}"


def _game_path(seated: Round, table: Table) -> str:
    return f"games/{seated.number}-{table.number}.html"


def publication_of(repository: Repository, days: Sequence[Day]) -> Publication:
    """Check that the days are fit to publish. An unreadable game would spoil the archive."""
    season = season_of(repository, days)
    refusals: list[Refusal] = []
    rulesets = [_rulesets_in(day, refusals) for day in days]
    if refusals:
        raise Several(refusals, "nothing-published")
    for day in days:
        try:
            _require_fit(day)
        except Refusal as refusal:
            raise refusal.at(source=day.name) from None
    return Publication(season, days, [*warnings_on(season, days), *season.unsettled()], rulesets)


def game_at(day: Day, seated: Round, table: Table) -> Game:
    """The game of a table that has one."""
    source, reading = day.record_at(seated, table)
    return GAME.read(reading, source)


def _anonymous_archive(day: Day) -> bytes:
    """The archive without any personal text. Its head is the tournament's."""
    return archive.pack(day.tournament, day.games, anonymous=True)


def _require_fit(day: Day) -> None:
    day.status.require_settled()
    if day.audit is None:  # One from a file has passed its audit already.
        events = list(day.tournament.events)
        reading = Reading(events, range(1, len(events) + 1))
        for fault in audit_tournament(reading, day.name, None, day.games)[0].faults:
            raise Refusal.of(fault).hint("archive-has-faults")


def _rulesets_in(day: Day, refusals: list[Refusal]) -> set[str]:
    """The names of the rulesets in a day's records. Each unreadable game adds to `refusals`."""
    names = {day.tournament.opened.ruleset.name}
    for seated, table in day.tournament.games.values():
        try:
            game = game_at(day, seated, table)
        except Unavailable:
            raise
        except Refusal as refusal:
            where = {"round": seated.number, "table": table.number, "problem": refusal.notice}
            refusals.append(Refusal("game-not-publishable", name=day.name, **where))
            continue
        names.update(setup.ruleset.name for setup in game.history.setups)
    return names
