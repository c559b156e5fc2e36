"""Lists the public interface, a fact a line. `make generated` adds new lines to interface.txt."""

import dataclasses
import inspect
import json
import shlex
import tempfile
from contextlib import chdir
from functools import cached_property
from typing import get_args, get_type_hints

import click
from click.testing import CliRunner
from pydantic import BaseModel

import inuit
from inuit.cli.main import main
from inuit.features.privacy.views import ErasureView
from inuit.features.seasons.views import SeasonView
from inuit.features.statistics.views import StatisticsView
from inuit.features.what_if.review import ReviewView
from inuit.service.application import create_app
from inuit.views.messages import wordings
from tests.stories import REPLAYS, ROOT
from tools import generated

KEPT = ROOT / "tests" / "promises" / "interface.txt"
JSON_COMMANDS = """record g --from {replays}/gap.txt
replay g
audit g
log g
rules
note g text
correct g 'title: x' --reason x
undo g
fork g f --redo 1
compare g f
play f --bot greedy --seed 1
review {replays}/luck-or-choice.jsonl
find {replays}/luck-or-choice.jsonl --big
simulate --games 2 --seed 1
import {replays}/game.jsonl
games
tournament new cup --roster {replays}/roster.csv --seed 1
tournament settings cup
tournament list
tournament enter cup Late
tournament amend cup Late --name Later --reason x
tournament check-in cup 1 2 3
tournament withdraw cup 4
tournament sit-out cup 4
tournament return cup 4
tournament entrants cup
tournament pin cup 1 --table 9
tournament seat cup
tournament unseat cup
tournament seat cup
tournament swap cup 1 2
tournament clock cup 25
tournament start cup --table 1
tournament result cup --table 1 4 3 2 1
tournament correct cup --table 1 1 2 3 4 --reason x
tournament tables cup
tournament standings cup --explain 1
tournament remove cup 5
tournament end cup
tournament withdraw cup 4
tournament seat cup
tournament return cup 4
tournament move cup 4 --table 1
tournament new apart --roster {replays}/roster.csv
tournament remove apart 1
tournament enter apart Ada --class other
season cup apart --explain 1
tournament match apart 2 cup 2
stats {replays}"""


def python():
    for name in inuit.__all__:
        thing = getattr(inuit, name)
        yield f"python {name}"
        for place, it in enumerate(inspect.signature(thing).parameters.values()):
            yield f"python {name}: {it.replace(annotation=it.empty)} {'by keyword' if it.kind == it.KEYWORD_ONLY else place}"


def command_line():
    for context in generated.commands():
        yield f"command {context.command_path}"
        arguments = [it for it in context.command.params if isinstance(it, click.Argument)]
        for it in context.command.params:
            spellings = (
                [f"argument {arguments.index(it) + 1}"]
                if it in arguments
                else it.opts + it.secondary_opts
            )
            for spelling in (
                spellings if it.name not in ("db", "lang") or not context.parent else ()
            ):
                yield f"command {context.command_path}: {spelling} {'flag' if getattr(it, 'is_flag', False) else it.nargs}"
                yield from (
                    f"command {context.command_path}: {spelling} = {choice}"
                    for choice in getattr(it.type, "choices", ())
                )


def keys(value, path=""):
    if isinstance(value, list):
        return {key for item in value for key in keys(item, f"{path}[]")}
    if not isinstance(value, dict) or path in (".data", ".personal", ".catches", ".ends"):
        return set()
    return {
        found
        for key, item in value.items()
        for found in (f"{path}.{key}", *keys(item, f"{path}.{key}"))
    }


def json_keys():
    for line in JSON_COMMANDS.splitlines():
        words = [it.format(replays=REPLAYS) for it in shlex.split(line)]
        result = CliRunner().invoke(
            main, ["--db", "store.db", *words, "--json"], catch_exceptions=False
        )
        name = " ".join(words[: 1 + (words[0] == "tournament")])
        yield f"json {name}: " + " ".join(
            sorted({key for it in result.stdout.splitlines() for key in keys(json.loads(it))})
        )


def http():
    description = create_app("store.db").openapi()
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            yield f"route {method.upper()} {path}: " + " ".join(
                it["name"] for it in operation.get("parameters", ())
            )
    for name, schema in description["components"]["schemas"].items():
        yield f"schema {name}: " + " ".join(schema.get("properties", ()))


def current():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        return [
            *python(),
            *command_line(),
            *json_keys(),
            *http(),
            "code of a refusal: " + " ".join(sorted(wordings())),
        ]


def facts(lines):
    """A line of keys or codes is a fact for each, so that more may be added."""
    found = set()
    for line in lines:
        subject, _, items = line.partition(":")
        is_list = line.startswith(("json", "route", "schema", "code"))
        found |= {subject, *(f"{subject}: {item}" for item in items.split())} if is_list else {line}
    return found


MEMBERS = KEPT.with_name("library.txt")


_IMPORTED_LATE = {
    it.__name__: it for it in (inuit.Tournament, ReviewView, SeasonView, StatisticsView)
}


def members():
    """Each member of the library's classes, and of every class that one of its calls returns."""
    # The keys of `erase --json` stand here too, as `JSON_COMMANDS` has only release 1's commands.
    waiting, seen = [*(getattr(inuit, name) for name in inuit.__all__), ErasureView], set()
    while waiting:
        thing = waiting.pop(0)
        waiting += get_args(thing)
        if thing in seen or not getattr(thing, "__module__", "").startswith(
            ("inuit.api", "inuit.features", "inuit.views")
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
                member = get_type_hints(member, localns=_IMPORTED_LATE).get("return")
            waiting.append(member)


def _public(kind):
    """Each name with its function, or else with the type of its value."""
    if issubclass(kind, BaseModel):
        return [(name, it.annotation) for name, it in kind.model_fields.items()] + [
            ("as_json", None)
        ]
    if dataclasses.is_dataclass(kind):
        return list(get_type_hints(kind).items()) + [("as_json", None)] * hasattr(kind, "as_json")
    found = []
    for name in (it for it in dir(kind) if not it.startswith("_")):
        member = getattr(kind, name)
        if isinstance(member, property | cached_property):
            member = get_type_hints(
                getattr(member, "fget", None) or member.func, localns=_IMPORTED_LATE
            )["return"]
        found.append((name, member))
    return found


def new_lines(kept, now):
    """The lines that say what `kept` lacks. Of a list of keys or codes, only the new ones."""
    known = facts(kept)
    for line in now:
        subject, _, items = line.partition(":")
        if facts([line]) == {line}:
            yield from [line] * (line not in known)
        elif (
            new := [it for it in items.split() if f"{subject}: {it}" not in known]
            or subject not in known
        ):
            yield " ".join([f"{subject}:", *(new if items.split() else ())])


if __name__ == "__main__":
    for path, now in [(KEPT, current()), (MEMBERS, list(members()))]:
        kept = path.read_text().splitlines() if path.exists() else []
        if gone := facts(kept) - facts(now):
            raise SystemExit(f"These were released, and must stay: {sorted(gone)}")
        with path.open("a") as file:
            file.writelines(f"{line}\n" for line in new_lines(kept, now))
