"""The audit of a game: its chain, shapes, rules, dice and declared result."""

from collections.abc import Iterator, Sequence

from inuit.game.dice import dealer
from inuit.game.faults import describe
from inuit.game.findings import Finding, Report, check_erasures, check_head, fault, warning
from inuit.game.game import Game
from inuit.game.projector import Stage
from inuit.game.result import check_result
from inuit.game.sheets.differences import edit_lines
from inuit.log.chain import Sealed, head_of
from inuit.log.reading import Reading
from inuit.refusal import Refusal
from inuit.rules import events as play

_GAPS = {
    play.TurnSkipped: "skipped-turn",
    play.TurnMissed: "unseen-turn",
    play.TableSighted: "sighting",
    play.PlayerLeft: "left",
}


def audit_game(
    reading: Reading, source: str, head: str | None = None
) -> tuple[Report, Game | None]:
    """Every finding that can be made, and the game as far as it could be rebuilt."""
    findings: list[Finding] = []
    game = None
    if events := unbroken_run(reading.events):
        try:
            game = Game.fold(events, lambda refusal: findings.append(fault(refusal)))
        except Refusal as refusal:
            findings.append(fault(refusal))
        else:
            findings += check_game(game)
    report = report_on(reading, source, findings, head)
    report.unfinished = game is not None and not game.position.end and not reading.flaws
    return report, game


def unbroken_run(events: Sequence[Sealed]) -> Sequence[Sealed]:
    """The events before the first gap. Judging those after it would only list its echoes."""
    for index, event in enumerate(events):
        if event["seq"] != index + 1:
            return events[:index]
    return events


def report_on(reading: Reading, source: str, findings: list[Finding], head: str | None) -> Report:
    """Join findings, whose places give a `seq`, with those on the chain, in the order of lines."""
    findings = [*findings, *check_erasures(reading.events)]
    if head and reading.events:
        findings += check_head(reading.events, head)
    if findings:
        lines = {
            event["seq"]: line for event, line in zip(reading.events, reading.lines, strict=True)
        }
        for _, what in findings:
            what.place = what.place._replace(line=lines.get(what.place.line or 0))
    findings = [*map(fault, reading.flaws), *findings]
    findings.sort(key=lambda finding: finding.what.place.line or 0)
    return Report(source, len(reading.events), head_of(reading.events) or None, findings)


def check_game(game: Game) -> list[Finding]:
    """The findings on a game whose events could all be read."""
    findings: list[Finding] = []
    for stage in game.stages:
        if stage.breaches or _is_unusual(stage):
            findings += _check_stage(stage, game)
    return [*findings, *_check_corrections(game), *_check_dice(game)]


def _is_unusual(stage: Stage) -> bool:
    roll = stage.entry.roll
    if roll is None or roll.white is None or roll.blue is None:
        return True
    return bool(stage.after.unsure) or stage.entry.ruled


def _check_stage(stage: Stage, game: Game) -> Iterator[Finding]:
    entry, faults = stage.entry, stage.faults
    yield from (fault(describe(breach, stage, game.names)) for breach in faults)
    if entry.kind == "result" and not faults:
        yield from check_result(game)
    found = []
    if entry.ruled:
        waived = [describe(it, stage, game.names) for it in stage.breaches if it not in faults]
        found.append(warning("ruling", reason=entry.rulings[-1], waived=waived))
    if code := _GAPS.get(type(entry.events[0])):
        found.append(warning(code))
    if entry.roll and entry.roll.dots is None:
        found.append(warning("unseen-dots"))
    dips = (action for action in entry.actions if isinstance(action, play.HoleFished))
    found += [warning("unseen-catch", hole=dip.hole) for dip in dips if dip.catch is None]
    seat = stage.seat
    player = game.names[seat] if seat is not None and seat < len(game.names) else None
    for finding in found:
        finding.what.at(line=entry.seqs[0], turn=stage.turn or None, player=player)
        yield finding


def _check_corrections(game: Game) -> Iterator[Finding]:
    for seq, reason, by, edits in game.history.corrections:
        for edit in edits:
            was, now = edit_lines(edit, game)
            finding = warning("correction", reason=reason, by=by, was=was, now=now)
            finding.what.at(line=seq, turn=edit.turn or None)
            if any(fork.seq > seq for fork in game.history.forks):
                finding.what.hint("in-the-parent")
            yield finding


def _check_dice(game: Game) -> Iterator[Finding]:
    """Work out again whatever the program rolled, as far as its secrets have been revealed."""
    for dealing in game.history.dealings:
        yield from map(fault, dealer.verify(dealing))
        if dealing.dice.seeded or not dealing.revealed:
            finding = warning("seeded-dice" if dealing.dice.seeded else "unverified-dice")
            finding.what.at(line=dealing.since)
            yield finding
