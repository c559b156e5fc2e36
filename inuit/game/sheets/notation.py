"""A catch as it is written. Every replay needs this, and none needs the reader's vocabulary."""

from inuit.rules.events import Fish


def write_catch(fish: Fish | None) -> str:
    """The usual way to write a catch; `_` for one that was not seen."""
    if fish is None:
        return "_"
    return (f"{fish.big}b" if fish.big else "") + (f"{fish.small}s" if fish.small else "") or "0"
