"""Reads a whole sheet, as a new game or as more of one that exists."""

import itertools
from collections.abc import Iterator, Sequence

from inuit.base.models import Event, PersonalEvent
from inuit.base.refusal import Illegal, Refusal, Unreadable
from inuit.game import corrections, decider
from inuit.game.game import Game
from inuit.game.rules_finder import BUILT_IN_ONLY, RulesFinder
from inuit.game.sheets.checking import CheckedSheet, SlipOf, check_lines, repairs_for
from inuit.game.sheets.header import Header, SheetPlace
from inuit.game.sheets.lines import facts_in
from inuit.game.sheets.names import PLACE
from inuit.game.sheets.statements import Statement, statements_in
from inuit.game.sheets.taking import SheetReader
from inuit.game.sheets.writer import entry_lines, write_entry
from inuit.log.chain import MOST_EVENTS, texts_of

FROM_THE_SHEET = "from the sheet"
"""The reason of a correction that makes a game say what its sheet's file does."""


def check_sheet(
    text: str,
    game: Game | None = None,
    *,
    source: str | None = None,
    finder: RulesFinder = BUILT_IN_ONLY,
    slip_of: SlipOf | None = None,
) -> CheckedSheet:
    """Follow a sheet as far as it goes. One for a `game` retells all of it, or has only more.

    With `slip_of` it is a table's, and so is read as a copy of the printed form.
    """
    lines = _statements(text, source, game.names if game else (), is_a_copy=bool(slip_of))
    if game and not any(line.key == "players" for line in lines):
        return check_lines(SheetReader(Header(), game), lines, source, slip_of)
    header = Header.retelling(game, finder) if game else Header(finder)
    return check_lines(SheetReader(header), lines, source, slip_of)


def read_sheet(
    text: str,
    *,
    source: str | None = None,
    finder: RulesFinder = BUILT_IN_ONLY,
    like: Game | None = None,
) -> Game:
    """The game on a sheet; or a refusal of each unreadable line, and of the first illegal one.

    An edited export of the game `like` has its engine, and its rules unless it names others.
    """
    header = (
        Header(finder.for_game(like.rules), engine=like.position.engine) if like else Header(finder)
    )
    return check_lines(SheetReader(header), _statements(text, source), source, None).whole()


def continue_sheet(
    game: Game, text: str, *, source: str | None = None, finder: RulesFinder = BUILT_IN_ONLY
) -> list[Event]:
    """The events that a sheet adds to a game. It has only new lines, or repeats all old ones."""
    return events_from(check_sheet(text, game, source=source, finder=finder), game)


def events_from(checked: CheckedSheet, game: Game) -> list[Event]:
    """The events that a sheet adds to the game that it was checked for.

    A game that has not begun takes the sheet's seat order, title, date and scribe.
    """
    whole, source = checked.whole(), checked.source
    if not checked.header.names:
        return list(checked.decided)
    if (sorted(game.names), game.rules) != (sorted(whole.names), whole.rules):
        raise Refusal("another-game").at(source=source)
    if game.position.placed or game.history.dealing:
        new = checked.entries[_lines_in_common(game, whole, source) :]
        return events_from(check_lines(SheetReader(Header(), game), new, source, None), game)
    old = game.history.setup
    if (setup := checked.header.setup(old.id, old.dice)) == old:
        return decider.allow(game, *checked.decided)
    set_up = decider.correct(game, corrections.setting_up(game, setup), FROM_THE_SHEET)
    return decider.allow(game, *set_up, *checked.decided)


def add_line(game: Game, line: Statement, meant: decider.MeantFor | None = None) -> list[Event]:
    """The events of one more line. The repairs of its refusal may be to an earlier turn."""
    try:
        return decider.record_line(game, line, meant)
    except Illegal as refusal:
        refusal.repairs = repairs_for(game, line)
        raise


def place_on(text: str, source: str | None = None) -> SheetPlace:
    """The tournament, round and table that a sheet names."""
    reader = SheetReader(Header())
    try:
        for line in _statements(text, source):
            if line.key in PLACE:
                reader.take(line)
    except Refusal as refusal:
        raise refusal.at(source=source) from None
    return reader.header.place


def is_a_sheet(text: str) -> bool:
    """Whether a text tells a whole game, which begins with its players."""
    return any(line.key == "players" for line in _statements(text, None))


def _statements(
    text: str, source: str | None, names: Sequence[str] = (), *, is_a_copy: bool = False
) -> list[Statement]:
    # A turn has at least two events, so a sheet that is far too long is known without playing it.
    try:
        lines = list(
            itertools.islice(
                statements_in(text.split("\n"), names, is_a_copy=is_a_copy), MOST_EVENTS // 2 + 1
            )
        )
    except Refusal as refusal:
        raise refusal.at(source=source) from None
    if len(lines) > MOST_EVENTS // 2:
        raise Unreadable("too-many-events", most=MOST_EVENTS).at(source=source)
    return lines


def _lines_in_common(game: Game, whole: Game, source: str | None) -> int:
    """How many entries of the sheet the game has already. All that it has must be among them."""
    if game.names != whole.names:
        raise Refusal("another-game").at(source=source)
    known = game.stages if game.position.started else []
    if game.position.in_turn and not (whole.position.in_turn and len(whole.stages) == len(known)):
        known = known[:-1]
    for index, stage in enumerate(known):
        theirs = whole.stages[index].entry.events if index < len(whole.stages) else []
        if facts_in(theirs)[index == 0 :] != facts_in(stage.entry.events)[index == 0 :]:
            recorded = entry_lines(game)[index]
            raise Refusal("sheet-differs", recorded=recorded).at(source=source)
    for text in _new_remarks(game, whole, len(known)):
        raise Refusal("remark-on-old-line", text=text).at(source=source)
    return len(known)


def _new_remarks(game: Game, whole: Game, count: int) -> Iterator[str]:
    """What a sheet's first entries say that the record never held, and so would be lost."""
    held = {text for event in game.events for text in texts_of(event).values()}
    if None in held:  # Any of them may be what was erased.
        return
    if whole.history.setup.date not in (None, *(setup.date for setup in game.history.setups)):
        yield str(whole.history.setup.date)
    for ours, theirs in zip(game.stages[:count], whole.stages, strict=False):
        texts = (
            event.personal.values()
            for event in theirs.entry.events
            if isinstance(event, PersonalEvent)
        )
        for text in set(filter(None, itertools.chain(*texts))) - held:
            # An export writes an entry's several remarks as one.
            if text not in write_entry(ours.entry, game.names, game.rules):
                yield text
