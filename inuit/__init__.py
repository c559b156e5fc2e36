"""Record, replay, audit and fork games of Kayanak.

The names in `__all__` are the public API, described in docs/python.md. All else is internal.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inuit.api import Refusal, audit, explain, fork, record, replay, sheet

__version__ = "1.0.0"
__all__ = ["Refusal", "audit", "explain", "fork", "record", "replay", "sheet"]


def __getattr__(name: str) -> object:
    # The API is loaded on first use, so that `inuit --help` does not wait for it.
    if name not in __all__:
        raise AttributeError(f"module 'inuit' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module("inuit.api"), name)
