"""Whether an event may come next in a tournament. Commands, reading and the audit all ask here."""

from inuit.models import Event
from inuit.refusal import Refusal, Unreadable, WrongCall
from inuit.rules.position import Position
from inuit.text import LONGEST_NAME
from inuit.tournament.events import (
    EntrantListed,
    EntrantPinned,
    GameTied,
    PresenceChanged,
    RoundSeated,
    SettingsChanged,
    SlipEntered,
    TableGameStarted,
)
from inuit.tournament.tournament import Tournament


def check(tournament: Tournament, event: Event) -> None:
    """Refuse an event that cannot follow what the tournament has so far."""
    match event:
        case SettingsChanged():
            pass
        case EntrantListed():
            _check_entrant(tournament, event)
        case PresenceChanged() | EntrantPinned():
            tournament.entrant(event.entrant)
        case RoundSeated():
            _check_seating(tournament, event)
        case TableGameStarted():
            _check_game(tournament, event)
            if tournament.table(event.round, event.table).game:
                raise Refusal("table-has-game", table=event.table)
        case SlipEntered():
            _check_result(tournament, event)
        case GameTied():
            _check_game(tournament, event)
            _check_result(tournament, event)
            if sorted(event.seats) != list(range(len(event.points))):
                raise _misplaced(event)
        case _:
            raise _misplaced(event)


def _check_entrant(tournament: Tournament, event: EntrantListed) -> None:
    name = event.personal.get(f"name.{event.entrant}", "")
    usable = name is None or 0 < len(name) <= LONGEST_NAME
    if event.entrant > len(tournament.entrants) + 1 or not usable:
        raise _misplaced(event)


def _check_seating(tournament: Tournament, event: RoundSeated) -> None:
    seated = [tournament.entrant(number).number for table in event.tables for number in table]
    if len(set(seated)) < len(seated) or event.round - len(tournament.rounds) not in (0, 1):
        raise _misplaced(event)
    if event.round > len(tournament.rounds):
        tournament.require_next_round()
        return
    for table in tournament.round().tables:
        if table.in_play and event.tables[table.number - 1 : table.number] != (table.seats,):
            raise Refusal("table-in-play", table=table.number)


def _check_game(tournament: Tournament, event: TableGameStarted | GameTied) -> None:
    table = tournament.table(event.round, event.table)
    if event.game != table.game and event.game in tournament.games:
        raise Refusal("game-at-other-table")


def _check_result(tournament: Tournament, event: SlipEntered | GameTied) -> None:
    table = tournament.table(event.round, event.table)
    if len(event.points) != len(table.seats):
        players = [tournament.labels[number] for number in table.seats]
        raise WrongCall("points-count", table=table.number, found=len(event.points), items=players)
    sea = Position.before_start(tournament.opened.ruleset, 2)
    if sum(event.points) > (most := sea.worth(sea.sea)):
        raise Refusal("too-many-points", found=sum(event.points), most=most)
    if event.corrects and table.result is None:
        raise Refusal("no-result-yet", table=table.number)
    if not event.corrects and (table.slip if isinstance(event, SlipEntered) else table.record):
        raise Refusal("table-has-result", table=table.number, round=event.round)


def _misplaced(event: Event) -> Unreadable:
    return Unreadable("misplaced-event", type=event.type)
