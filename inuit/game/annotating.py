"""Decides a teacher's annotations and set-up positions. No change gives no event."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from inuit.base.models import Event
from inuit.base.refusal import Refusal, WrongCall
from inuit.base.text import LONGEST_NAME, tidy
from inuit.game import projector
from inuit.game.annotations import Anchor, Question
from inuit.game.decider import allow, note_text
from inuit.game.dice.chance import roll_of
from inuit.game.entry import Stage
from inuit.game.events import (
    MOST_ANSWERS,
    MOST_MARKS,
    BoardMarked,
    NoteChanged,
    QuestionSet,
    TitleGiven,
    note,
)
from inuit.game.game import Game
from inuit.rules.events import Fish, PlayerSeen, TableSighted, Tub, TurnEnded, TurnSkipped
from inuit.rules.position import Position
from inuit.rules.turns import require_at_table, require_between_turns

LONGEST_QUESTION = 500


def write_note(game: Game, stage: Stage, text: str, number: int | None = None) -> list[Event]:
    """Add a note to an entry, or reword the one with that number. No text removes it."""
    about = stage.entry.ref
    if number is None:
        return allow(game, note(note_text(text), about))
    text = tidy(text)
    if stage.entry.numbered_notes.get(number) == text:
        return []
    texts: dict[str, str | None] = {"note": text} if text else {}
    return allow(game, NoteChanged(about=about, number=number, personal=texts))


def mark_board(
    game: Game, anchor: Anchor, arrows: Iterable[tuple[str, str]], rings: Iterable[str]
) -> list[Event]:
    """Put these arrows and rings in the place of any at that moment."""
    arrows = tuple(dict.fromkeys(arrow for arrow in arrows if arrow[0] != arrow[1]))
    rings = _on_the_board(game, rings)
    _on_the_board(game, (hole for arrow in arrows for hole in arrow))
    if max(len(arrows), len(rings)) > MOST_MARKS:
        raise WrongCall("too-many-marks", most=MOST_MARKS)
    blank = BoardMarked(about=anchor.about, at_roll=anchor.at_roll)
    marked = blank.model_copy(update={"arrows": arrows, "rings": rings})
    return (
        [] if marked == game.history.annotations.marks.get(anchor, blank) else allow(game, marked)
    )


def ask(game: Game, anchor: Anchor, question: Question | None) -> list[Event]:
    """Put a question in the place of any at that moment, or with None remove it."""
    question = question and _checked(game, question)
    if question == game.history.annotations.questions.get(anchor):
        return []
    return allow(game, question_set(anchor, question))


def question_set(anchor: Anchor, question: Question | None) -> QuestionSet:
    """The event that asks a question, or none."""
    text, holes, needs_all, answers = question or Question("")
    texts = {"question": text} | {
        f"answer.{number}": answer for number, answer in enumerate(answers)
    }
    return QuestionSet(
        about=anchor.about,
        at_roll=anchor.at_roll,
        holes=holes,
        needs_all=needs_all,
        personal={key: text for key, text in texts.items() if text},
    )


def give_title(game: Game, title: str) -> list[Event]:
    """Say what a lesson calls this game or fork."""
    if not (title := tidy(title, LONGEST_NAME)):
        raise WrongCall("empty-title")
    if title == game.history.annotations.title:
        return []
    return allow(game, TitleGiven(personal={"title": title}))


def _checked(game: Game, question: Question) -> Question:
    text, holes = tidy(question.text, LONGEST_QUESTION), _on_the_board(game, question.holes)
    typed = (tidy(answer, LONGEST_NAME) for answer in question.answers)
    answers = tuple(dict.fromkeys(filter(None, typed)))
    if not text:
        raise WrongCall("empty-question")
    if holes and answers:
        raise WrongCall("two-kinds-of-answer")
    if len(answers) > MOST_ANSWERS:
        raise WrongCall("too-many-answers", most=MOST_ANSWERS)
    return Question(text, holes, question.needs_all and len(holes) > 1, answers)


def _on_the_board(game: Game, holes: Iterable[str]) -> tuple[str, ...]:
    """These holes once each, in the board's order. One that it lacks is refused."""
    board = game.rules.board
    return tuple(board.named(board.find_all(holes)))


class Arrangement(NamedTuple):
    """A whole position. A figure is None if it stays, and a floe goes by any of its holes."""

    figures: Sequence[str | None]
    tubs: Sequence[Tub]
    open: Sequence[str] = ()
    frozen: Sequence[str] = ()
    melting: Sequence[str] = ()
    seat: int | None = None
    """Who is to play, if not the next."""
    faces: tuple[str, str] | None = None
    """What that player has rolled, as faces of the white die and the blue one."""


def set_up(game: Game, wanted: Arrangement) -> list[Event]:
    """A sighting of what differs, a skipped turn for each who is passed over, and the roll."""
    position, seats = game.position, len(game.names)
    require_between_turns(position)
    for found in (len(wanted.figures), len(wanted.tubs)):
        if found != seats:
            raise WrongCall("start-count", found=found, expected=seats)
    seen = _sighting(position, wanted)
    events: list[Event] = [] if seen == TableSighted() else allow(game, seen)
    if projector.evolve(game, events).position.end:
        raise Refusal("position-is-over")
    seat = position.seat
    if wanted.seat is not None:
        require_at_table(position, wanted.seat)
        while seat != wanted.seat:
            events += [TurnSkipped(seat=seat), TurnEnded()]
            seat = position.seat_after(seat)
    if wanted.faces:
        white, blue = wanted.faces
        if white not in game.rules.dice.white or blue not in (game.rules.dice.blue or ("0",)):
            raise WrongCall("no-such-face")
        events.append(roll_of(seat, white, blue))
    if not events:
        raise Refusal("position-unchanged")
    return allow(game, *events)


def last_set_up(game: Game) -> int | None:
    """The last of the entries that a fork was given before the program began to roll in it."""
    history = game.history
    if not (history.forks and history.dealing):
        return None
    between = range(history.forks[-1].seq, history.dealing.since)
    return max(
        (at for at, entry in enumerate(history.entries) if entry.seqs[0] in between), default=None
    )


def _sighting(position: Position, wanted: Arrangement) -> TableSighted:
    board = position.board
    opened, frozen = board.find_all(wanted.open), board.find_all(wanted.frozen)
    melting = board.whole_floes(board.find_all(wanted.melting))
    players = []
    for seat, (hole, tub) in enumerate(zip(wanted.figures, wanted.tubs, strict=True)):
        moves = hole is not None and board.find(hole) != position.figures[seat]
        fish = None if tub == position.tubs[seat] else Fish(big=tub.big, small=tub.small)
        if moves or fish:
            players.append(PlayerSeen(seat=seat, hole=hole if moves else None, tub=fish))
    changes = {
        "open": opened & ~position.open,
        "frozen": frozen & ~position.frozen,
        "closed": ~(opened | frozen) & ~position.closed & board.everywhere,
        "melting": melting & ~position.melting & board.one_per_floe,
        "solid": position.melting & ~melting & board.one_per_floe,
    }
    ice = {state: tuple(board.named(holes)) for state, holes in changes.items()}
    return TableSighted(players=tuple(players), **ice)
