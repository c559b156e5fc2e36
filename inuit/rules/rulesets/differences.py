"""What differs between two rulesets."""

from typing import Any

from inuit.rules.ruleset import Ruleset


def changed_keys(old: Ruleset, new: Ruleset) -> dict[str, tuple[Any, Any]]:
    """Each key whose value differs, such as `fish.big`, with its old value and its new.

    A hole's keys are like `board.d4.floe`. One that a board lacks has None for each.
    """
    if old == new:
        return {}
    was, now = _values(old), _values(new)
    pairs = {key: (was.get(key), now.get(key)) for key in was | now}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def changed_rules(old: Ruleset, new: Ruleset) -> list[str]:
    """The keys by which play under two rulesets differs. A name alone is no difference."""
    return [key for key in changed_keys(old, new) if key != "name"]


def _values(rules: Ruleset) -> dict[str, Any]:
    tables = rules.tables() | {"board": {"paper": rules.paper}}
    values = {f"{table}.{key}": it for table, own in tables.items() for key, it in own.items()}
    values["board.holes"] = " ".join(spot.name for spot in rules.holes)
    for spot in rules.holes:
        own = spot.model_dump(mode="json", exclude={"name"})
        values |= {f"board.{spot.name}.{key}": it for key, it in own.items()}
    return {"name": rules.name, **values}
