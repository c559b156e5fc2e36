"""Appends what is new in the public interface to its lists. No line that is there ever changes."""

import dataclasses
import inspect
from functools import cached_property
from typing import get_args, get_type_hints

from pydantic import BaseModel

import inuit
from inuit.views.outgoing.erasure import ErasureView
from tests.promises import interface

MEMBERS = interface.KEPT.with_name("library.txt")


def members():
    """Each member of the library's classes, and of every class that one of its calls returns."""
    # The keys of `erase --json` stand here too, as interface.py knows only release 1's commands.
    waiting, seen = [*(getattr(inuit, name) for name in inuit.__all__), ErasureView], set()
    while waiting:
        thing = waiting.pop(0)
        waiting += get_args(thing)
        if thing in seen or not getattr(thing, "__module__", "").startswith(
            ("inuit.api", "inuit.views")
        ):
            continue
        seen.add(thing)
        if inspect.isfunction(thing):
            waiting.append(get_type_hints(thing).get("return"))
            continue
        for name, member in _public(thing):
            yield f"{thing.__name__}.{name}"
            if inspect.isroutine(member):
                for place, it in enumerate(inspect.signature(member).parameters.values()):
                    how = "by keyword" if it.kind == it.KEYWORD_ONLY else place
                    yield from [
                        f"{thing.__name__}.{name}: {it.replace(annotation=it.empty)} {how}"
                    ] * (it.name != "self")
                member = get_type_hints(member).get("return")
            waiting.append(member)


def _public(kind):
    """Each name with its function, or else with the type of its value."""
    if issubclass(kind, BaseModel):
        return [(name, it.annotation) for name, it in kind.model_fields.items()] + [
            ("as_json", None)
        ]
    if dataclasses.is_dataclass(kind):
        return list(get_type_hints(kind).items())
    found = []
    for name in (it for it in vars(kind) if not it.startswith("_")):
        member = getattr(kind, name)
        if isinstance(member, property | cached_property):
            member = get_type_hints(getattr(member, "fget", None) or member.func)["return"]
        found.append((name, member))
    return found


def new_lines(kept, now):
    """The lines that say what `kept` lacks. Of a list of keys or codes, only the new ones."""
    known = interface.facts(kept)
    for line in now:
        subject, _, items = line.partition(":")
        if interface.facts([line]) == {line}:
            yield from [line] * (line not in known)
        elif (
            new := [it for it in items.split() if f"{subject}: {it}" not in known]
            or subject not in known
        ):
            yield " ".join([f"{subject}:", *(new if items.split() else ())])


if __name__ == "__main__":
    for path, now in [(interface.KEPT, interface.current()), (MEMBERS, list(members()))]:
        kept = path.read_text().splitlines() if path.exists() else []
        if gone := interface.facts(kept) - interface.facts(now):
            raise SystemExit(f"These were released, and must stay: {sorted(gone)}")
        with path.open("a") as file:
            file.writelines(f"{line}\n" for line in new_lines(kept, now))
