"""What requests about tournaments may hold."""

from typing import Annotated

from pydantic import Base64Bytes, Field

from inuit.base.models import Count, Digest
from inuit.base.spreadsheets.grid import MOST_SHEETS
from inuit.endpoints.incoming import Body, Name, Ruled, StoreName, Text, WriteBody
from inuit.tournament.events import (
    LONGEST_CLOCK,
    MOST_ENTRANTS,
    Number,
    Presence,
    Settings,
    Source,
    TieBreak,
)
from inuit.tournament.rosters.roster import MOST_FILES, Layout, RosterFile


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


class NewTournamentBody(RostersBody, Ruled):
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
    tie_breaks: list[TieBreak] = Field(default=["share", "wins", "opponents"], max_length=3)
    classes_apart: bool = False
    groups_separate: bool = False
    dry_run: bool = False

    def wishes(self) -> dict[str, object]:
        """The settings that were given."""
        given = self.model_dump(include=self.model_fields_set & Settings.model_fields.keys())
        if "tie_breaks" in given:
            given["tie_breaks"] = tuple(dict.fromkeys(self.tie_breaks))
        return given


class SignedBody(WriteBody):
    """A change, with who makes it and why. The link always signs too."""

    reason: Text | None = None
    by: Name | None = None


class NewSettingsBody(SignedBody):
    """The settings that are to change."""

    tie_breaks: list[TieBreak] | None = Field(default=None, max_length=3)
    classes_apart: bool | None = None
    groups_separate: bool | None = None

    def wishes(self) -> dict[str, object]:
        """Those that were given."""
        ties = None if self.tie_breaks is None else tuple(dict.fromkeys(self.tie_breaks))
        given = {
            "tie_breaks": ties,
            "classes_apart": self.classes_apart,
            "groups_separate": self.groups_separate,
        }
        return {key: it for key, it in given.items() if it is not None}


class EntryBody(SignedBody):
    """A late entrant; or with `entrant` and `reason`, mended details."""

    name: Name
    school_class: Name | None = Field(default=None, alias="class")
    group: Name | None = None
    entrant: Number | None = None


class RemovalBody(SignedBody):
    """An entrant who is on the list by mistake."""

    entrant: Number


class NewMatchBody(Body):
    """Which entrant of another day a child is; with null, none of them."""

    head: Digest | None = Field(default=None, description="It is checked if it is given.")
    entrant: Number
    other_day: StoreName
    other_entrant: Number | None
    reason: Text | None = None
    by: Name | None = None


class AttendanceBody(SignedBody):
    """Entrants who come or go."""

    entrants: list[Number]
    presence: Presence


class PinBody(SignedBody):
    """An entrant's table in every round; null for any."""

    entrant: Number
    table: Number | None


class SeatingBody(SignedBody):
    """The next round, the final, the latest round `again`, or that with two entrants swapped."""

    again: bool = False
    final: bool = False
    swap: tuple[Number, Number] | None = None


class NewSeatBody(SignedBody):
    """An entrant's new table in the latest round."""

    entrant: Number
    table: Number


class ClockBody(SignedBody):
    """How long the latest round has from now on; 0 or null for no clock."""

    minutes: int | None = Field(ge=0, le=LONGEST_CLOCK)


class _OfTableBody(SignedBody):
    """A table of a round, by default of the latest."""

    round: Number | None = None
    table: Number


class SlipBody(_OfTableBody):
    """A slip's `points` in seat order, with null for who did not play; or else a stored `game`."""

    points: list[Count | None] = Field(default=[], max_length=10)
    game: StoreName | None = None
    game_head: Name | None = None
    corrects: bool | None = Field(
        default=None, description="Whether it replaces a result. Default: if there is a `reason`."
    )


class AtTableBody(_OfTableBody):
    """A table whose result is taken back. It needs a `reason`."""

    keep_record: bool = Field(default=False, description="Take back only the slip beside a record.")


class VerdictBody(_OfTableBody):
    """Which of a table's slip and record counts. It needs a `reason`."""

    counts: Source
