"""What stands in for orjson in the portable file gives orjson's bytes, values and refusals."""

import ast

import orjson
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as some

from inuit.portable import standard_json
from tests.stories import ROOT

TEXTS = some.text(some.characters(exclude_categories=())) | some.sampled_from(
    [":1e5", ",NaN", "\x7f"]
)
VALUES = some.recursive(
    some.none() | some.booleans() | some.integers() | some.floats() | some.dates() | TEXTS,
    lambda inner: some.lists(inner) | some.dictionaries(TEXTS, inner),
    max_leaves=8,
)
PIECES = [
    '"',
    "\\",
    "ud800",
    "udc00",
    "u0041",
    "a",
    "é",
    "\n",
    "\x00",
    "\ufeff",
    " ",
    "[",
    "]",
    "{",
    "}",
]
PIECES += [":", ",", "0", "1", "-", ".", "e", "9" * 19, "e999", "NaN", "Infinity", "true", '"a":']


def outcome(module, function, *arguments, **options):
    error = module.JSONDecodeError if function == "loads" else module.JSONEncodeError
    try:
        return repr(getattr(module, function)(*arguments, **options))
    except error:
        return "refused"


@settings(max_examples=400)
@given(VALUES, some.sampled_from([0, orjson.OPT_SORT_KEYS, orjson.OPT_INDENT_2]))
@example([1e16, 1e15, 1.5e-5, -1e-5, 1e-7, 1e100, 2**64 - 1, -(2**63)], 0)
@example(2**64, 0)
def test_it_writes_the_same(value, option):
    assert outcome(standard_json, "dumps", value, option=option) == outcome(
        orjson, "dumps", value, option=option
    )


@settings(max_examples=600)
@given(some.lists(some.sampled_from(PIECES), max_size=8).map("".join) | some.binary(max_size=4))
@example('"\\ud800"')
@example('{"a":"\\ud800","a":"\\ud83d\\ude00"}')
@example("[18446744073709551615,18446744073709551616,-9223372036854775809,-0]")
@example("[" * 2000 + "]" * 2000)
def test_it_reads_the_same(text):
    assert outcome(standard_json, "loads", text) == outcome(orjson, "loads", text)


@pytest.mark.parametrize("depth", [200, 300])
def test_it_gives_up_on_deep_nesting(depth):
    value = []
    for _ in range(depth):
        value = [value]
    assert outcome(standard_json, "dumps", value) == outcome(orjson, "dumps", value)


def test_it_has_all_of_orjson_that_inuit_uses():
    nodes = (
        it
        for path in (ROOT / "inuit").rglob("*.py")
        for it in ast.walk(ast.parse(path.read_bytes()))
    )
    used = {
        it.attr
        for it in nodes
        if isinstance(it, ast.Attribute) and getattr(it.value, "id", "") == "orjson"
    }
    assert "dumps" in used
    assert used <= set(dir(standard_json))
