"""The events of a day as a whole: its opening, settings and end, and who is who on other days."""

from collections import Counter
from typing import Annotated, Self

from pydantic import Field

from inuit.base.models import Id, PersonalEvent
from inuit.rules.ruleset import Ruleset
from inuit.tournament.events import SignedEvent, TournamentEvent
from inuit.tournament.state import MOST_ENTRANTS, EntrantRef, Match, Number, Pair, Settings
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

    With `carried`, these entrants were carried over when this day was opened. `passed_on` has a
    number of the other day once for each child who had it before the one who is meant.
    """

    type = "entrants_matched"
    v = 2
    tournament: Id
    pairs: tuple[Pair, ...] = Field(min_length=1, max_length=MOST_ENTRANTS)
    carried: bool = False
    passed_on: tuple[Number, ...] = Field(default=(), max_length=MOST_ENTRANTS)

    @classmethod
    def as_seen(
        cls, passed_on: Counter[EntrantRef], day_id: str, *pairs: Pair, carried: bool = False
    ) -> Self:
        """A match with those who have these numbers of another day by that count."""
        numbers = (n for _, n in pairs if n for _ in range(passed_on[day_id, n]))
        return cls(tournament=day_id, pairs=pairs, carried=carried, passed_on=tuple(numbers))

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
        for number in filter(None, theirs):
            del tournament.passed_on[self.tournament, number]
        tournament.passed_on.update((self.tournament, number) for number in self.passed_on)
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
