"""What requests may hold."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from inuit.app.links import Role
from inuit.base.models import Count, Digest, Input, problem_in
from inuit.base.refusal import WrongCall
from inuit.base.text import LARGEST_TYPED_FILE, LONGEST_NAME, LONGEST_NOTE, retyped
from inuit.game.rules_finder import RulesFinder
from inuit.rules.events import Seat
from inuit.rules.ruleset import Ruleset
from inuit.views.ice_paper import LARGEST_SHIFT

Line = Annotated[str, Field(max_length=3 * LONGEST_NOTE)]
Text = Annotated[str, Field(max_length=LONGEST_NOTE)]
Name = Annotated[str, Field(max_length=LONGEST_NAME)]
StoreName = Annotated[str, Field(min_length=1, max_length=120)]
Shift = Annotated[float, Field(ge=-LARGEST_SHIFT, le=LARGEST_SHIFT)]
Turn = Annotated[int | None, Field(ge=0, le=10**6)]
After = Annotated[int, Field(ge=0, le=10**9, description="The `seq` of the last event seen.")]
Limit = Annotated[int, Field(ge=1, le=500)]
Offset = Annotated[int, Field(ge=0, le=10**9)]


def bad_request(error: Mapping[str, Any], *within: str) -> WrongCall:
    """The refusal for what pydantic found in a request, or `within` one of its parts."""
    key = ".".join(map(str, (*within, *error["loc"])))
    return WrongCall("bad-request", key=key, problem=problem_in(error))


class WriteBody(Input):
    """A write names the head that it expects."""

    head: Digest


class Ruled(Input):
    """`rules` names a built-in or a kept ruleset, unless `rules_toml` has house rules."""

    rules: Name | None = Field(
        default=None, description="Else, the store's default.", examples=["beginner"]
    )
    rules_toml: str | None = Field(default=None, max_length=2**20)

    def ruleset(self, finder: RulesFinder) -> Ruleset:
        """The ruleset that is asked for."""
        return (
            finder.parse(retyped(self.rules_toml)) if self.rules_toml else finder.find(self.rules)
        )


class KeepingBody(Ruled):
    """What `inuit rules --keep` takes."""

    default: bool | None = Field(default=None, description="Null leaves that as it is.")
    replace: bool = Field(default=False, description="If another is kept under that name.")


class ForgettingBody(Input):
    """The name of a kept ruleset."""

    rules: Name


class IcePaperBody(Ruled):
    """The names are moved `right` and `down` by so many millimetres."""

    right: Shift = 0
    down: Shift = 0


class NewGameBody(Input):
    """A sheet, which may be as short as its `players:` line."""

    name: StoreName
    sheet: str = Field(max_length=LARGEST_TYPED_FILE, examples=["players: Ada, Ben"])


class SeatBody(Input):
    """A person's name, or else a bot."""

    name: Name | None = None
    bot: Literal["random", "greedy", "search"] = "greedy"


class NewPlayBody(Ruled):
    """A game in which the program rolls."""

    name: StoreName
    seats: list[SeatBody] = Field(min_length=2, max_length=4)
    seed: Count | None = None


class NextLineBody(WriteBody):
    """One line of a sheet; or in a game in which the program rolls, actions or `done`."""

    line: Line = Field(examples=["hack 2+1 d4 d5"])


class TurnBody(NextLineBody):
    """One line of a sheet. With `turn` and `seat`, it is refused unless they are the next."""

    turn: Count | None = Field(
        default=None, description="The turn that it is or stands before; 0 for the start."
    )
    seat: Seat | None = None


class CorrectionBody(WriteBody):
    """What `inuit correct` takes. With `dry_run`, only show the position that it would give."""

    op: Literal["replace", "insert", "remove"] = "replace"
    turn: Count | None = None
    line: Line = ""
    reassign: bool = False
    reason: Text
    by: Name | None = None
    keep_notes: bool = Field(default=True, description="If the new line has no note of its own.")
    dry_run: bool = False


class NoteBody(WriteBody):
    """A remark on a turn, by default the last."""

    text: Text
    turn: Count | None = None


class NewForkBody(WriteBody):
    """With `play`, the next player goes on against bots; else a scribe goes on."""

    turn: Count
    redo: bool = False
    play: bool = False
    mark: str = Field(
        default="",
        pattern="^[a-z0-9]{0,12}$",
        description="Tells apart forks of one link at one place.",
    )


class NewLinkBody(Input):
    """`place` is a scribe's table, or a seat from 0; a seat link without it plays every person."""

    role: Role
    game: StoreName | None = None
    tournament: StoreName | None = None
    place: int | None = Field(default=None, ge=0, le=5000)
    anonymous: bool = False


class ErasureBody(Input):
    """What `inuit erase` takes. Without `shown`, only say what would go."""

    name: str = Field(max_length=2 * LONGEST_NAME, pattern=r"\S")
    tournament: StoreName | None = Field(default=None, description="Else, the whole store.")
    also: list[Name] = Field(default=[], max_length=1000)
    shown: list[Name] | None = Field(
        default=None, description="The marks of the items that were shown, and so may go."
    )
    dry_run: bool = Field(default=False, description="Erase nothing, even with `shown`.")
