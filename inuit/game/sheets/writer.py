"""Writes a game as a sheet that records to the same positions, and a correction as sheet lines."""

import textwrap
from collections.abc import Sequence
from typing import Any

import msgspec

from inuit.base.text import LONGEST_NOTE
from inuit.game.edits import AppliedEdit
from inuit.game.entry import Entry
from inuit.game.events import GameStarted, ResultDeclared
from inuit.game.game import Game, names_in
from inuit.game.result import write_catch
from inuit.game.sheets.turns import UNFINISHED
from inuit.game.sheets.vocabulary import STATES
from inuit.rules import events as play
from inuit.rules.actions import PAID, VERBS
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.reader import built_in_name
from inuit.rules.rulesets.writer import changed_keys, write_rules

ERASED = "(erased)"


_MOST_KEYS = 12
"""Another board changes hundreds of keys. The board's keys come last, and only they are cut."""


def write_sheet(game: Game) -> str:
    """The whole sheet, as mended, with turn numbers and names."""
    return "".join(
        f"{line}\n" for line in header_lines(game.history.setup) + entry_lines(game) if line
    )


def header_lines(setup: GameStarted) -> list[str]:
    """The lines before `start:`."""
    rules = setup.ruleset
    name = built_in_name(rules)
    written = f" {name}" if name else "\n" + textwrap.indent(write_rules(rules), "  ").rstrip()
    return [*setup_lines(setup), f"rules:{written}"]


def setup_lines(setup: GameStarted) -> list[str]:
    """The lines before `rules:`."""
    texts = setup.personal
    optional = {"title": texts.get("title"), "date": setup.date, "scribe": texts.get("scribe")}
    return [
        *(f"{key}: {text}" for key, text in optional.items() if text),
        f"players: {', '.join(names_in(setup))}",
    ]


def entry_lines(game: Game, *, numbered: bool = True) -> list[str]:
    """A line for each stage."""
    lines = []
    for stage in game.stages:
        before, seat = stage.before, stage.seat
        here = (
            None
            if seat is None or seat >= before.placed
            else before.board.names[before.figures[seat]]
        )
        line = write_entry(stage.entry, game.names, game.rules, here)
        lines.append(f"{stage.turn}. {line}" if numbered and stage.entry.kind == "turn" else line)
    return lines


def write_entry(entry: Entry, names: Sequence[str], rules: Ruleset, here: str | None = None) -> str:
    """One entry as a line, without its number. `here` is where the player stands before it."""
    first = entry.events[0]
    names = [*names, *["?"] * 4]
    if isinstance(first, play.GameStopped):
        return f"stop: {first.personal.get('reason') or ''}".strip()
    if isinstance(first, play.TurnOpening):
        line = f"{names[first.seat]}: {write_turn(entry, rules, here)}"
    elif isinstance(first, play.TableSighted):
        line = f"seen: {write_sighting(first, names)}"
    elif isinstance(first, play.PlayerLeft):
        line = f"leave: {names[first.seat]}"
    elif isinstance(first, ResultDeclared):
        line = f"result: {write_result(first, names)}"
    elif holes := [event.hole for event in entry.events if isinstance(event, play.FigurePlaced)]:
        line = f"start: {' '.join(holes)}"
    else:
        return ""
    if entry.rulings:
        reasons = " / ".join(reason or ERASED for reason in entry.rulings)
        line += f" ! {reasons.replace('#', '№')[:LONGEST_NOTE]}"
    return f"{line} # {' / '.join(entry.notes)[:LONGEST_NOTE]}" if entry.notes else line


def write_turn(entry: Entry, rules: Ruleset, here: str | None = None) -> str:
    """A turn's roll and actions."""
    if entry.roll:
        words = [
            write_roll(entry.roll, rules),
            write_actions(entry.actions, entry.roll.symbol, here),
        ]
    else:
        words = ["skip" if isinstance(entry.events[0], play.TurnSkipped) else "unseen"]
    return " ".join(filter(None, [*words, "" if entry.finished else UNFINISHED]))


def write_roll(roll: play.DiceRolled, rules: Ruleset) -> str:
    """A roll, such as `hack 3+drop`."""
    implied = None if roll.white is None and rules.dice.blue else 0
    dice = [roll.white] if roll.blue == implied else [roll.white, roll.blue]
    parts = ["_" if dots is None else str(dots) for dots in dice]
    return f"{roll.symbol} {'+'.join([*parts, roll.sign] if roll.sign else parts)}"


def write_actions(actions: Sequence[play.Action], symbol: str, here: str | None = None) -> str:
    """Actions, with a verb wherever the reader needs one."""
    words, current, last = [], symbol, None
    for action in actions:
        verb, word = VERBS[type(action)], action.hole
        if isinstance(action, play.FigureWalked):
            word, here = "-".join(steps_of(action, here)), action.hole
        elif isinstance(action, play.HoleFished):
            word += f"={write_catch(action.catch)}"
        words.append(word if verb == current and not verb == last == "move" else f"{verb} {word}")
        current, last = verb if verb in PAID else current, verb
    return " ".join(words)


def steps_of(walk: play.FigureWalked, here: str | None) -> list[str]:
    """A walk's holes. A first one that is `here` is written twice, as the reader drops one."""
    again = walk.via[:1] if walk.via[:1] == (here,) else ()
    return [*again, *walk.via, walk.hole]


def write_sighting(seen: play.TableSighted, names: Sequence[str]) -> str:
    """The parts of a sighting."""
    players = (
        " ".join(
            filter(
                None,
                [names[player.seat], player.hole, write_catch(player.tub) if player.tub else None],
            )
        )
        for player in seen.players
    )
    ice = (f"{state} {' '.join(holes)}" for state in STATES if (holes := getattr(seen, state)))
    return "; ".join([*players, *ice])


def write_result(result: ResultDeclared, names: Sequence[str]) -> str:
    """Each declared score, by name."""
    scores = []
    for score in result.scores:
        tub = write_catch(score.tub)
        declared = score.points if score.tub is None else "0s" if tub == "0" else tub
        scores.append(f"{names[score.seat]}={declared}")
    return ", ".join(scores)


def edit_lines(edit: AppliedEdit, game: Game) -> tuple[str, str]:
    """An edit as sheet lines: what it took out, and what it put in."""
    old, new = _lines_of(edit.old, game), _lines_of(edit.new, game)
    was, now = (entry and entry.events[0] for entry in (edit.old, edit.new))
    if isinstance(was, GameStarted) and isinstance(now, GameStarted):
        changes = changed_keys(was.ruleset, now.ruleset)
        for side, lines in enumerate((old, new)) if changes else ():
            lines.append(_rules_line({key: pair[side] for key, pair in changes.items()}))
    return _only_in(old, new), _only_in(new, old)


def _lines_of(entry: Entry | None, game: Game) -> list[str]:
    if entry is None:
        return []
    first = entry.events[0]
    header = setup_lines(first) if isinstance(first, GameStarted) else []
    return [*header, write_entry(entry, game.names, game.rules)]


def _rules_line(values: dict[str, Any]) -> str:
    said = [
        f"{key} = {'-' if value is None else msgspec.json.encode(value).decode()}"
        for key, value in values.items()
    ]
    if len(said) > _MOST_KEYS and (on_board := sum(key.startswith("board.") for key in values)):
        shown = max(_MOST_KEYS, len(said) - on_board + 1)
        said[shown:] = [f"... (+{len(said) - shown})"] if said[shown:] else []
    return f"rules: {', '.join(said)}"


def _only_in(lines: list[str], others: list[str]) -> str:
    return "; ".join(line for line in lines if line not in others)
