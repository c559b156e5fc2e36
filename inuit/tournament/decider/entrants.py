"""Decisions on a tournament's settings, and on who takes part."""

from collections.abc import Iterable, Mapping, Sequence

from inuit.base.models import Event
from inuit.base.refusal import Refusal
from inuit.base.text import tidy
from inuit.log.chain import new_id
from inuit.log.reading import FORMAT
from inuit.rules.ruleset import Ruleset
from inuit.tournament import events
from inuit.tournament.decider.allowing import Signature, Who, allow
from inuit.tournament.entries import Child, EntrantLister
from inuit.tournament.events import Presence, Settings, TournamentOpened
from inuit.tournament.objections import objections_to_late_entrant
from inuit.tournament.projector import listed_entrant
from inuit.tournament.tournament import Tournament


def open_tournament(
    rules: Ruleset, settings: Settings, title: str | None, seed: int | None
) -> TournamentOpened:
    """The first event of a tournament."""
    return TournamentOpened(
        format=FORMAT,
        id=new_id(),
        engine=events.ENGINE,
        seed=int(new_id(), 16) % 10**6 if seed is None else seed,
        settings=settings,
        ruleset=rules,
        personal={"title": tidy(title)} if title else {},
    )


def change_settings(tournament: Tournament, wishes: Mapping[str, object]) -> list[Event]:
    """Set the settings that are named, unless they are like that already."""
    wanted = tournament.settings.model_copy(update=wishes)
    return [] if wanted == tournament.settings else [events.SettingsChanged(settings=wanted)]


def enter(tournament: Tournament, children: Sequence[Child]) -> list[Event]:
    """Add entrants, who are seated from the next round on."""
    first, lister = _next_number(tournament, len(children)), EntrantLister(tournament)
    return allow(tournament, *(lister.listed(n, it, {}) for n, it in enumerate(children, first)))


def enter_late(tournament: Tournament, child: Child) -> list[Event]:
    """Add one entrant, unless that looks like entering the same child twice."""
    listed = EntrantLister(tournament).listed(_next_number(tournament, 1), child, {})
    for objection in objections_to_late_entrant(tournament, listed):
        raise Refusal.of(objection)
    return allow(tournament, listed)


def amend(tournament: Tournament, who: Who, child: Child, why: Signature) -> list[Event]:
    """Correct an entrant's name, class or group. What `child` leaves as None stays."""
    known = tournament.find(who)
    corrected = Child(
        child.name or known.name,
        known.class_label if child.school_class is None else child.school_class,
        known.group_label if child.group is None else child.group,
    )
    # The stand-in for an erased name must not be stored as her name, or she would count as named.
    is_erased = known.given_name is None and corrected.name == known.name
    texts = {**why, f"name.{known.number}": None} if is_erased else why
    listed = EntrantLister(tournament).listed(known.number, corrected, texts)
    is_same = listed_entrant(listed, known)._replace(former_names=known.former_names) == known
    return [] if is_same else allow(tournament, listed)


def remove(tournament: Tournament, who: Who) -> list[Event]:
    """Take an entrant off the list who was put there by mistake, and has never played."""
    return allow(tournament, events.EntrantRemoved(entrant=tournament.find(who).number))


def set_presence(tournament: Tournament, who: Iterable[Who], presence: Presence) -> list[Event]:
    """These entrants come or go."""
    numbers = dict.fromkeys(tournament.find(it).number for it in who)
    return allow(
        tournament, *(events.PresenceChanged(entrant=n, presence=presence) for n in numbers)
    )


def check_in(
    tournament: Tournament, who: Iterable[Who], *, others_absent: bool = False
) -> list[Event]:
    """These are present. The day's first check-in also marks the others absent.

    Until then everyone was only taken to be here. Later that needs `others_absent`.
    """
    here = {tournament.find(it).number for it in who}
    marks = _presence_marks(tournament)
    # A child who withdrew and came back is here, but that was no roll call.
    was_called = any(it[0] == "present" or "absent" in it for it in marks.values())
    is_first = not (tournament.rounds or was_called)
    changes = []
    for number, entrant in tournament.listed.items():
        only_assumed, is_present = is_first and number not in marks, entrant.presence == "present"
        if number in here and (only_assumed or not is_present):
            changes.append(events.PresenceChanged(entrant=number, presence="present"))
        elif number not in here and is_present and (only_assumed or others_absent):
            changes.append(events.PresenceChanged(entrant=number, presence="absent"))
    return allow(tournament, *changes)


def _presence_marks(tournament: Tournament) -> dict[int, list[Presence]]:
    """All that has been said of each entrant's presence, in order."""
    marks: dict[int, list[Presence]] = {}
    for data in (
        it["data"] for it in tournament.events if it["type"] == events.PresenceChanged.type
    ):
        marks.setdefault(data["entrant"], []).append(data["presence"])
    return marks


def pin(tournament: Tournament, who: Who, table: int | None) -> list[Event]:
    """Keep an entrant at one table, or with None at any."""
    return allow(tournament, events.EntrantPinned(entrant=tournament.find(who).number, table=table))


def _next_number(tournament: Tournament, coming: int) -> int:
    if len(tournament.entrants) + coming > events.MOST_ENTRANTS:
        raise Refusal("too-many-entrants", most=events.MOST_ENTRANTS)
    return len(tournament.entrants) + 1
