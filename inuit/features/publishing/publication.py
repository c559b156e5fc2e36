"""What is published of a day: all of it is checked before any page is made."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from inuit.app.loading import GAME
from inuit.app.repository import Repository
from inuit.base.refusal import Notice, Refusal, Several, Unavailable
from inuit.features.importing import archive
from inuit.features.seasons.days import season_of, warnings_on
from inuit.features.seasons.season import Season
from inuit.features.tournaments.days import Day
from inuit.game.game import Game
from inuit.log.reading import Reading
from inuit.tournament.audit import audit_tournament
from inuit.tournament.state import Round, Table


class Publication(NamedTuple):
    """A day, or the days of a season, and what their organiser should know."""

    season: Season
    days: Sequence[Day]
    notices: Sequence[Notice]
    rulesets: Sequence[Set[str]]
    """For each day, the names of the rulesets that are sealed into its records."""


def publication_of(repository: Repository, days: Sequence[Day]) -> Publication:
    """Days that are fit to publish. A game that cannot be read would spoil the archive."""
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


def anonymous_archive(day: Day) -> bytes:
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
    """Reads every game of a day, and adds to `refusals` why any cannot be read."""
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
        names.update(it.ruleset.name for it in game.history.setups)
    return names
