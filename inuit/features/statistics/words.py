"""Statistics in words, and as charts that the terminal and the page draw.

A sentence speaks of dice and of turns, and never of what a child did.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from inuit.analysis.statistics.fairness import OddCount, Oddity
from inuit.analysis.statistics.tallies import Face, Part, Tally, likeliest_sides
from inuit.base.language import _, counted, later, listed
from inuit.base.text import printable
from inuit.features.statistics.counting import Statistics
from inuit.rules.actions import SYMBOLS
from inuit.rules.ruleset import Symbols
from inuit.views import words

ROLLS_TO_TELL_SIDES = 120
_SYMBOLS = {
    "move": later("Walk"),
    "hack": later("Hack"),
    "fish": later("Fish"),
    "choose": later("Choose"),
}
_SIGNS = {"drop": later("Drop"), "crystal": later("Crystal")}
_PARTS: dict[Part, str] = {
    "symbol": later("The white die's symbol"),
    "white": later("The white die's dots"),
    "blue": later("The blue die"),
}
_ODD_COUNTS = {
    "faces": later("{count} of {rolls} rolls showed {face}; about {expected} are expected."),
    "others": later(
        "{count} of {rolls} rolls showed {face}; going by the others, about {expected}."
    ),
    "any-die": later(
        "{count} of {rolls} rolls showed {face}; a die with all four symbols gives about "
        "{expected} at most."
    ),
}
_DIES = {"white": later("White die"), "blue": later("Blue die")}
_MOST_FINDINGS, _MOST_ROWS = 10, 200
_RARE = 0.05
"""A catch that was not seen, and is expected less often than this in all, gets no bar."""


class Bar(NamedTuple):
    """How often something was seen, beside how often it was to be expected."""

    label: str
    seen: int
    expected: float


class Chart(NamedTuple):
    """Some bars on one scale. `beside` says what the expected numbers rest on."""

    title: str
    beside: str
    bars: Sequence[Bar]

    @property
    def scale(self) -> float:
        """The length of its longest bar."""
        return max(1, *(max(bar.seen, bar.expected) for bar in self.bars))


def summary(found: Statistics) -> str:
    """How much was counted."""
    return _(
        "Games: {games}. Rolls: {rolls}. Dips: {dips}.",
        games=found.games,
        rolls=found.everyone.seen("symbol").total(),
        dips=found.everyone.catches.total(),
    )


def named_tables(found: Statistics) -> list[tuple[str, Tally]]:
    """Each table's title and tally. A title names its day only if there are several sources."""
    has_one_source = len({name.source for name, _tally in found.tables}) == 1
    titles = []
    for (source, number), tally in found.tables:
        parts = [printable(source)] * (not number or not has_one_source)
        parts += [_("Table {table}", table=number)] if number else []
        titles.append((", ".join(parts), tally))
    return titles


def named_players(found: Statistics) -> list[tuple[str, Tally]]:
    """Each player under her label."""
    return [(printable(name.label), tally) for name, tally in found.players]


def charts(everyone: Tally) -> Iterator[Chart]:
    """The dice and the catches of all players together."""
    beside = _("Our guess") if is_guessed(everyone) else _("Expected")
    for part, title in _PARTS.items():
        if bars := face_bars(everyone, part):
            yield Chart(_(title), beside, bars)
    odds = everyone.expected_catches
    catches = sorted({*everyone.catches, *(fish for fish in odds if odds[fish] >= _RARE)})
    if catches:
        bars = [
            Bar(counted("{n} fish", "{n} fish", count), everyone.catches[count], odds.get(count, 0))
            for count in catches
        ]
        yield Chart(_("The catch of one dip"), _("Expected"), bars)


def face_bars(tally: Tally, part: Part, everyone: Tally | None = None) -> list[Bar]:
    """A bar for each face. With `everyone`, their rolls set the odds of guessed dice."""
    seen, expected = tally.seen(part), tally.expected(part, everyone)
    faces = SYMBOLS if part == "symbol" else sorted({*seen, *expected})
    return (
        [Bar(_label(part, face), seen[face], expected.get(face, 0)) for face in faces]
        if seen
        else []
    )


def fish_bar(tally: Tally) -> Bar:
    """All the fish that some dips brought."""
    return Bar(_("Caught"), tally.fish, tally.expected_fish)


def is_guessed(everyone: Tally) -> bool:
    """Whether any of the dice are only our guess."""
    return not all(dice.known for dice in everyone.by_dice)


def tally_tables(found: Statistics) -> Iterator[list[list[str]]]:
    """Headings and a row for each table, if there are several; and the same for the players."""
    tables = named_tables(found)
    for heading, named in (
        (_("Table"), tables * (len(tables) > 1)),
        (_("Player"), named_players(found)),
    ):
        rows = [[heading, _("Rolls"), *(_(_SYMBOLS[symbol]) for symbol in SYMBOLS), _("Caught")]]
        for name, tally in named[:_MOST_ROWS]:
            if bars := face_bars(tally, "symbol", found.everyone):
                cells = (f"{bar.seen} ({round(bar.expected)})" for bar in (*bars, fish_bar(tally)))
                rows.append([name, str(sum(bar.seen for bar in bars)), *cells])
        if len(rows) > 1:
            yield rows


def table_key(found: Statistics) -> Iterator[str]:
    """How to read the `tally_tables`."""
    if found.everyone.by_dice:
        yield _("In brackets: as expected. The last column counts the fish that were caught.")
    if max(len(found.tables), len(found.players)) > _MOST_ROWS:
        yield _("Only the first {n} rows are shown. The verdict covers all.", n=_MOST_ROWS)


def verdict(found: Statistics, *, with_names: bool = True) -> list[str]:
    """Whether the dice are unusual, and what follows from that."""
    if not found.everyone.by_dice:
        return [_("These games have no rolls that were seen.")]
    if not found.verdict.is_unusual:
        return [_no_alarm(found), *_how_much_shows(found)]
    findings = list(_findings(found, with_names=with_names))
    if len(findings) > _MOST_FINDINGS:
        more = _("Further findings: {n}.", n=len(findings) - _MOST_FINDINGS)
        findings[_MOST_FINDINGS:] = [more]
    return [
        _("Some of these rolls are unusual."),
        *findings,
        _(
            "This is about dice and records, and says nothing about any child. A die may be worn "
            "or from another box, a scribe may have slipped, and even fair dice are called unusual "
            "in up to 1 tournament in 20. "
            "Try the dice, and look at how the rolls were written down."
        ),
    ]


def finding(oddity: Oddity, symbols: Symbols) -> str:
    """What is unusual, without saying where."""
    if not isinstance(oddity, OddCount):
        symbol, _space, dots = oddity.white.partition(" ")
        roll = [words.picture(symbols.picture(symbol)), _shown(Face("white", dots), symbols)]
        roll += [_shown(Face("blue", oddity.blue), symbols)] if oddity.blue != "0" else []
        return _("{n} rolls in a row showed {roll}.", n=oddity.length, roll=listed(roll))
    return _(
        _ODD_COUNTS[oddity.by],
        count=oddity.seen,
        rolls=oddity.rolls,
        face=_shown(oddity.face, symbols),
        expected=round(oddity.expected),
    )


def remarks(found: Statistics) -> Iterator[str]:
    """What the expected numbers rest on, what was not counted, and what guessed dice showed."""
    everyone = found.everyone
    if is_guessed(everyone):
        yield _(
            "The faces of these dice are only our guess, so nobody is held against that guess. "
            "Players and tables are compared with each other instead, which cannot show a die that "
            "is odd for all alike."
        )
    if everyone.catches:
        yield _(
            "The expected catches suppose that each fish may lie under any hole. A real sea may "
            "differ, so catches raise no alarm."
        )
    if any((left_out := everyone.left_out).values()):
        yield _(
            "Left out: unseen turns {n}, unseen catches {catches}. Rolls of which only the symbol "
            "counts, as dots were unseen, added up or not on the dice: {rolls}.",
            n=left_out["turns"],
            catches=left_out["catches"],
            rolls=left_out["dots"],
        )
    yield from _faces_seen(found)


def fitting_sides(found: Statistics) -> dict[str, list[str]] | None:
    """Six sides for each guessed die, once there are enough rolls and nothing is unusual."""
    rolls = found.everyone.guessed
    if found.verdict.is_unusual or rolls.whites.total() < ROLLS_TO_TELL_SIDES:
        return None
    white = likeliest_sides(rolls.whites)
    if len({face.split()[0] for face in white}) < len(SYMBOLS):
        return None
    return {"white": white, "blue": likeliest_sides(rolls.seen("blue"))}


def _faces_seen(found: Statistics) -> Iterator[str]:
    rolls = found.everyone.guessed
    if rolls.whites:
        yield _("Seen on the white die: {faces}.", faces=_with_counts(rolls.whites))
    if blues := rolls.seen("blue"):
        yield _("Seen on the blue die: {faces}.", faces=_with_counts(blues))
    if sides := fitting_sides(found):
        each = (f"{_(_DIES[die])}: {', '.join(own)}" for die, own in sides.items() if own)
        yield _(
            "These sides would fit. {sides}. Check them against your dice, and enter those "
            'under "Your own box".',
            sides=". ".join(each),
        )


def _findings(found: Statistics, *, with_names: bool) -> Iterator[str]:
    everyone, at_tables, of_players, _needed = found.verdict
    places = [(_("In all these games"), everyone)]
    for (title, _tally), oddities in zip(named_tables(found), at_tables, strict=True):
        # With a single table, its findings are also everyone's, so do not repeat them.
        places.append((title, [oddity for oddity in oddities if oddity not in everyone]))
    # An oddity that several players share comes from the dice or a scribe, so name nobody.
    alike: dict[object, list[tuple[str, Oddity]]] = {}
    for (name, _tally), oddities in zip(named_players(found), of_players, strict=True):
        for oddity in oddities:
            kind = (
                (oddity.face, oddity.seen > oddity.expected)
                if isinstance(oddity, OddCount)
                else (oddity.white, oddity.blue)
            )
            alike.setdefault(kind, []).append((name, oddity))
    for (name, oddity), *others in alike.values():
        if others:
            places.append((_("In the turns of several players, such as"), [oddity]))
        elif with_names:
            places.append((_("In the turns of {name}", name=name), [oddity]))
        else:
            places.append((_("In one player's turns"), [oddity]))
    return (f"{place}: {finding(oddity, found.symbols)}" for place, own in places for oddity in own)


def _no_alarm(found: Statistics) -> str:
    """That nothing is unusual, as far as there are enough rolls for that to mean anything."""
    needed = found.verdict.rolls_needed or ROLLS_TO_TELL_SIDES
    if _most_at_a_table(found) >= needed:
        return _("Nothing is unusual. These rolls differ no more than chance makes rolls differ.")
    if found.everyone.seen("symbol").total() >= needed:
        return _("At each table, the rolls are too few to tell. All together show nothing unusual.")
    return _("These rolls are too few to tell whether the dice are fair.")


def _how_much_shows(found: Statistics) -> Iterator[str]:
    if needed := found.verdict.rolls_needed:
        yield _(
            "To notice a die that shows the fish twice as often as it should takes {needed} rolls "
            "or more at its table. The most at one table here is {most}.",
            needed=needed,
            most=_most_at_a_table(found),
        )
    elif is_guessed(found.everyone):
        yield _(
            "A die that is odd for everyone at the table would hardly show here. That takes other "
            "tables to compare with, or the faces of your own box."
        )


def _most_at_a_table(found: Statistics) -> int:
    return max(tally.seen("symbol").total() for _name, tally in found.tables)


def _with_counts(seen: Counter[str]) -> str:
    return ", ".join(f'"{face}" {count}\u00d7' for face, count in sorted(seen.items()))


def _label(part: Part, shown: str) -> str:
    if part == "symbol":
        return _(_SYMBOLS[shown])
    return " + ".join(
        words.dots(int(mark)) if mark.isdigit() else _(_SIGNS[mark]) for mark in shown.split("+")
    )


def _shown(face: Face, symbols: Symbols) -> str:
    if face.part == "symbol":
        return words.picture(symbols.picture(face.shown))
    parts = (
        words.dots(int(mark)) if mark.isdigit() else words.picture(mark)
        for mark in face.shown.split("+")
    )
    if face.part == "white":
        return _("{face} on the white die", face=listed(parts))
    return _("{face} on the blue die", face=listed(parts))
