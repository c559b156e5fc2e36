"""A tournament's decider: given a tournament and a command, the events that follow, or a refusal.

Nothing here reads or writes. An entrant is given by number, or by name as someone typed it.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from inuit.game.findings import check_head, faults_among
from inuit.game.game import Game
from inuit.game.projector import project as project_game
from inuit.log.chain import length_at, new_id
from inuit.log.reading import FORMAT
from inuit.models import Event
from inuit.refusal import Refusal, WrongCall
from inuit.rules.ruleset import Ruleset
from inuit.text import LONGEST_NAME, tidy
from inuit.tournament import events, projector, seating, table_games
from inuit.tournament.checks import check
from inuit.tournament.entries import Child, EntrantLister
from inuit.tournament.events import Presence, Settings, TournamentOpened
from inuit.tournament.objections import objections_to, objections_to_late_entrant
from inuit.tournament.tournament import Tournament

Who: TypeAlias = int | str
Signature: TypeAlias = dict[str, str | None]
"""The personal texts of a correction: its `reason`, and perhaps `by`."""


def allow(tournament: Tournament, *decided: Event) -> list[Event]:
    """These events, provided that each may follow those before it."""
    trial = tournament.copy()
    for event in decided:
        check(trial, event)
        for objection in objections_to(trial, event):
            raise Refusal.of(objection)
        projector.apply(trial, event)
    return list(decided)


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
    return allow(tournament, EntrantLister(tournament).listed(known.number, corrected, why))


def set_presence(tournament: Tournament, who: Iterable[Who], presence: Presence) -> list[Event]:
    """These entrants come or go."""
    numbers = dict.fromkeys(tournament.find(it).number for it in who)
    return allow(
        tournament, *(events.PresenceChanged(entrant=n, presence=presence) for n in numbers)
    )


def check_in(tournament: Tournament, who: Iterable[Who]) -> list[Event]:
    """These are present, and all others who were taken to be are absent."""
    here = {tournament.find(it).number for it in who}
    changes = [
        events.PresenceChanged(entrant=number, presence="present" if number in here else "absent")
        for number, entrant in tournament.entrants.items()
        if (number in here) != (entrant.presence == "present")
    ]
    return allow(tournament, *changes)


def pin(tournament: Tournament, who: Who, table: int | None) -> list[Event]:
    """Keep an entrant at one table, or with None at any."""
    return allow(tournament, events.EntrantPinned(entrant=tournament.find(who).number, table=table))


def seat(tournament: Tournament, *, again: bool = False, final: bool = False) -> list[Event]:
    """Seat the next round or the final, or the latest round once more."""
    return allow(tournament, seating.seat_round(tournament, again=again, final=final))


def swap(tournament: Tournament, one: Who, other: Who) -> list[Event]:
    """Let two entrants change seats in the latest round."""
    numbers = tournament.find(one).number, tournament.find(other).number
    return allow(tournament, seating.swapped(tournament, *numbers))


def start_game(tournament: Tournament, round_number: int | None, table: int) -> list[Event]:
    """Give a table the id of its game, unless it has one."""
    if tournament.table(round_number, table).game:
        return []
    seated = tournament.round(round_number).number
    return allow(tournament, events.TableGameStarted(round=seated, table=table, game=new_id()))


def enter_slip(
    tournament: Tournament,
    round_number: int | None,
    table: int,
    points: Sequence[int],
    head: str | None = None,
    why: Signature | None = None,
    by: str | None = None,
) -> list[Event]:
    """A slip's points in seat order, entered `by` someone; or with `why`, a correction."""
    slip = events.SlipEntered(
        round=tournament.round(round_number).number,
        table=tournament.table(round_number, table).number,
        points=tuple(points),
        head=head,
        corrects=why is not None,
        personal=why or _signed_by(by),
    )
    return allow(tournament, slip)


def tie_game(
    tournament: Tournament,
    round_number: int | None,
    table: int,
    game: Game,
    head: str | None = None,
    why: Signature | None = None,
    by: str | None = None,
    relatives: Iterable[Game] = (),
) -> list[Event]:
    """Make a game a table's result. It must end with the `head` on its slip, if that is given.

    `relatives` are the tournament's games that have the same first event, as forks do.
    """
    seated, found = tournament.round(round_number), tournament.table(round_number, table)
    for fault in faults_among(check_head(game.events, head) if head else ()):
        raise Refusal.of(fault)
    counted: table_games.CountedPlay = {}
    for other in relatives:
        if other.id != game.id and other.id in tournament.games:
            counted |= table_games.play_at(*tournament.games[other.id], other)
    tied = table_games.tie(tournament, seated, found, game, counted, why)
    return allow(tournament, tied if why else tied.model_copy(update={"personal": _signed_by(by)}))


def follow_game(tournament: Tournament, round_number: int, table: int, game: Game) -> list[Event]:
    """What a table's own game changes as it is now; or a refusal of why it cannot count.

    A game first counts when its result is declared, and then again whenever its play has changed.
    """
    found = tournament.table(round_number, table)
    if found.record is None:
        return tie_game(tournament, round_number, table, game) if game.declared else []
    if found.overruled or found.record.head == game.head:
        return []
    if game.position.end is None:
        raise Refusal("game-reopened")
    length = length_at(game.events, found.record.head)
    if length is None:
        raise Refusal("game-rewritten", round=round_number, table=table)
    seated = tournament.round(round_number)
    tied = table_games.tie(tournament, seated, found, game, {}, _why_changed(game, length))
    withdrawn = not game.declared and project_game(game.events[:length]).declared
    if withdrawn and tuple(tied.points) == tuple(found.record.points):
        raise Refusal("result-withdrawn")  # Else nothing would show that the table took it back.
    played_on = faults_among(check_head(game.events, found.record.head))
    return allow(tournament, tied) if played_on else []


def signature(reason: str, by: str | None) -> Signature:
    """Why something is corrected, and by whom."""
    if not tidy(reason):
        raise WrongCall("no-reason")
    return {"reason": tidy(reason), **_signed_by(by)}


def _signed_by(by: str | None) -> Signature:
    return {"by": name} if (name := tidy(by or "", LONGEST_NAME)) else {}


def _next_number(tournament: Tournament, coming: int) -> int:
    if len(tournament.entrants) + coming > events.MOST_ENTRANTS:
        raise Refusal("too-many-entrants", most=events.MOST_ENTRANTS)
    return len(tournament.entrants) + 1


def _why_changed(game: Game, length: int) -> Signature:
    since = [correction for correction in game.history.corrections if correction.seq > length]
    if not since:
        return {"reason": "played on"}
    return {key: it for key, it in (("reason", since[-1].reason), ("by", since[-1].by)) if it}
