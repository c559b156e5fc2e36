"""The hash chain: how an event is sealed, compared and written. events/README.md is the spec."""

import os
import time
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import Annotated, Any, NamedTuple, NotRequired

import msgspec
from pydantic import ConfigDict, Field, with_config
from typing_extensions import TypedDict

from inuit.base.models import Digest
from inuit.base.refusal import Refusal
from inuit.base.text import LONGEST_NOTE

LONGEST_LINE = 2**20
DEEPEST_NESTING = 32
MOST_EVENTS = 200_000
LARGEST_RECORD = 128 * 2**20

_SORTING = msgspec.json.Encoder(order="sorted")
_STRICT = ConfigDict(strict=True, extra="forbid")
TIME = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]{1,9})?(Z|\+00:00)$"


@with_config(_STRICT)
class Salted(TypedDict):
    """A personal text. The salt keeps its digest from being guessed."""

    salt: Annotated[str, Field(pattern="^[0-9a-f]{16,64}$")]
    text: Annotated[str, Field(max_length=LONGEST_NOTE)]


@with_config(_STRICT)
class Sealed(TypedDict):
    """One line of a record."""

    seq: Annotated[int, Field(ge=1, lt=2**53)]
    type: str
    v: Annotated[int, Field(ge=1, lt=2**53)]
    at: Annotated[str, Field(pattern=TIME)]
    data: dict[str, Any]
    personal: NotRequired[dict[Annotated[str, Field(pattern="^[!-~]{1,64}$")], Salted | Digest]]
    hash: str


class Draft(NamedTuple):
    """What an event says, before it has a place in a chain. An erased text is None."""

    type: str
    v: int
    data: dict[str, Any]
    texts: Mapping[str, str | None]


def canonical(value: object) -> bytes:
    """RFC 8785, which for ASCII keys and small integers is compact JSON with sorted keys."""
    return _SORTING.encode(value)


def digest_of(value: Salted | str) -> str:
    """What stands for a personal value in the hash, and in the record once it is erased."""
    return value if isinstance(value, str) else sha256(canonical(value)).hexdigest()


def hashed_form(event: Mapping[str, Any]) -> bytes:
    """An event without its hash, and with digests for its personal values, in canonical form."""
    body = {**event}
    body.pop("hash", None)
    if "personal" in body:
        body["personal"] = {key: digest_of(value) for key, value in body["personal"].items()}
    return canonical(body)


def hash_of(previous: str, form: bytes) -> str:
    """The hash of an event in its hashed form, after the event whose hash is `previous`."""
    return sha256(previous.encode() + form).hexdigest()


def head_of(events: Sequence[Sealed]) -> str:
    """The last hash, which stands for all the events. It is empty if there are none."""
    return events[-1]["hash"] if events else ""


def length_at(events: Sequence[Sealed], head: str) -> int | None:
    """How many events there were at a head, given whole or by its first digits; None if never."""
    lengths = range(len(events), 0, -1)
    return next((length for length in lengths if events[length - 1]["hash"].startswith(head)), None)


def new_id() -> str:
    """An id or a salt. These are never seeded."""
    return os.urandom(16).hex()


def seal(after: Sequence[Sealed], drafts: Sequence[Draft]) -> list[Sealed]:
    """Give drafts their numbers, time, salts and hashes, so that they follow `after`."""
    if len(after) + len(drafts) > MOST_EVENTS:
        raise Refusal("too-many-events", most=MOST_EVENTS)
    at, previous = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), head_of(after)
    sealed = []
    for seq, draft in enumerate(drafts, len(after) + 1):
        event: Any = {"seq": seq, "type": draft.type, "v": draft.v, "at": at, "data": draft.data}
        if draft.texts:
            event["personal"] = {key: _salted(text) for key, text in draft.texts.items()}
        event["hash"] = previous = hash_of(previous, hashed_form(event))
        sealed.append(event)
    return sealed


def _salted(text: str | None) -> Salted | str:
    # A text that is carried over after its erasure stays erased: it is the digest of nothing known.
    return new_id() + new_id() if text is None else Salted(salt=new_id(), text=text)


def texts_of(event: Sealed) -> dict[str, str | None]:
    """The personal texts of an event, with None for those that were erased."""
    values = event.get("personal", {}).items()
    return {key: None if isinstance(value, str) else value["text"] for key, value in values}


def ids_in(events: Iterable[Sealed]) -> list[str]:
    """The ids of the records that one was forked from, and last its own."""
    return [str(event["data"]["id"]) for event in events if "id" in event["data"]]


def personal_values(events: Iterable[Sealed]) -> Iterator[tuple[Sealed, str, Salted | str]]:
    """Every personal value, with its event and key."""
    for event in events:
        if "personal" in event:
            for key, value in event["personal"].items():
                yield event, key, value


def count_texts(events: Iterable[Sealed]) -> int:
    """How many personal values have not been erased."""
    return sum(not isinstance(value, str) for _, _, value in personal_values(events))


def is_name(key: str) -> bool:
    """Whether a personal key holds a person's name: it ends in `name` or `name.N`."""
    return key.rstrip("0123456789").removesuffix(".").rpartition(".")[2] == "name"


def says_the_same(one: Sealed, other: Sealed) -> bool:
    """Whether two events differ in nothing but times and salts."""
    same_facts = (one["type"], one["v"], one["data"]) == (other["type"], other["v"], other["data"])
    return same_facts and texts_of(one) == texts_of(other)


def without(event: Sealed, digests: Container[str] | None = None) -> Sealed:
    """The event with those personal values erased, or with all. Its hash stays as it is."""
    if "personal" not in event:
        return event
    kept = {
        key: digest_of(value) if digests is None or digest_of(value) in digests else value
        for key, value in event["personal"].items()
    }
    return {**event, "personal": kept}


def line_of(event: Sealed) -> bytes:
    """An event as one line of JSON, without the line end."""
    line = msgspec.json.encode(event)
    if len(line) > LONGEST_LINE:
        raise Refusal("line-too-long", most=LONGEST_LINE // 2**20)
    return line


def require_room(size: int) -> None:
    """Refuse to make a record that is too large to be read again."""
    if size > LARGEST_RECORD:
        raise Refusal("record-full", most=LARGEST_RECORD // 2**20)


def as_bytes(events: Iterable[Sealed]) -> bytes:
    """Events as the content of a record file."""
    return b"".join(line_of(event) + b"\n" for event in events)
