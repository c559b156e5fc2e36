"""The events of a day as a whole: its opening, settings and end, and who is who on other days."""

from typing import Annotated

from pydantic import Field

from inuit.base.models import Digest, Id, PersonalEvent
from inuit.rules.ruleset import Ruleset
from inuit.tournament.events import SignedEvent, TournamentEvent
from inuit.tournament.state import MOST_ENTRANTS, Holder, Match, Number, Pair, Settings
from inuit.tournament.tournament import Tournament


class TournamentOpened(TournamentEvent, PersonalEvent):
    """The first event. Personal: perhaps `title`."""

    type = "tournament_opened"
    may_have = "title"
    format: Annotated[int, Field(ge=1, le=1)]
    id: Id
    engine: Annotated[int, Field(ge=1)]
    seed: Annotated[int, Field(ge=0, lt=2**53)]
    settings: Settings
    ruleset: Ruleset

    def check(self, tournament: Tournament) -> None:
        raise self.misplaced()  # Only the first event opens, and that one is not checked.


class SettingsChanged(SignedEvent):
    """Other settings hold from now on."""

    type = "settings_changed"
    v = 2
    settings: Settings

    def apply(self, tournament: Tournament) -> None:
        tournament.settings = self.settings


class EntrantsMatched(SignedEvent):
    """Who is who here and in the tournament with this id. A pair replaces any for its children.

    With `carried`, these entrants were carried over when this day was opened. A number of the other
    day means the first child who had it, unless `latecomers` has the hash of her own listing.
    """

    type = "entrants_matched"
    v = 2
    tournament: Id
    pairs: tuple[Pair, ...] = Field(min_length=1, max_length=MOST_ENTRANTS)
    carried: bool = False
    latecomers: tuple[tuple[Number, Digest], ...] = Field(default=(), max_length=MOST_ENTRANTS)

    def check(self, tournament: Tournament) -> None:
        own, theirs = (
            [number for number in side if number] for side in zip(*self.pairs, strict=True)
        )
        has_twice = len(set(own)) < len(own) or len(set(theirs)) < len(theirs)
        if has_twice or self.tournament == tournament.id or (None, None) in self.pairs:
            raise self.misplaced()
        for number in own:
            tournament.entrant(number)

    def apply(self, tournament: Tournament) -> None:
        day, other_day, latecomers = tournament.id, self.tournament, dict(self.latecomers)
        new = [
            Match(
                day,
                own,
                other_day,
                theirs,
                tournament.holder(own or 0).since,
                latecomers.get(theirs or 0, ""),
            )
            for own, theirs in self.pairs
        ]
        tournament.put_matches(other_day, new)
        if self.carried:
            tournament.carried[other_day] = {
                match.entrant: match.holders[-1] for match in new if match.entrant and match.other
            }


class MatchLeftOpen(TournamentEvent):
    """An entrant may be the `other` of the tournament with this id, and only a person can tell.

    It keeps the question open when a name that raised it is erased.
    """

    type = "match_left_open"
    entrant: Number
    tournament: Id
    other: Number
    latecomer: Digest | None = None
    """The hash of the other's listing, if she is a latecomer."""

    def check(self, tournament: Tournament) -> None:
        if self.tournament == tournament.id:
            raise self.misplaced()
        tournament.entrant(self.entrant)

    def apply(self, tournament: Tournament) -> None:
        other = Holder(self.tournament, self.other, self.latecomer or "")
        tournament.open_matches += (Match.between(tournament.holder(self.entrant), other),)


class TournamentEnded(SignedEvent):
    """The day ends without a final, unless another round is seated after all."""

    type = "tournament_ended"

    def check(self, tournament: Tournament) -> None:
        tournament.round()
        tournament.require_results()

    def apply(self, tournament: Tournament) -> None:
        tournament.was_ended = True
