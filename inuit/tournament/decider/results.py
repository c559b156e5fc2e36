"""Decisions on the games and results of tables."""

from collections.abc import Iterable, Sequence

from inuit.base.models import Event
from inuit.base.refusal import Refusal
from inuit.game.findings import check_head, faults_among
from inuit.game.game import Game
from inuit.game.projector import project as project_game
from inuit.log.chain import length_at
from inuit.tournament import events, table_games
from inuit.tournament.decider.allowing import Signature, allow
from inuit.tournament.game_ids import new_game_id
from inuit.tournament.state import Round, Table
from inuit.tournament.tournament import Tournament


def start_game(tournament: Tournament, round_number: int | None, table: int) -> list[Event]:
    """Give a table the id of its game, unless it has one. Who is not in the room is left out."""
    seated, found = tournament.round(round_number), tournament.table(round_number, table)
    if found.game:
        return []
    left_out = tournament.left_out_at(seated, found)
    game = new_game_id(tournament.id, seated.number, found._replace(left_out=left_out))
    return allow(
        tournament,
        events.TableGameStarted(round=seated.number, table=table, game=game, left_out=left_out),
    )


def enter_slip(
    tournament: Tournament,
    round_number: int | None,
    table: int,
    points: Sequence[int | None],
    head: str | None = None,
    why: Signature | None = None,
) -> list[Event]:
    """A slip's points in seat order, with None for who did not play; with `why`, a correction."""
    found = tournament.table(round_number, table)
    counting = found.result if found.kind == "slip" and not found.disputed else None
    if why and counting and counting.points == tuple(points) and head in (None, counting.head):
        return []
    slip = events.SlipEntered(
        round=tournament.round(round_number).number,
        table=found.number,
        points=tuple(points),
        head=head,
        corrects=why is not None,
        personal=why or {},
    )
    return allow(tournament, slip)


def tie_game(
    tournament: Tournament,
    round_number: int | None,
    table: int,
    game: Game,
    head: str | None = None,
    why: Signature | None = None,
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
    if not why and game.id != found.game:
        _require_everyone(tournament, seated, found, tied)
    counting = found.record if found.kind == "record" and not found.disputed else None
    if why and counting and (counting.head, counting.seats) == (tied.head, tied.seats):
        return []
    if why and found.slip and found.slip.points != tied.points:
        settled = events.DisputeSettled(
            round=seated.number, table=table, counts="record", personal=why
        )
        return allow(tournament, tied, settled)
    return allow(tournament, tied)


def settle(
    tournament: Tournament, round_number: int | None, table: int, counts: events.Source
) -> list[Event]:
    """Say whether a table's slip or its record counts, where the two differ."""
    found = tournament.table(round_number, table)
    if found.verdict == counts:
        return []
    seated = tournament.round(round_number).number
    return allow(tournament, events.DisputeSettled(round=seated, table=table, counts=counts))


def clear(
    tournament: Tournament, round_number: int | None, table: int, *, keep_record: bool = False
) -> list[Event]:
    """Take back a table's result, or its game if it has none; or else the slip beside its record.

    A game that counted is set aside, or it would count again at once. One that is under way stays
    when only a slip is taken back.
    """
    found = tournament.table(round_number, table)
    if keep_record and not (found.slip and found.record):
        raise Refusal("no-slip-beside-record", table=table)
    cleared = events.TableCleared(
        round=tournament.round(round_number).number,
        table=table,
        with_game=bool(found.game and (found.record or not found.slip)) and not keep_record,
    )
    return allow(tournament, cleared)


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


def _require_everyone(
    tournament: Tournament, seated: Round, table: Table, tied: events.GameTied
) -> None:
    """Refuse a game that lacks a child, unless she is known not to have played at this table."""
    lacking = [
        tournament.labels[number]
        for number, seat in zip(table.seats, tied.seats, strict=True)
        if seat is None
        and seated.table_of(number) is table
        and not tournament.entrants[number].is_gone
    ]
    if lacking:
        raise Refusal("game-lacks-players", table=table.number, items=lacking)


def _why_changed(game: Game, length: int) -> Signature:
    since = [correction for correction in game.history.corrections if correction.seq > length]
    if not since:
        return {"reason": "played on"}
    return {key: it for key, it in (("reason", since[-1].reason), ("by", since[-1].by)) if it}
