"""The use cases that change who is who: answering for a child, and amending her entry."""

from collections.abc import Sequence
from functools import partial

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


def answer(
    repository: Repository, matches: Sequence[Match], author: Author, *, is_stale: bool
) -> WhoIsWho:
    """Record who one child is on some days. Returns who was who until then.

    An answer that `is_stale`, as its author saw an earlier head, passes only if it is a retry.
    """
    with repository.unit_of_work() as work:
        decision = answered(who := WhoIsWho(stored_days(repository)), matches)
        if decision and is_stale:
            raise Conflict("head-moved")
        append_to_days(work, {day: author.sign(*events) for day, events in decision.items()})
    return who


def amend(
    repository: Repository, ref: TournamentRef, command: Amend, author: Author
) -> Change[Tournament]:
    """Correct an entry. What rests on its name is recorded first, in the same commit."""
    elsewhere: Decision = {}
    listing = partial(decide, command=command, author=author)

    def decide_now(day: Tournament) -> list[TournamentEvent]:
        elsewhere.clear()
        if is_repeat(ref, day, listing, author.reason or "") or not (listed := listing(day)):
            return []
        entrant = day.find(command.entrant)
        if command.renames(entrant) or command.same_child is False:
            days = (day if other.id == day.id else other for other in stored_days(repository))
            entry = (day.id, entrant.number)
            elsewhere.update(
                before_amending(WhoIsWho(days), entry, command.name, command.same_child)
            )
        return [*elsewhere.pop(day.id, []), *listed]

    with repository.unit_of_work() as work:
        change = work.execute(work.enlist(ref), decide_now)
        append_to_days(work, elsewhere)
    return change
