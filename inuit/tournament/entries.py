"""Opening a tournament, and the events for who takes part."""

from collections.abc import Collection, Sequence

from inuit.log.chain import new_id
from inuit.log.reading import FORMAT
from inuit.refusal import Refusal, Unreadable, WrongCall
from inuit.rules.ruleset import Ruleset
from inuit.text import LONGEST_NAME, normalise_name, tidy
from inuit.tournament.events import (
    ENGINE,
    MOST_ENTRANTS,
    TIE_BREAKS,
    EntrantListed,
    PresenceChanged,
    Settings,
    TournamentOpened,
)
from inuit.tournament.roster import Child
from inuit.tournament.tournament import Tournament

USUAL = Settings(tie_breaks=TIE_BREAKS, classes_apart=False, groups_separate=False)


def open_tournament(
    children: Sequence[Child],
    rules: Ruleset,
    settings: Settings,
    title: str | None,
    seed: int | None,
) -> Tournament:
    """A tournament in which everyone on the roster is present."""
    opened = TournamentOpened(
        format=FORMAT,
        id=new_id(),
        engine=ENGINE,
        seed=int(new_id(), 16) % 10**6 if seed is None else seed,
        settings=settings,
        ruleset=rules,
        personal={"title": tidy(title)} if title else {},
    )
    return enter(Tournament(opened), children)


def enter(tournament: Tournament, children: Sequence[Child]) -> Tournament:
    """Add entrants, who are seated from the next round on."""
    first, numbers = len(tournament.entrants) + 1, _Numbers(tournament)
    if first + len(children) > MOST_ENTRANTS + 1:
        raise Refusal("too-many-entrants", most=MOST_ENTRANTS)
    return tournament.then(
        *(numbers.listed(n, child, {}) for n, child in enumerate(children, first))
    )


def enter_late(tournament: Tournament, child: Child) -> Tournament:
    """Add one entrant, unless that looks like entering the same child twice."""
    if tournament.rounds and tournament.round().final:
        raise Refusal("after-final")
    for known in tournament.entrants.values():
        if (normalise_name(known.name), normalise_name(known.class_label or "")) == (
            normalise_name(child.name),
            normalise_name(child.school_class or ""),
        ):
            raise Refusal("entered-already", name=known.name, number=known.number)
    return enter(tournament, [child])


def amend(
    tournament: Tournament, number: int, child: Child, reason: str, by: str | None
) -> Tournament:
    """Mend an entrant's name, class or group. What `child` leaves as None stays."""
    known = tournament.entrant(number)
    mended = Child(
        child.name or known.name,
        known.class_label if child.school_class is None else child.school_class,
        known.group_label if child.group is None else child.group,
    )
    return tournament.then(_Numbers(tournament).listed(number, mended, signature(reason, by)))


def check_in(tournament: Tournament, here: Collection[int]) -> Tournament:
    """These are present, and all others who were taken to be are absent."""
    changes = [
        PresenceChanged(entrant=number, presence="present" if number in here else "absent")
        for number, entrant in tournament.entrants.items()
        if (number in here) != (entrant.presence == "present")
    ]
    return tournament.then(*changes)


def signature(reason: str, by: str | None) -> dict[str, str | None]:
    """The personal texts of a correction: why, and who."""
    if not tidy(reason):
        raise WrongCall("no-reason")
    texts: dict[str, str | None] = {"reason": tidy(reason)}
    return {**texts, "by": tidy(by, LONGEST_NAME)} if by else texts


class _Numbers:
    """Gives each class and each group a number, the same for every spelling."""

    def __init__(self, tournament: Tournament) -> None:
        entrants = tournament.entrants.values()
        self._known = {
            "class": {
                normalise_name(it.class_label or f"\0{it.class_number}"): it.class_number
                for it in entrants
                if it.class_number
            },
            "group": {
                normalise_name(it.group_label or f"\0{it.group_number}"): it.group_number
                for it in entrants
                if it.group_number
            },
        }

    def listed(self, number: int, child: Child, texts: dict[str, str | None]) -> EntrantListed:
        if not (name := tidy(child.name, LONGEST_NAME)):
            raise Unreadable("empty-name")
        personal: dict[str, str | None] = {f"name.{number}": name, **texts}
        numbers = {}
        for kind, typed in (("class", child.school_class), ("group", child.group)):
            if label := tidy(typed or "", LONGEST_NAME):
                known = self._known[kind]
                if normalise_name(label) not in known:
                    known[normalise_name(label)] = max(known.values(), default=0) + 1
                personal[kind], numbers[kind] = label, known[normalise_name(label)]
        return EntrantListed(
            entrant=number,
            class_number=numbers.get("class"),
            group_number=numbers.get("group"),
            personal=personal,
        )
