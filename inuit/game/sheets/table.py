"""Reads the lines that are about the whole table.

start  = {hole} | {name hole} | {hole name}
seen   = {name [hole] [tub] | state {hole}}
result = {score} | {name score}
"""

import re
from collections.abc import Iterator, Sequence

from inuit.base.models import Event
from inuit.base.refusal import Unreadable
from inuit.base.text import tidy
from inuit.game.events import ResultDeclared, Score, note, ruling
from inuit.game.sheets.actions import catch_in, is_counted, read_catch, starts_a_catch
from inuit.game.sheets.names import seat_of
from inuit.game.sheets.statements import Statement, split_remarks
from inuit.game.sheets.vocabulary import STATES
from inuit.game.sheets.words import Word, Words
from inuit.rules.board import Board
from inuit.rules.events import FigurePlaced, GameStopped, PlayerLeft, PlayerSeen, TableSighted

_BETWEEN = ("-", "/", "to")
_NO_WHOLE_NUMBER = re.compile(r"\d\.\d+|[^\d\s]\s[-\u2212]\d+")
_MOST_DIGITS = 6


def read_start(text: str, names: Sequence[str], board: Board, *, whole: bool = True) -> list[Event]:
    """Each player's first hole, and perhaps a ruling and a note. A draft need not be `whole`."""
    remarks = split_remarks(text)
    holes = _start_holes(remarks.text, names, board)
    if len(holes) > len(names) or (whole and len(holes) < len(names)):
        raise Unreadable("start-count", found=len(holes), expected=len(names))
    if remarks.ruling == "":
        raise Unreadable("ruling-without-reason")
    events: list[Event] = [FigurePlaced(seat=seat, hole=hole) for seat, hole in enumerate(holes)]
    events += [ruling(remarks.ruling)] if remarks.ruling else []
    return [*events, note(remarks.note)] if remarks.note else events


def _start_holes(text: str, names: Sequence[str], board: Board) -> list[str]:
    """The holes of a start in seat order. Either each has its player's name, or none has."""
    words = Words(text, board.numbers, names)
    if words.peek().kind != "hole" and _is_name_next(words):
        by_seat = {seat: words.take_hole() for seat in _each_named(words)}
        return [by_seat[seat] for seat in sorted(by_seat)]
    holes, seats = [], []
    while words.peek().kind != "end":
        holes.append(words.take_hole())
        words.accept("=", *_BETWEEN)
        seats.append(words.take_name() if words.peek().kind != "hole" else None)
    if set(seats) == set(range(len(holes))):
        return [holes[seats.index(seat)] for seat in range(len(holes))]
    if set(seats) - {None}:
        raise Unreadable("start-count", found=len(set(seats) - {None}), expected=len(names))
    return holes


def read_table_line(statement: Statement, names: Sequence[str], board: Board) -> list[Event]:
    """The events of `seen:`, `leave:`, `stop:` or `result:`."""
    if statement.key == "stop":
        reason = tidy(statement.text)
        return [GameStopped(personal={"reason": reason} if reason else {})]
    text, reason_given, remark = split_remarks(statement.text)
    if reason_given is not None:
        raise Unreadable("ruling-not-here")
    event: Event
    if statement.key == "seen":
        event = _read_sighting(text, names, board)
    elif statement.key == "leave":
        event = PlayerLeft(seat=_read_leaver(text, names))
    else:
        event = _read_result(text, names)
    return [event, note(remark)] if remark else [event]


def _each_named(words: Words) -> Iterator[int]:
    """Take one name after another and yield its seat. The caller reads what follows each."""
    seats: list[int] = []
    while words.peek().kind != "end":
        seat = words.take_name(last=False)
        if seat is None and seats and words.accept(*_BETWEEN):
            seat = words.take_name(last=False)
        if seat is None:
            raise Unreadable(
                "unknown-player", name=words.as_typed(words.peek()), choices=list(words.names)
            )
        if seat in seats:
            raise Unreadable("seen-twice")
        seats.append(seat)
        words.accept("=", *_BETWEEN)
        yield seat


def _is_name_next(words: Words) -> bool:
    with words.looking_ahead():
        return words.take_name(last=False) is not None


def _read_leaver(text: str, names: Sequence[str]) -> int:
    words = Words(text, (), names)
    seat = words.take_name()
    return seat if seat is not None and words.peek().kind == "end" else seat_of(text, names)


def _read_sighting(text: str, names: Sequence[str], board: Board) -> TableSighted:
    players: list[PlayerSeen] = []
    ice: dict[str, tuple[str, ...]] = {}
    for part in text.split(";"):
        words = Words(part, board.numbers, names)
        while words.peek().kind != "end":
            if _is_player_next(words):
                _add_player(players, _read_player(words, part))
            elif (state := words.accept(*STATES, holes=False)) and (holes := _read_holes(words)):
                ice[state] = (*ice.get(state, ()), *holes)
            else:
                raise Unreadable("bad-sighting", part=part.strip())
    if not players and not ice:
        raise Unreadable("bad-sighting", part=text)
    return TableSighted(players=tuple(players), **ice)


def _is_player_next(words: Words) -> bool:
    """Whether a name comes next. "Open Sea" is one, but cannot be shortened to "Open"."""
    first = words.peek(holes=False)
    with words.looking_ahead():
        is_named = words.take_name(last=False) is not None
        return is_named and not (first.typed in STATES and words.peek() == words.after(first))


def _read_player(words: Words, part: str) -> PlayerSeen:
    """A name, then a hole, a tub or both."""
    seat, hole, tub = words.take_name(last=False), None, None
    words.accept("=", "-")
    for _ in range(2):
        if tub is None and (starts_a_catch(words) or words.peek().typed[:1].isdigit()):
            tub = read_catch(words)
        elif hole is None and _is_hole_next(words):
            hole = words.take_hole()
    if seat is None or not (hole or tub):
        raise Unreadable("bad-sighting", part=part.strip())
    return PlayerSeen(seat=seat, hole=hole, tub=tub)


def _add_player(players: list[PlayerSeen], seen: PlayerSeen) -> None:
    """A player's hole and tub may be told one after the other."""
    last = players[-1] if players and players[-1].seat == seen.seat else None
    if last and not (last.hole and seen.hole) and not (last.tub and seen.tub):
        hole, tub = last.hole or seen.hole, last.tub or seen.tub
        players[-1] = PlayerSeen(seat=seen.seat, hole=hole, tub=tub)
    else:
        players.append(seen)


def _read_holes(words: Words) -> list[str]:
    holes = []
    words.accept("over", "=")  # As in "the floe from a9".
    while _is_hole_next(words):
        holes.append(words.take_hole())
    return holes


def _is_hole_next(words: Words) -> bool:
    """Whether a hole comes next, or a word that could only have been meant for one."""
    kind = words.peek().kind
    return kind == "hole" or (kind == "unknown" and not _is_name_next(words))


def _read_result(text: str, names: Sequence[str]) -> ResultDeclared:
    if "=" not in text and (odd := _NO_WHOLE_NUMBER.search(text)):
        raise Unreadable("not-a-score", word=odd[0].strip())
    words, in_order = Words(text, (), names), []
    with words.looking_ahead():
        for word in words:
            in_order.append(word)
            words.accept(*_BETWEEN)
    is_bare = all(word.kind == "number" or catch_in(word.typed) for word in in_order)
    if "=" in text or (_is_name_next(words) and not (is_bare and len(in_order) == len(names))):
        scores = [_read_score(seat, words) for seat in _each_named(words)]
        return ResultDeclared(scores=tuple(sorted(scores, key=lambda score: score.seat)))
    if len(in_order) != len(names):
        raise Unreadable("score-count", found=len(in_order), expected=len(names))
    return ResultDeclared(scores=tuple(_score_in(*pair) for pair in enumerate(in_order)))


def _read_score(seat: int, words: Words) -> Score:
    if is_counted(words) or (words.peek().kind != "number" and starts_a_catch(words)):
        return Score(seat=seat, tub=read_catch(words))
    return _score_in(seat, words.take())


def _score_in(seat: int, word: Word) -> Score:
    if word.kind == "number" and len(word.typed) <= _MOST_DIGITS:
        return Score(seat=seat, points=int(word.typed))
    if (tub := catch_in(word.typed)) is None:
        raise Unreadable("not-a-score", word=word.typed)
    return Score(seat=seat, tub=tub)
