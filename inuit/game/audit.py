"""The audit of a game: its chain, shapes, rules, dice and declared result."""

from collections.abc import Iterator, Sequence

from inuit.game import dealer
from inuit.game.entry import Entry
from inuit.game.events import GameStarted, ResultDeclared, Score
from inuit.game.faults import describe
from inuit.game.findings import Finding, Report, check_erasures, check_head, fault, warning
from inuit.game.game import Game
from inuit.game.history import Mend
from inuit.game.projector import Stage
from inuit.game.sheets.words import write_catch
from inuit.game.sheets.writer import header_lines, write_entry
from inuit.log.chain import Sealed, head_of
from inuit.log.reading import Reading
from inuit.refusal import Refusal
from inuit.rules import events as play
from inuit.rules.position import Position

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
    return report_on(reading, source, findings, head), game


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
    return [*findings, *_check_corrections(game), *check_dice(game)]


def check_result(game: Game) -> list[Finding]:
    """Compare what the table declared with the last position."""
    position = game.position
    findings: list[Finding] = []
    for stage in game.stages:
        declared = stage.entry.events[0]
        if isinstance(declared, ResultDeclared) and not stage.breaches:
            found = [_check_score(score, position, game.names) for score in declared.scores]
            findings += filter(None, [*found, None if position.end else warning("early-result")])
            for finding in findings:
                finding.what.at(line=stage.entry.seqs[0])
    return findings


def mend_lines(mend: Mend, game: Game) -> tuple[str, str]:
    """An edit as sheet lines: what it took out, and what it put in."""
    old, new = _lines_of(mend.old, game), _lines_of(mend.new, game)
    return _only_in(old, new), _only_in(new, old)


def _lines_of(entry: Entry | None, game: Game) -> list[str]:
    if entry is None:
        return []
    first = entry.events[0]
    header = header_lines(first) if isinstance(first, GameStarted) else []
    return [*header, write_entry(entry, game.names, game.rules)]


def _only_in(lines: list[str], others: list[str]) -> str:
    return "; ".join(" ".join(line.split("\n")[:2]) for line in lines if line not in others)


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


def _check_score(score: Score, position: Position, names: Sequence[str]) -> Finding | None:
    tub = position.tubs[score.seat]
    declared: Sequence[int] = score.tub.tub if score.tub else [score.points or 0]
    counted: Sequence[int] = tub if score.tub else [position.worth(tub)]
    if declared == counted:
        return None
    values = {
        "player": names[score.seat],
        "declared": write_catch(score.tub) if score.tub else score.points,
        "counted": write_catch(play.Fish(**tub._asdict())) if score.tub else counted[0],
    }
    at_least = all(told >= seen for told, seen in zip(declared, counted, strict=True))
    if at_least and score.seat in position.unsure:
        finding = warning("result-unconfirmed", **values)
    else:
        finding = fault(Refusal("wrong-result", **values))
    finding.what.at(player=names[score.seat])
    return finding


def _check_corrections(game: Game) -> Iterator[Finding]:
    for seq, reason, by, mends in game.history.corrections:
        for mend in mends:
            was, now = mend_lines(mend, game)
            finding = warning("correction", reason=reason, by=by, was=was, now=now)
            finding.what.at(line=seq, turn=mend.turn or None)
            yield finding


def check_dice(game: Game) -> Iterator[Finding]:
    """Work out again whatever the program rolled, as far as its secrets have been revealed."""
    history = game.history
    for dealing in filter(None, (*history.earlier_dealings, history.dealing)):
        yield from map(fault, dealer.verify(dealing))
        if dealing.dice.seeded or not dealing.revealed:
            finding = warning("seeded-dice" if dealing.dice.seeded else "unverified-dice")
            finding.what.at(line=dealing.since)
            yield finding
