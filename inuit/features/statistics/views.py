"""The rolls and catches of many games, as data."""

from collections.abc import Sequence

from pydantic import Field

from inuit.analysis.statistics.fairness import Oddity
from inuit.analysis.statistics.tallies import Tally
from inuit.features.statistics import words
from inuit.features.statistics.counting import Statistics
from inuit.rules.actions import SYMBOLS
from inuit.views.typed import ReasonView, TypedView, placed_view


class TallyView(TypedView):
    """The rolls and catches of a player, of a table, or of all."""

    name: str
    rolls: int
    symbols: dict[str, int]
    unusual: bool
    label: str = Field(description="It tells apart those who share a name.")
    expected: dict[str, float] = Field(description="With guessed dice, by everyone's shares.")
    dips: int
    fish: int
    expected_fish: float
    findings: list[str]


class GuessedDiceView(TypedView):
    """How often each face was seen on the dice that are only our guess."""

    white: dict[str, int]
    blue: dict[str, int]
    sides: dict[str, list[str]] | None = Field(description="Six for each die that would fit.")


class LeftOutRollsView(TypedView):
    """How many turns and catches were unseen, and of how many rolls only the symbol counts."""

    turns: int
    catches: int
    dots: int


class RefusedRecordView(ReasonView):
    """Why a record was left out."""

    source: str | None = Field(description="The record's file, or its name in the store.")


class StatisticsView(TypedView):
    """What some games show. `unusual` is true if anything in them is."""

    players: list[TallyView]
    tables: list[TallyView]
    everyone: TallyView
    games: int
    unusual: bool
    rolls_needed: int | None = Field(description="To notice twice as many fish at one table.")
    guessed: GuessedDiceView | None = Field(description="Null if all the dice are known.")
    left_out: LeftOutRollsView
    summary: str
    rows: list[list[list[str]]] = Field(description="Tables and players as rows of text.")
    verdict: list[str]
    remarks: list[str]
    warnings: list[ReasonView]
    refused: list[RefusedRecordView] = Field(description="Why some records were left out.")


def statistics_view(found: Statistics) -> StatisticsView:
    """All that was counted, with the verdict."""
    verdict, everyone = found.verdict, found.everyone
    tables = zip(words.named_tables(found), verdict.tables, strict=True)
    return StatisticsView(
        players=[
            _tally_view(found, who.name, who.label, tally, oddities)
            for (who, tally), oddities in zip(found.players, verdict.players, strict=True)
        ],
        tables=[
            _tally_view(found, name, name, tally, oddities) for (name, tally), oddities in tables
        ],
        everyone=_tally_view(found, "", "", everyone, verdict.everyone),
        games=found.games,
        unusual=verdict.is_unusual,
        rolls_needed=verdict.rolls_needed,
        guessed=_guessed_view(found) if words.is_guessed(everyone) else None,
        left_out=LeftOutRollsView(
            **{key: everyone.left_out[key] for key in LeftOutRollsView.model_fields}
        ),
        summary=words.summary(found),
        rows=list(words.tally_tables(found)),
        verdict=words.verdict(found),
        remarks=[*words.table_key(found), *words.remarks(found)],
        warnings=[placed_view(reason) for reason in found.notices],
        refused=[
            RefusedRecordView(**vars(placed_view(reason)), source=reason.place.source)
            for reason in found.refused
        ],
    )


def _guessed_view(found: Statistics) -> GuessedDiceView:
    rolls = found.everyone.guessed
    white, blue = (dict(sorted(counts.items())) for counts in (rolls.whites, rolls.seen("blue")))
    return GuessedDiceView(white=white, blue=blue, sides=words.fitting_sides(found))


def _tally_view(
    found: Statistics, name: str, label: str, tally: Tally, oddities: Sequence[Oddity]
) -> TallyView:
    seen, expected = tally.seen("symbol"), tally.expected("symbol", found.everyone)
    return TallyView(
        name=name,
        rolls=seen.total(),
        symbols={symbol: seen[symbol] for symbol in SYMBOLS},
        unusual=bool(oddities),
        label=label,
        expected={symbol: round(expected.get(symbol, 0), 2) for symbol in SYMBOLS},
        dips=tally.catches.total(),
        fish=tally.fish,
        expected_fish=round(tally.expected_fish, 2),
        findings=[words.finding(oddity, found.symbols) for oddity in oddities],
    )
