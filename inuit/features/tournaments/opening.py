"""Opening a tournament, and what its organiser should check afterwards."""

from collections.abc import Iterator

from inuit.app.locator import check_store_name
from inuit.app.records import TOURNAMENT
from inuit.app.repository import RecordRef, Repository
from inuit.base.refusal import Notice, notice
from inuit.features.rosters.views import ClassListView, class_list_view
from inuit.features.tournaments.status import TournamentStatus
from inuit.features.tournaments.views import TournamentView, tournament_view
from inuit.game.rules_finder import RulesFinder
from inuit.rules.ruleset import Ruleset
from inuit.tournament.commands.days import ChangeSettings, NewTournament
from inuit.tournament.competitors import matches_in
from inuit.tournament.entries import Child
from inuit.tournament.proposals import WhoIsWho
from inuit.tournament.rosters.roster import Roster
from inuit.tournament.state import USUAL_SETTINGS, Settings
from inuit.tournament.tournament import Tournament
from inuit.views.typed import ReasonView, placed_view


class OpenedTournamentView(TournamentView):
    """A new tournament, with how each list was read and what to check."""

    rosters: list[ClassListView]
    warnings: list[ReasonView]


def opening_warnings(
    opened: Tournament, roster: Roster, earlier: Tournament | None
) -> Iterator[Notice]:
    """What to check in a roster, and in what was carried over from an earlier day."""
    yield from roster.warnings
    if earlier is None:
        return
    if erased := [entrant.number for entrant in earlier.listed.values() if not entrant.given_name]:
        yield notice("erased-not-carried", items=erased)
    for (_, number), (_, other) in WhoIsWho([opened]).respellings(opened):
        new, known = opened.entrants[number], opened.entrants[other]
        # A roster that has both says that they are two.
        if not any(Child.of(known).may_be(child) for child in roster.children):
            yield notice(
                "carried-namesake", name=new.with_class, number=number, other=known.with_class
            )


def opened_view(
    opened: Tournament, roster: Roster, earlier: Tournament | None
) -> OpenedTournamentView:
    """A tournament that was just opened with this roster, and perhaps from an earlier day."""
    return OpenedTournamentView(
        **vars(tournament_view(TournamentStatus(opened))),
        rosters=[class_list_view(class_list) for class_list in roster.lists],
        warnings=[placed_view(warning) for warning in opening_warnings(opened, roster, earlier)],
    )


def rules_and_settings(
    earlier: Tournament | None, rules: Ruleset | None, changes: ChangeSettings, finder: RulesFinder
) -> tuple[Ruleset, Settings]:
    """A new day's rules and settings: as asked for, else the earlier day's, else the default."""
    if earlier:
        return rules or earlier.opened.ruleset, changes.applied_to(earlier.settings)
    return rules or finder.default(), changes.applied_to(USUAL_SETTINGS)


def create(
    repository: Repository,
    name: str,
    new: NewTournament,
    *,
    dry_run: bool = False,
    may_be_retry: bool = False,
) -> Tournament:
    """Open a tournament in which everyone on the roster is present. A dry run stores nothing.

    With `may_be_retry`, a stored tournament that differs only in its id is taken for this one.
    """
    opened = new.open()
    check_store_name(name)
    if dry_run:
        return opened

    def is_retry(stored: Tournament) -> bool:
        said = (stored.title, stored.settings, stored.entrants, stored.opened.ruleset)
        same = said == (opened.title, opened.settings, opened.entrants, new.rules)
        own, wanted = (
            [match._replace(day="") for match in matches_in([day])] for day in (stored, opened)
        )
        is_fresh = own == wanted and not stored.rounds
        return same and is_fresh and new.seed in (None, stored.opened.seed)

    return repository.save(
        RecordRef(TOURNAMENT, repository.store.stream(name)),
        opened,
        is_retry if may_be_retry else None,
    ).after
