"""Holds what the table declared against what the record gives."""

from collections.abc import Sequence

from inuit.game.events import ResultDeclared, Score
from inuit.game.findings import Finding, fault, warning
from inuit.game.game import Game
from inuit.game.sheets.notation import write_catch
from inuit.rules.events import Fish
from inuit.rules.position import Position


def check_result(game: Game) -> list[Finding]:
    """Compare what the table declared with the last position."""
    position = game.position
    findings: list[Finding] = []
    for stage in game.stages:
        declared = stage.entry.events[0]
        if isinstance(declared, ResultDeclared) and not stage.breaches:
            found = [_check_score(score, position, game.names) for score in declared.scores]
            found.append(None if position.end else warning("early-result"))
            findings += [finding.at(seq=stage.entry.seqs[0]) for finding in found if finding]
    return findings


def _check_score(score: Score, position: Position, names: Sequence[str]) -> Finding | None:
    tub = position.tubs[score.seat]
    declared: Sequence[int] = score.tub.tub if score.tub else [score.points or 0]
    counted: Sequence[int] = tub if score.tub else [position.worth(tub)]
    if declared == counted:
        return None
    values = {
        "player": names[score.seat],
        "declared": write_catch(score.tub) if score.tub else score.points,
        "counted": write_catch(Fish(**tub._asdict())) if score.tub else counted[0],
    }
    at_least = all(told >= seen for told, seen in zip(declared, counted, strict=True))
    if at_least and score.seat in position.unsure:
        return warning("result-unconfirmed", **values).at(player=names[score.seat])
    return fault("wrong-result", **values).at(player=names[score.seat])
