"""The use cases that change who is who: answering for a child, and amending her entry."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from inuit.app.days import append_to_days, stored_days
from inuit.app.records import TournamentRef
from inuit.app.repository import Change, Repository, is_repeat
from inuit.base.refusal import Conflict
from inuit.tournament.commands import Author
from inuit.tournament.commands.entrants import Amend
from inuit.tournament.decider import decide
from inuit.tournament.events import TournamentEvent
from inuit.tournament.matching import Decision, answered, before_amending
from inuit.tournament.proposals import WhoIsWho
from inuit.tournament.state import Match
from inuit.tournament.tournament import Tournament


class Answer(NamedTuple):
    """Who one child is on some days."""

    matches: Sequence[Match]
    may_erase: bool = False
    """Whether its author knows that it takes a name, by tying it to an erased child."""
    is_stale: bool = False
    """Whether its author saw an earlier head. It then passes only as a retry."""


def record_answer(repository: Repository, answer: Answer, author: Author) -> WhoIsWho:
    """Record an answer on all the days that it concerns. Returns who was who until then."""
    with repository.unit_of_work() as work:
        work.streams.hold_erasures(alone=True)
        who = WhoIsWho(stored_days(work))
        decision = answered(who, answer.matches, may_erase=answer.may_erase)
        if decision and answer.is_stale:
            raise Conflict("head-moved")
        append_to_days(work, {day: author.sign(*events) for day, events in decision.items()})
    return who


def amend(
    repository: Repository, ref: TournamentRef, command: Amend, author: Author
) -> Change[Tournament]:
    """Correct an entry. What rests on its name and class is recorded first, in the same commit."""
    elsewhere: Decision = {}
    listing = partial(decide, command=command, author=author)

    def decide_now(day: Tournament) -> list[TournamentEvent]:
        elsewhere.clear()
        if is_repeat(ref, day, listing, author.reason or "") or not (listed := listing(day)):
            return []
        entrant = day.find(command.entrant)
        amended = command.applied_to(entrant)
        is_same = (amended.name, amended.school_class) == (entrant.name, entrant.class_label)
        if not is_same or command.same_child is False:
            who = WhoIsWho(day if other.id == day.id else other for other in stored_days(work))
            entry = (day.id, entrant.number)
            elsewhere.update(before_amending(who, entry, amended, command.same_child))
        return [*elsewhere.pop(day.id, []), *listed]

    with repository.unit_of_work() as work:
        work.streams.hold_erasures(alone=True)
        change = work.execute(work.enlist(ref), decide_now)
        append_to_days(work, elsewhere)
    return change
