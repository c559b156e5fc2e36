"""Whether an event may come next in a tournament. Commands, reading and the audit all ask here."""

from collections.abc import Sequence

from inuit.base.models import Event
from inuit.base.refusal import Refusal, Unreadable, WrongCall
from inuit.base.text import LONGEST_NAME
from inuit.rules.position import Position
from inuit.tournament import events as ev
from inuit.tournament.state import Round, Table
from inuit.tournament.tournament import Tournament


def check(tournament: Tournament, event: Event) -> None:
    """Refuse an event that cannot follow what the tournament has so far."""
    match event:
        case ev.SettingsChanged():
            pass
        case ev.EntrantListed():
            _check_entrant(tournament, event)
        case ev.EntrantRemoved():
            _check_removal(tournament, event)
        case ev.EntrantsMatched():
            _check_match(tournament, event)
        case ev.PresenceChanged() | ev.EntrantPinned():
            tournament.entrant(event.entrant)
        case ev.RoundSeated():
            _check_seating(tournament, event)
        case ev.RoundUnseated() | ev.EntrantMoved() | ev.SeatsSwapped() | ev.ClockSet():
            _check_in_latest_round(tournament, event)
        case ev.TableGameStarted():
            _check_start(tournament, event)
        case ev.SlipEntered() | ev.GameTied():
            _check_result(tournament, event)
        case ev.DisputeSettled() | ev.TableCleared():
            _check_ruling(tournament, event)
        case ev.TournamentEnded():
            tournament.round()
            tournament.require_results()
        case _:
            raise _misplaced(event)


def _check_entrant(tournament: Tournament, event: ev.EntrantListed) -> None:
    name = event.personal.get(f"name.{event.entrant}", "")
    usable = name is None or 0 < len(name) <= LONGEST_NAME
    if event.entrant > len(tournament.entrants) + 1 or not usable:
        raise _misplaced(event)
    if event.entrant in tournament.entrants:
        tournament.entrant(event.entrant)


def _check_removal(tournament: Tournament, event: ev.EntrantRemoved) -> None:
    number = tournament.entrant(event.entrant).number
    for seated in tournament.rounds:
        for table in (it for it in seated.tables if it.may_count_for(number)):
            where = {"round": seated.number, "table": table.number}
            raise Refusal("has-played", name=tournament.labels[number], **where)


def _check_match(tournament: Tournament, event: ev.EntrantsMatched) -> None:
    own, theirs = ([it for it in side if it] for side in zip(*event.pairs, strict=True))
    has_twice = len(set(own)) < len(own) or len(set(theirs)) < len(theirs)
    if has_twice or event.tournament == tournament.id or (None, None) in event.pairs:
        raise _misplaced(event)
    for number in own:
        tournament.entrant(number)


def _check_seating(tournament: Tournament, event: ev.RoundSeated) -> None:
    seated = [tournament.entrant(number).number for table in event.tables for number in table]
    if len(set(seated)) < len(seated) or event.round - len(tournament.rounds) not in (0, 1):
        raise _misplaced(event)
    if event.round > len(tournament.rounds):
        tournament.require_next_round()
        return
    for table in tournament.round().tables:
        if event.tables[table.number - 1 : table.number] != (table.seats,):
            _require_not_begun(table)


def _check_in_latest_round(
    tournament: Tournament,
    event: ev.RoundUnseated | ev.EntrantMoved | ev.SeatsSwapped | ev.ClockSet,
) -> None:
    latest = tournament.round()
    if event.round != latest.number:
        raise _misplaced(event)
    match event:
        case ev.RoundUnseated() if begun := [it.number for it in latest.tables if it.in_play]:
            raise Refusal("round-has-begun", items=begun)
        case ev.EntrantMoved():
            table = tournament.table(None, event.table)
            if _free_to_move(tournament, latest, event.entrant) is table:
                raise WrongCall("nothing-to-swap")
            _require_not_begun(table)
            if not tournament.has_room_at(table):
                raise Refusal("table-full", table=table.number)
        case ev.SeatsSwapped():
            tables = [_free_to_move(tournament, latest, it) for it in (event.one, event.other)]
            if event.one == event.other or not any(tables):
                raise WrongCall("nothing-to-swap")
        case ev.ClockSet() if event.minutes and not latest.missing:
            raise Refusal("round-is-over")


def _free_to_move(tournament: Tournament, seated: Round, entrant: int) -> Table | None:
    """An entrant's table, if she has one. Once it has begun with her, she stays."""
    if table := seated.table_of(tournament.entrant(entrant).number):
        _require_not_begun(table)
    return table


def _require_not_begun(table: Table) -> None:
    if table.in_play:
        raise Refusal("table-in-play", table=table.number)


def _check_start(tournament: Tournament, event: ev.TableGameStarted) -> None:
    table = _table_for_game(tournament, event)
    if table.game:
        raise Refusal("table-has-game", table=event.table)
    if not set(event.left_out) <= set(table.seats):
        raise _misplaced(event)
    if len(set(table.seats) - set(event.left_out)) < 2:
        raise Refusal("too-few-at-table", table=table.number)


def _table_for_game(tournament: Tournament, event: ev.TableGameStarted | ev.GameTied) -> Table:
    table = tournament.table(event.round, event.table)
    if event.game != table.game and event.game in tournament.games:
        raise Refusal("game-at-other-table")
    return table


def _check_result(tournament: Tournament, event: ev.SlipEntered | ev.GameTied) -> None:
    is_slip, table = isinstance(event, ev.SlipEntered), tournament.table(event.round, event.table)
    if isinstance(event, ev.GameTied):
        _table_for_game(tournament, event)
    _check_points(tournament, tournament.round(event.round), table, event.points)
    if event.corrects and table.result is None:
        raise Refusal("no-result-yet", table=table.number)
    if not event.corrects and (table.slip if is_slip else table.record):
        raise Refusal("table-has-result", table=table.number, round=event.round)
    if isinstance(event, ev.GameTied) and not _has_sound_seats(event):
        raise _misplaced(event)


def _has_sound_seats(event: ev.GameTied) -> bool:
    """Whether each seat of the game is one entrant's, and nobody has points without one."""
    taken = sorted(seat for seat in event.seats if seat is not None)
    if len(event.seats) != len(event.points) or taken != list(range(len(taken))):
        return False
    pairs = zip(event.seats, event.points, strict=True)
    return all(points is None for seat, points in pairs if seat is None)


def _check_points(
    tournament: Tournament, seated: Round, table: Table, points: Sequence[int | None]
) -> None:
    if len(points) != len(table.seats):
        players = [tournament.labels[number] for number in table.seats]
        raise WrongCall("points-count", table=table.number, found=len(points), items=players)
    scores = {n: it for n, it in zip(table.seats, points, strict=True) if it is not None}
    if len(scores) == 1:
        raise Refusal("points-for-one", table=table.number)
    sea = Position.before_start(tournament.opened.ruleset, 2)
    if sum(scores.values()) > (most := sea.worth(sea.sea)):
        raise Refusal("too-many-points", found=sum(scores.values()), most=most)
    for number in scores:
        tournament.entrant(number)
        if other := seated.scores_elsewhere(number, table.number):
            raise Refusal("played-elsewhere", name=tournament.labels[number], table=other.number)


def _check_ruling(tournament: Tournament, event: ev.DisputeSettled | ev.TableCleared) -> None:
    table = tournament.table(event.round, event.table)
    if isinstance(event, ev.TableCleared):
        if not table.in_play:
            raise Refusal("nothing-to-clear", table=table.number)
        if not (event.with_game or table.slip):
            raise _misplaced(event)
        if table.record and not event.with_game:
            _check_points(tournament, tournament.round(event.round), table, table.record.points)
    elif table.slip and table.record and table.differs:
        chosen = table.slip if event.counts == "slip" else table.record
        _check_points(tournament, tournament.round(event.round), table, chosen.points)
    else:
        raise Refusal("nothing-to-settle", table=table.number)


def _misplaced(event: Event) -> Unreadable:
    return Unreadable("misplaced-event", type=event.type)
