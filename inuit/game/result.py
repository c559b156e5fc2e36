"""Holds what the table declared against what the record gives."""

from collections.abc import Sequence
from dataclasses import replace

from inuit.game.events import ResultDeclared, Score
from inuit.game.findings import Finding, fault, warning
from inuit.game.game import Game
from inuit.rules.events import Fish
from inuit.rules.position import Position

RESULT_FAULTS = ("wrong-result", "impossible-result")


def check_result(game: Game) -> list[Finding]:
    """Compare what the table declared with the last position."""
    position = game.position
    findings: list[Finding] = []
    for stage in game.stages:
        declared = stage.entry.events[0]
        if isinstance(declared, ResultDeclared) and not stage.breaches:
            found = check_scores(declared.scores, position, game.names)
            found += [] if position.end else [warning("early-result")]
            findings += [finding.at(seq=stage.entry.seqs[0]) for finding in found]
    return findings


def check_scores(
    scores: Sequence[Score], position: Position, names: Sequence[str]
) -> list[Finding]:
    """Each declared score that a position does not bear out."""
    found = list(filter(None, (_check_score(score, position, names) for score in scores)))
    return list(map(_as_impossible, found)) if _unseen_exceed_the_sea(scores, position) else found


def scores_of(points: Sequence[int]) -> tuple[Score, ...]:
    """Points in seat order, as a table would declare them."""
    return tuple(Score(seat=seat, points=own) for seat, own in enumerate(points))


def declared_points(score: Score, position: Position) -> int:
    """What a score is worth, whether it gives points or a tub."""
    return position.worth(score.tub.tub) if score.tub else score.points or 0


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


def _unseen_exceed_the_sea(scores: Sequence[Score], position: Position) -> bool:
    """Whether the catches that nobody saw would be more fish than were left to catch."""
    big = small = points = 0
    for score in (score for score in scores if score.seat in position.unsure):
        seen = position.tubs[score.seat]
        if score.tub:
            big += max(0, score.tub.big - seen.big)
            small += max(0, score.tub.small - seen.small)
        points += max(0, declared_points(score, position) - position.worth(seen))
    sea = position.sea
    return big > max(0, sea.big) or small > max(0, sea.small) or points > position.worth(sea)


def _as_impossible(finding: Finding) -> Finding:
    if finding.code == "result-unconfirmed":
        return replace(finding, code="impossible-result", severity="fault")
    return finding


def write_catch(fish: Fish | None) -> str:
    """The usual way to write a catch; `_` for one that was not seen."""
    if fish is None:
        return "_"
    return (f"{fish.big}b" if fish.big else "") + (f"{fish.small}s" if fish.small else "") or "0"
