"""What requests about tournaments may hold."""

from typing import Annotated

from pydantic import Base64Bytes, Field

from inuit.base.models import Count, Digest, Input
from inuit.base.spreadsheets.grid import MOST_SHEETS
from inuit.endpoints.incoming import Name, Ruled, StoreName, Text
from inuit.tournament.commands.days import ChangeSettings
from inuit.tournament.rosters.roster import MOST_FILES, Layout, RosterFile
from inuit.tournament.state import (
    MOST_ENTRANTS,
    Number,
)


class RosterBody(Input):
    """One of several rosters: its file's name, and the file in base64."""

    name: StoreName
    content: Base64Bytes


class RostersBody(Input):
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


class NewTournamentBody(RostersBody, Ruled, ChangeSettings):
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


class NewMatchBody(Input):
    """Which entrant of another day a child is; with null, none of them."""

    head: Digest | None = Field(default=None, description="It is checked if it is given.")
    entrant: Number
    other_day: StoreName
    other_entrant: Number | None
    reason: Text | None = None
    by: Name | None = None
