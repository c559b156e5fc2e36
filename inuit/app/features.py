"""Finds the parts that each feature brings, so that the layers below need no list of features."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

FOLDER = Path(__file__).parent.with_name("features")
FEATURES = tuple(sorted(path.parent.name for path in FOLDER.glob("*/__init__.py*")))


def modules_called(name: str, features: tuple[str, ...] = FEATURES) -> Iterator[ModuleType]:
    """The module of that name, such as `routes` or `messages`, of each feature that has one."""
    for feature in features:
        if find_spec(module := f"inuit.features.{feature}.{name}"):
            yield import_module(module)
