"""As much of orjson as inuit uses, from the standard library. orjson has no wheel for Pyodide.

The portable file holds this module under orjson's name. Hashes and findings depend on it, so it
writes the same bytes, and refuses the same texts.
"""

import json
import math
import re
from datetime import date, time
from functools import cache
from itertools import accumulate
from typing import Any

OPT_INDENT_2, OPT_SORT_KEYS = 1, 32
JSONDecodeError, JSONEncodeError = json.JSONDecodeError, TypeError

_INTEGERS = range(-(2**63), 2**64)
_DEEPEST_WRITTEN, _DEEPEST_READ = 255, 1024
_STRING = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"')
_STRING_OR_NUMBER = re.compile(_STRING.pattern + r"|NaN|-?Infinity|-?\d[\d.e+-]*")
_MAY_HAVE_ODD_NUMBER = re.compile(r"(?:^|[\s:,\[])-?(?:\d+[.e]|\d{19}|NaN|Infinity)")


def dumps(value: object, option: int = 0) -> bytes:
    """Compact JSON in UTF-8."""
    try:
        text = _encoder(option).encode(value)
        if _is_deeper(text, _DEEPEST_WRITTEN):
            raise JSONEncodeError("It is nested too deep")
        if _MAY_HAVE_ODD_NUMBER.search(text):
            text = _STRING_OR_NUMBER.sub(lambda it: _as_written(it[0]), text)
        return text.encode()
    except (ValueError, RecursionError) as error:
        raise JSONEncodeError(str(error)) from None


def loads(content: bytes | str) -> Any:
    """The value of JSON that is strictly valid, and in UTF-8."""
    try:
        text = content.decode() if isinstance(content, bytes) else content.encode().decode()
        if _is_deeper(text, _DEEPEST_READ):
            raise JSONDecodeError("It is nested too deep", "", 0)
        value = _DECODER.decode(text)
        if "\\ud" in text.lower():
            for string in _STRING.findall(text):
                json.loads(string).encode()  # This fails on half a surrogate pair.
    except (ValueError, RecursionError) as error:
        raise JSONDecodeError(str(error), "", 0) from None
    return value


@cache
def _encoder(option: int) -> json.JSONEncoder:
    is_indented = option & OPT_INDENT_2
    return json.JSONEncoder(
        ensure_ascii=False,
        sort_keys=bool(option & OPT_SORT_KEYS),
        indent=2 if is_indented else None,
        separators=(",", ": " if is_indented else ":"),
        default=_as_text,
    )


def _as_text(value: object) -> str:
    """Write a date or a time as orjson does. A ruleset's TOML may hold them."""
    if isinstance(value, date | time):
        return value.isoformat()
    raise JSONEncodeError(f"{type(value).__name__} is no JSON")


def _as_written(token: str) -> str:
    if token.startswith('"'):
        return token
    if token.lstrip("-").isdigit():
        if int(token) not in _INTEGERS:
            raise JSONEncodeError("An integer has more than 64 bits")
        return token
    if not math.isfinite(float(token)):
        return "null"
    digits, _, exponent = token.partition("e")
    if exponent == "-05":
        return re.sub(r"\d", r"0.0000\g<0>", digits.replace(".", ""), count=1)
    return f"{digits}e{int(exponent):+}" if exponent else token


def _is_deeper(text: str, most: int) -> bool:
    if text.count("[") + text.count("{") <= most:
        return False
    brackets = re.findall(r"[][{}]", _STRING.sub("", text))
    return any(depth > most for depth in accumulate(1 if it in "[{" else -1 for it in brackets))


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number} is no number")
    return value


def _integer(number: str) -> int | float:
    return int(number) if len(number) < 22 and int(number) in _INTEGERS else _finite(number)


_DECODER = json.JSONDecoder(parse_float=_finite, parse_int=_integer, parse_constant=_finite)
