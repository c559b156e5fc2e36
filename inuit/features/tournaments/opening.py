"""The routes that read rosters, and open a tournament with them."""

from typing import Annotated

from pydantic import Base64Bytes, Field

from inuit.app.locator import store_name_from
from inuit.app.routes import (
    Body,
    Name,
    Routes,
    StoreName,
    Text,
)
from inuit.app.visitor import Visitor
from inuit.base.models import Count
from inuit.base.refusal import Unreadable
from inuit.base.spreadsheets.grid import MOST_SHEETS
from inuit.features.rulesets.kept import finder_in
from inuit.features.rulesets.routes import Ruled
from inuit.features.tournaments import running
from inuit.features.tournaments.for_links import find_for, status_for
from inuit.features.tournaments.rosters import (
    OpenedTournamentView,
    RosterPreviewView,
    opened_view,
    roster_preview_view,
)
from inuit.features.tournaments.views import tournament_view
from inuit.tournament.commands.days import ChangeSettings, NewTournament
from inuit.tournament.rosters.preview import preview
from inuit.tournament.rosters.reader import read_rosters
from inuit.tournament.rosters.roster import MOST_FILES, Layout, RosterFile
from inuit.tournament.state import (
    MOST_ENTRANTS,
    Number,
)
from inuit.views.refusals import where

routes = Routes("tournaments")


class RosterBody(Body):
    """One of several rosters: its file's name, and the file in base64."""

    name: StoreName
    content: Base64Bytes


class RostersBody(Body):
    """Rosters, and how to read them. `roster` is one file in base64, or a list of files."""

    roster: Base64Bytes | list[RosterBody] | None = None
    columns: Text | Annotated[list[Text], Field(max_length=MOST_FILES)] | None = None
    skip: Count = 0
    sheet: Name | Annotated[list[Name], Field(max_length=MOST_SHEETS)] | None = None
    encoding: Name | None = None

    def files(self) -> list[RosterFile]:
        """The rosters that were sent."""
        if isinstance(self.roster, bytes):
            return [RosterFile("roster", self.roster)]
        return [RosterFile(it.name, it.content) for it in self.roster or ()]

    def layout(self) -> Layout:
        """What was said about them."""
        columns, sheets = (
            [it] if isinstance(it, str) else it or [] for it in (self.columns, self.sheet)
        )
        return Layout(columns, self.skip, list(filter(None, sheets)), self.encoding)


class NewTournamentBody(ChangeSettings, RostersBody, Ruled):
    """What `inuit tournament new` takes. Without a `name`, it is named after its title."""

    name: StoreName | None = None
    title: Text | None = None
    leave_out: list[Number] = Field(
        default=[], max_length=MOST_ENTRANTS, description="Children of the rosters, counted from 1."
    )
    earlier: StoreName | None = Field(
        default=None,
        alias="from",
        description="A day whose entrants are carried over, with any rules and settings left out.",
    )
    seed: Count | None = None
    dry_run: bool = False


@routes.post("/rosters")
def preview_rosters(_visitor: Visitor, body: RostersBody) -> RosterPreviewView:
    """What rosters hold and are read as, also where they cannot be read yet. Nothing is stored."""
    return roster_preview_view(preview(body.files(), body.layout()))


@routes.post("/tournaments")
def create_tournament(visitor: Visitor, body: NewTournamentBody) -> OpenedTournamentView:
    """Open a tournament. With `dry_run`, only show what its roster is read as."""
    try:
        roster = read_rosters(body.files(), body.layout())
    except Unreadable as refusal:  # A refusal's body has no key for the file that it is about.
        if place := where(refusal.place).rstrip(": "):
            refusal.hint("see-roster", place=place)
        raise
    earlier = visitor.repository.load(find_for(visitor, body.earlier)) if body.earlier else None
    named = body.ruleset(finder_in(visitor.repository)) if body.rules or body.rules_toml else None
    rules, settings = running.rules_and_settings(
        earlier, named, body, finder_in(visitor.repository)
    )
    new = NewTournament(
        roster.without(body.leave_out), rules, settings, body.title, body.seed, earlier
    )
    name = body.name or store_name_from(body.title or "tournament")
    opened = running.create(visitor.repository, name, new, dry_run=body.dry_run, may_be_retry=True)
    shown = tournament_view(status_for(visitor, opened), visitor.link.has_table)
    return OpenedTournamentView(**vars(shown) | vars(opened_view(opened, roster, earlier)))
