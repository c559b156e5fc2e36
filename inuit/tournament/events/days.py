"""The events of a day as a whole: its opening, settings and end, and who is who on other days."""

from typing import Annotated

from pydantic import Field

from inuit.base.models import Id, PersonalEvent
from inuit.rules.ruleset import Ruleset
from inuit.tournament.events import SignedEvent, TournamentEvent
from inuit.tournament.state import MOST_ENTRANTS, Match, Number, Pair, Settings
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
    """Who is who here and in the tournament with this id. A pair replaces any with its numbers.

    With `carried`, these entrants were carried over when this day was opened.
    """

    type = "entrants_matched"
    v = 2
    tournament: Id
    pairs: tuple[Pair, ...] = Field(min_length=1, max_length=MOST_ENTRANTS)
    carried: bool = False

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
        own, theirs = (set(side) - {None} for side in zip(*self.pairs, strict=True))
        earlier = tournament.matches.get(self.tournament, ())
        kept = (pair for pair in earlier if pair[0] not in own and pair[1] not in theirs)
        tournament.matches[self.tournament] = (*kept, *self.pairs)
        if self.carried:
            tournament.carried[self.tournament] = {
                own: theirs for own, theirs in self.pairs if own and theirs
            }


class MatchLeftOpen(TournamentEvent):
    """An entrant may be the `other` of the tournament with this id, and only a person can tell.

    It keeps the question open when a name that raised it is erased.
    """

    type = "match_left_open"
    entrant: Number
    tournament: Id
    other: Number

    def check(self, tournament: Tournament) -> None:
        if self.tournament == tournament.id:
            raise self.misplaced()
        tournament.entrant(self.entrant)

    def apply(self, tournament: Tournament) -> None:
        tournament.open_matches += (
            Match(tournament.id, self.entrant, self.tournament, self.other),
        )


class TournamentEnded(SignedEvent):
    """The day ends without a final, unless another round is seated after all."""

    type = "tournament_ended"

    def check(self, tournament: Tournament) -> None:
        tournament.round()
        tournament.require_results()

    def apply(self, tournament: Tournament) -> None:
        tournament.was_ended = True
