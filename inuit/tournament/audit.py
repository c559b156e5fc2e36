"""The audit of a tournament: its chain, its events, and each result against its game."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeAlias

from inuit.game.audit import audit_game
from inuit.game.findings import (
    Finding,
    Report,
    check_head,
    fault,
    faults_among,
    report_on,
    unbroken_run,
    warning,
)
from inuit.game.game import Game
from inuit.game.projector import project as project_game
from inuit.log.chain import length_at
from inuit.log.reading import Reading
from inuit.refusal import Refusal
from inuit.tournament import projector
from inuit.tournament.events import CODEC, EntrantListed, GameTied, SlipEntered
from inuit.tournament.state import Table
from inuit.tournament.table_games import final_points
from inuit.tournament.tournament import Tournament

Games: TypeAlias = Callable[[str], Reading | None]
"""Finds a game's record by its id."""


def audit_tournament(
    reading: Reading, source: str, head: str | None, games: Games | None
) -> tuple[Report, Tournament | None]:
    """Every finding. Without `games`, results from records are taken on trust, with a warning."""
    findings: list[Finding] = []
    tournament = None
    try:
        if events := unbroken_run(reading.events):
            tournament = projector.project(events)
            findings += _corrections(tournament)
            findings += _results(tournament, games)
    except Refusal as refusal:
        findings.append(Finding.of(refusal.notice))
    return report_on(reading, source, findings, head), tournament


def _corrections(tournament: Tournament) -> Iterator[Finding]:
    listed: set[int] = set()
    for sealed in tournament.events[1:]:
        event = CODEC.read(sealed)
        if not isinstance(event, SlipEntered | GameTied | EntrantListed):
            continue
        why = {key: event.personal.get(key) for key in ("reason", "by")}
        if isinstance(event, EntrantListed):
            if event.entrant in listed:
                yield warning("entrant-corrected", number=event.entrant, **why).at(
                    seq=sealed["seq"]
                )
            listed.add(event.entrant)
        elif event.corrects:
            where = {"round": event.round, "table": event.table, "points": event.points}
            yield warning("result-corrected", **where, **why).at(seq=sealed["seq"])


def _results(tournament: Tournament, games: Games | None) -> Iterator[Finding]:
    tables = [(it.number, table) for it in tournament.rounds for table in it.tables]
    for number, table in tables:
        for finding in _check_table(table, games):
            yield replace(
                finding, values={**finding.values, "round": number, "table": table.number}
            )
    if games is None and any(table.record for _, table in tables):
        yield warning("games-not-checked")


def _check_table(table: Table, games: Games | None) -> Iterator[Finding]:
    slip, tied = table.slip, table.record
    if slip and tied and table.disputed:
        yield warning("slip-disagrees", slip=slip.points, points=tied.points)
    if tied is None or games is None:
        return
    reading = games(tied.game)
    if reading is None:
        yield fault("game-missing")
        return
    length = length_at(reading.events, tied.head)
    if length is None:
        yield fault("game-rewritten")
    elif (
        reading.flaws
        or audit_game(Reading(reading.events[:length], reading.lines[:length]), "")[0].faults
    ):
        yield fault("game-faulty")
    elif not _gives(project_game(reading.events[:length]), tied):
        yield fault("game-differs", points=tied.points)
    elif faults_among(check_head(reading.events, tied.head)):
        yield warning("game-moved-on")
    if slip and slip.head and length_at(reading.events, slip.head) is None:
        yield warning("slip-head-differs")


def _gives(game: Game, tied: GameTied) -> bool:
    try:
        points = final_points(game)
    except Refusal:
        return False
    fits = game.id == tied.game and len(points) == len(tied.seats)
    return fits and tuple(points[seat] for seat in tied.seats) == tied.points
