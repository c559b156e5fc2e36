"""Lines that were taken as they stand, though their writer may have meant something else."""

import re
from collections.abc import Iterator, Sequence

from inuit.base.files import Decoded
from inuit.base.refusal import Notice, notice
from inuit.game.dice.faces import odd_roll
from inuit.game.entry import Stage
from inuit.game.events import GameStarted
from inuit.game.game import Game
from inuit.game.sheets.names import parted
from inuit.game.sheets.vocabulary import vocabulary
from inuit.game.sheets.words import Words
from inuit.rules.actions import ACTIONS
from inuit.rules.events import GameStopped


def doubts_about(game: Game, added: int) -> Iterator[Notice]:
    """A notice for each doubtful line among the last `added` events, saying how it was read."""
    known = len(game.events) - added
    new = [stage for stage in game.stages if stage.entry.seqs[0] > known]
    for stage in new:
        yield from (reason.at(turn=stage.turn or None) for reason in _about_texts(stage, game))
        if stage.entry.roll and (odd := odd_roll(game.rules, stage.entry.roll)):
            yield odd.at(turn=stage.turn)
    if game.rules.dice.blue and "0" not in game.rules.dice.blue:
        yield from _about_dots(new)


def _about_texts(stage: Stage, game: Game) -> Iterator[Notice]:
    """A name, a title or a reason that seems to have swallowed something else."""
    first, texts = stage.entry.events[0], {}
    if isinstance(first, GameStarted):
        texts = {key: first.personal.get(key) for key in ("title", "scribe")}
        for name in game.names:
            if parted([name]) != [name] and " " in name:
                yield notice("one-player", name=name, count=len(game.names))
    elif isinstance(first, GameStopped):
        texts = {"stop": first.personal.get("reason")}
    for key, text in texts.items():
        if any(word.lower() in vocabulary().keys for word in re.findall(r"\b(\w+):", text or "")):
            yield notice("key-in-text", key=key, text=text)
    for reason in filter(None, stage.entry.rulings):
        words = Words(reason, game.rules.board.numbers)
        words.accept(*ACTIONS)
        if words.peek().kind == "hole" and not stage.breaches:
            yield notice("ruling-has-action", text=reason)


def _about_dots(stages: Sequence[Stage]) -> Iterator[Notice]:
    """One notice for all rolls with no dots on the blue die, which has no such face."""
    rolls = [
        (stage.turn, stage.entry.roll)
        for stage in stages
        if stage.entry.roll and not stage.entry.dealt
    ]
    totals = [(turn, roll) for turn, roll in rolls if roll.blue == 0 and not roll.sign]
    for turn, roll in totals[:1]:
        doubt = notice(
            "dots-as-total", roll=f"{roll.symbol} {roll.white or 0}", dots=roll.white or 0
        )
        yield (doubt.hint("more-like-it", count=len(totals) - 1) if totals[1:] else doubt).at(
            turn=turn
        )


def doubts_about_encoding(sheet: Decoded) -> Iterator[Notice]:
    """The accented words of a sheet that is not Unicode, since its code page is a guess."""
    if sheet.code_page:
        words = [word for word in re.split(r"[ \t\n,;:=\"]", sheet.text) if not word.isascii()]
        doubt = notice("encoding-unsure", name=sheet.code_page, keys=list(dict.fromkeys(words)))
        yield from [doubt.hint("save-as-unicode")] if words else []
