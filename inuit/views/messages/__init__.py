"""The wording of every refusal, finding and hint, by its code.

What several features say is here, and the rest in each feature's own `messages.py`. Beside its
`MESSAGES`, one may have `ADVICE`: the command or flag that leads out of a refusal. The pages, which
have buttons, leave that out.
"""

from functools import cache
from types import ModuleType

from inuit.app.features import modules_called
from inuit.views.messages import play, records, service


def modules() -> list[ModuleType]:
    """Every module that has messages."""
    return [play, records, service, *modules_called("messages")]


@cache
def wordings(table: str = "MESSAGES") -> dict[str, str]:
    """All `MESSAGES`, or all `ADVICE`. They are loaded only when something has to be said."""
    return {code: text for module in modules() for code, text in getattr(module, table, {}).items()}
