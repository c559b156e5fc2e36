"""Games for tests, told in the users' own notation."""

import io
import json
import random
import shlex
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from inuit.analysis.simulation import bot_game
from inuit.base.refusal import Refusal, Several
from inuit.features.study import annotating, branching
from inuit.features.study.annotating import LessonPlace
from inuit.features.study.lesson import Lesson
from inuit.game import decider, projector
from inuit.game.annotating import Arrangement
from inuit.game.annotations import Question
from inuit.game.audit import audit_game
from inuit.game.dice.chance import new_secret
from inuit.game.dice.playing import DealtGame
from inuit.game.game import Game
from inuit.game.sheets.actions import Typed
from inuit.game.sheets.reader import continue_sheet, read_sheet
from inuit.game.sheets.writer import write_sheet
from inuit.log.chain import as_bytes, hash_of, hashed_form
from inuit.log.reading import read_record
from inuit.rules.events import Tub
from inuit.rules.rulesets.reader import built_in, parse_rules
from inuit.tournament import projector as cup_projector
from inuit.tournament.commands import Author
from inuit.tournament.commands.days import NewTournament
from inuit.tournament.decider import decide
from inuit.tournament.entries import Child
from inuit.tournament.events.results import SlipEntered
from inuit.tournament.state import USUAL_SETTINGS
from inuit.views.positions import snapshot_view

ROOT = Path(__file__).parent.parent
REPLAYS = ROOT / "replays"
INPUTS = ROOT / "tests" / "inputs"
INUIT = [sys.executable, "-m", "inuit"]

RING = """
extends = "kayanak-1998"
[board]
distance = 1.3
holes = [
  { name = "N", floe = "north", x = 0, y = -1.5 },
  { name = "ne", floe = "north", x = 1.06, y = -1.06 },
  { name = "e", floe = "east", x = 1.5, y = 0 },
  { name = "se", floe = "east", x = 1.06, y = 1.06 },
  { name = "s", floe = "south", x = 0, y = 1.5 },
  { name = "sw", floe = "south", x = -1.06, y = 1.06 },
  { name = "w", floe = "west", x = -1.5, y = 0 },
  { name = "nw", floe = "west", x = -1.06, y = -1.06 },
  { name = "mid", floe = 5, x = 0, y = 0 },
]
link = [["mid", "n"], ["mid", "s"]]
[weather]
drops = 1
crystals = 2
"""
HEX = '''
extends = "kayanak-1998"
[board]
neighbours = "hex"
map = """
. A A B B
 A A B B C
D D E C C
 D E E . C
"""
unlink = [["b2", "c2"]]
[weather]
thaw = true
'''
CROSS = 'extends = "kayanak-1998"\n[board]\nneighbours = "cross"\n[weather]\nrequired = false'
RULESETS = {
    "standard": built_in("kayanak-1998"),
    "beginner": built_in("beginner"),
    "ring": parse_rules(RING, "ring"),
    "hex": parse_rules(HEX, "hex"),
    "cross": parse_rules(CROSS, "cross"),
}


def inline(toml):
    return "rules:\n" + "\n".join(f"  {line}" for line in toml.splitlines())


def sheet(*lines, players="Ada, Ben"):
    return read_sheet("\n".join([f"players: {players}", *lines]))


def then(record, *events):
    """A game after events that its decider allows, or a tournament after any that it may hold."""
    if isinstance(record, Game):
        return projector.evolve(record, decider.allow(record, *events))
    trial = record.copy()
    for event in events:
        event.check(trial)
        event.apply(trial)
    return cup_projector.evolve(record, events)


def carried_out(decision):
    """A function of a decider, as one that gives the record after its events."""
    return lambda record, *given, **options: projector.evolve(
        record, decision(record, *given, **options)
    )


correct, undo, add_note, fork, commit_dice, go_on = map(
    carried_out,
    [
        decider.correct,
        decider.undo,
        decider.add_note,
        decider.fork,
        decider.commit_dice,
        continue_sheet,
    ],
)


def decided(cup, command, reason=None, by=None):
    """The events of a tournament's command."""
    return decide(cup, command, Author(by, reason))


def done(cup, command, reason=None, by=None):
    """A tournament after a command."""
    return cup_projector.evolve(cup, decided(cup, command, reason, by))


def rich_lesson():
    """A lesson with every kind of annotation, a branch of a branch, and a position."""
    lesson = Lesson.of(
        sheet(
            "title: Zoltana's day",
            "start: c3 g7",
            "hack 2+1 b2 c2 d2 # Zoltana opens three",
            "hack 1+1 f6 g6",
            "fish 3+1 b2=1b c2=0 d2=2s",
            "fish 1+1 f6=1s g6=0",
            players="Zoltana, Quirin",
        )
    )
    lesson = annotating.write_note(lesson, LessonPlace(0, 2), "A rude nickname", None)
    lesson = annotating.write_note(lesson, LessonPlace(0, 2), "Two holes", 1)
    lesson = annotating.mark_board(lesson, LessonPlace(0, 1), [("c3", "d2")], ["b2"])
    question = Question("Where can Zoltana fish?", ("b2", "c2", "d2"), needs_all=True)
    lesson = annotating.ask(lesson, LessonPlace(0, 3, at_roll=True), question)
    lesson = annotating.ask(lesson, LessonPlace(0, 4), Question("Who leads?", answers=("Zoltana",)))
    lesson = branching.play_again(lesson, LessonPlace(0, 2), "Quirin goes north")
    for action in ("hack f7", "done", "fish b2"):
        lesson = branching.play(lesson, 1, action)
    lesson = branching.play_again(lesson, LessonPlace(1, 3), "Other holes")
    lesson = branching.let_bots_play(lesson, 2, "Bots", to_the_end=False)
    wanted = Arrangement(["a1", None], [Tub(0, 14), Tub()], ["a2"], faces=("fish 3", "1"))
    return branching.arrange(lesson, LessonPlace(0, 0), wanted, "Endgame")


def position_json(game, turn=None):
    return snapshot_view(game, turn).as_json()


def refusal(*lines, **header):
    """The refusal of the last line; all before it must be fine."""
    sheet(*lines[:-1], **header)
    with pytest.raises(Several) as caught:
        sheet(*lines, **header)
    (only,) = caught.value.refusals
    return only


def refused(action, *arguments, **options):
    with pytest.raises(Refusal) as caught:
        action(*arguments, **options)
    return caught.value


def holes(position, state):
    return set(position.board.named(getattr(position, state)))


def random_game(seed, rules=None):
    """A generated game as a table would have recorded it, with no committed dice."""
    rng = random.Random(seed)
    rules = rules or rng.choice(list(RULESETS.values()))
    bots = rng.choices(["random", "random", "greedy"], k=rng.randint(2, 4))
    return read_sheet(write_sheet(bot_game(rules, bots, seed)))


def events_of(game):
    return [json.loads(line) for line in as_bytes(game.events).splitlines()]


def resealed(events):
    """A forger's record: whatever the events say, the chain is right."""
    previous = ""
    for seq, event in enumerate(events, 1):
        event["seq"] = seq
        event["hash"] = previous = hash_of(previous, hashed_form(event))
    return as_bytes(events)


def findings(content, head=None):
    content = content if isinstance(content, bytes) else as_bytes(content.events)
    report, _ = audit_game(read_record(content), "game.jsonl", head)
    return [(it.severity, it.code, it.place.turn) for it in report.findings]


def erase_from(place, digests):
    """Erase some values from a record file, or from a store of any kind."""
    if hasattr(place, "erasing"):
        with place.erasing() as erase:
            erase(digests)
    elif hasattr(place, "erasure"):
        with place.erasure.begin() as eraser:
            eraser.erase(digests)
    else:
        place.erase(digests)


def process(*arguments, **options):
    """Run the command line as a process of its own."""
    return subprocess.run(
        [*INUIT, *map(str, arguments)], capture_output=True, timeout=120, check=False, **options
    )


def copy_the_package():
    """Put a copy of inuit into the current folder, laid out as it is when installed."""
    for name in ("inuit", "events", "replays", "migrations"):
        target = Path("inuit", name.removeprefix("inuit"))
        shutil.copytree(ROOT / name, target, ignore=shutil.ignore_patterns("__pycache__"))


def in_the_copy(command):
    """Run a command with that copy, which `python -m` finds first, and return what it printed."""
    result = process(*shlex.split(command), text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def cup_of(children, seed=0, earlier=None, **settings):
    """A tournament of some children, or of that many."""
    if isinstance(children, int):
        children = [Child(f"Child {number}") for number in range(1, children + 1)]
    wanted = USUAL_SETTINGS.model_copy(update=settings)
    return NewTournament(children, RULESETS["standard"], wanted, None, seed, earlier).open()


def with_results(cup, rng):
    """The tournament with made-up slips for its latest round."""
    latest = cup.round()
    return then(
        cup,
        *(
            SlipEntered(
                round=latest.number,
                table=it.number,
                points=tuple(rng.randrange(21) for _ in it.seats),
            )
            for it in latest.tables
        ),
    )


@cache
def many_dealings(count, *, dips):
    """A fork of a fork of a fork, and so on, each with its own dice and a sea of 2,000 fish."""
    rules = 'extends = "beginner"\n[dice]\nwhite = ["fish 1"]\n[fish]\nbig = 1000\nsmall = 1000'
    game = sheet(inline(rules), "start: a1 i9", "seen: open b2")
    for number in range(count):
        secret = new_secret(number)
        game = commit_dice(fork(game, 0), [None, None], secret, seeded=False, same_dice=False)
        table = DealtGame(game, secret, [None, None])
        if dips:
            table.advance()
            table.act([Typed("fish", ["b2"])])
            table.end_turn()
        table.stop(None)
        game = table.game
    return game


class AtATerminal(io.BytesIO):
    """Standard input on which a person types these keys."""

    def isatty(self):
        return True
