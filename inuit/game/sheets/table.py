"""Reads the lines between and after turns: `seen:`, `leave:`, `stop:` and `result:`."""

import re
from collections.abc import Sequence

from inuit.game.events import ResultDeclared, Score, note
from inuit.game.sheets.names import STATES, seat_of
from inuit.game.sheets.statements import Statement, split_remarks
from inuit.game.sheets.words import is_catch, plain, read_catch, read_hole
from inuit.models import Event
from inuit.refusal import Unreadable
from inuit.rules.board import Board
from inuit.rules.events import Fish, GameStopped, PlayerLeft, PlayerSeen, TableSighted
from inuit.text import normalise_name, tidy


def read_table_line(statement: Statement, names: Sequence[str], board: Board) -> list[Event]:
    """The events of a line that is no turn."""
    if statement.key == "stop":
        reason = tidy(statement.text)
        return [GameStopped(personal={"reason": reason} if reason else {})]
    text, ruling, remark = split_remarks(statement.text)
    if ruling is not None:
        raise Unreadable("ruling-not-here")
    event: Event
    if statement.key == "seen":
        event = _read_sighting(text, names, board)
    elif statement.key == "leave":
        event = PlayerLeft(seat=seat_of(text, names))
    else:
        event = _read_result(text, names)
    return [event, note(remark)] if remark else [event]


def _read_sighting(text: str, names: Sequence[str], board: Board) -> TableSighted:
    players: list[PlayerSeen] = []
    ice: dict[str, tuple[str, ...]] = {}
    for part in filter(str.strip, text.split(";")):
        words = part.replace(",", " ").replace(":", " ").split()
        state = words[0].lower() if len(words) > 1 else ""
        # "Open Sea" is a name, but cannot be shortened to "Open".
        is_named = any(
            normalise_name(" ".join(words)).startswith(f"{normalise_name(name)} ") for name in names
        )
        if (is_named or state not in STATES) and (seen := _read_player(words, names, board)):
            players.append(seen)
        elif state in STATES:
            ice[state] = (*ice.get(state, ()), *map(read_hole, plain(" ".join(words[1:])).split()))
        else:
            raise Unreadable("bad-sighting", part=part.strip())
    if not players and not ice:
        raise Unreadable("bad-sighting", part=text)
    return TableSighted(players=tuple(players), **ice)


def _read_player(words: list[str], names: Sequence[str], board: Board) -> PlayerSeen | None:
    """A name, then a hole, a tub or both. A name may have spaces, so the longest is tried first."""
    for facts in (1, 2):
        try:
            seat = seat_of(" ".join(words[:-facts]), names)
        except Unreadable:
            continue
        holes: list[str] = []
        tubs: list[Fish] = []
        for word in map(plain, words[-facts:]):
            if word[:1].isdigit() or (is_catch(word) and word not in board.numbers):
                tubs.append(read_catch(word))
            else:
                holes.append(read_hole(word))
        if len(holes) < 2 and len(tubs) < 2:
            hole, tub = next(iter(holes), None), next(iter(tubs), None)
            return PlayerSeen(seat=seat, hole=hole, tub=tub)
    return None


def _read_result(text: str, names: Sequence[str]) -> ResultDeclared:
    if "=" not in text:
        words = plain(text).split()
        if len(words) != len(names):
            raise Unreadable("score-count", found=len(words), expected=len(names))
        return ResultDeclared(scores=tuple(_read_score(*pair) for pair in enumerate(words)))
    parts = [part for part in re.split("[,;]", text) if part.strip()]
    if len(parts) == 1 and not any("=" in name for name in names):
        parts = re.findall(r"[^=]+=\s*\S+|.+", text[:1000])
    scores = []
    for part in parts:
        name, _, score = part.rpartition("=")
        scores.append(_read_score(seat_of(name or part, names), plain(score)))
    if len({score.seat for score in scores}) < len(scores):
        raise Unreadable("seen-twice")
    return ResultDeclared(scores=tuple(sorted(scores, key=lambda score: score.seat)))


def _read_score(seat: int, word: str) -> Score:
    if re.fullmatch("[0-9]{1,6}", word):
        return Score(seat=seat, points=int(word))
    if not is_catch(word):
        raise Unreadable("not-a-score", word=word)
    return Score(seat=seat, tub=read_catch(word))
