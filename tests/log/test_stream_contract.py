"""What memory, a file, SQLite and PostgreSQL all promise, with the repository's retries on top."""

import contextlib
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import pytest

from inuit.app.locator import RecordLocator
from inuit.app.repository import RecordRef, RecordType, Repository
from inuit.base.refusal import Conflict, Missing, WrongCall
from inuit.log.chain import Draft, as_bytes, digest_of, seal
from inuit.log.memory import MemoryStore
from inuit.log.streams import Listing
from tests.stories import erase_from


class Counts(NamedTuple):
    """A record that is neither a game nor a tournament."""

    events: list
    listing = Listing("some-id", "test", "open", "2026-01-01", {})

    @property
    def id(self):
        return self.events[0]["data"]["n"]


COUNTS = RecordType(
    Counts,
    read=lambda reading, source: Counts(reading.sound(source)),
    project=Counts,
    evolve=lambda known, drafts: Counts([*known.events, *seal(known.events, drafts)]),
    decides_again=False,
)


@pytest.fixture(params=["memory", "file", "sqlite", "postgresql"])
def place(request):
    """A locator, and what it calls the stream."""
    db = request.param == "postgresql" and request.getfixturevalue("postgres_server").new_database()
    store = MemoryStore() if request.param == "memory" else None
    with contextlib.closing(RecordLocator(db or None, store=store)) as locator:
        yield locator, "g.jsonl" if request.param == "file" else "g"


@pytest.fixture
def opened(place):
    """Opens the same stream anew, as another writer would."""
    return lambda: place[0].stream(place[1])


@pytest.fixture
def erase(place, opened):
    return lambda digests: erase_from(place[0].store if place[1] == "g" else opened(), digests)


def said(*numbers, text=None):
    return [Draft("counted", 1, {"n": n}, {"name": text} if text else {}) for n in numbers]


def add(stream, known, drafts):
    repository = Repository(RecordLocator())
    if not known:
        return repository.save(RecordRef(COUNTS, stream), Counts(seal([], drafts))).after.events
    return repository.execute(
        RecordRef(COUNTS, stream, Counts(known)), lambda _: drafts
    ).after.events


def test_a_stream_that_was_never_written_is_missing(opened):
    assert not opened().exists()
    with pytest.raises(Missing):
        opened().read()


def test_what_is_appended_is_read_back_byte_for_byte(opened):
    events = add(opened(), add(opened(), [], said(1, text="さくら\u2028")), said(2, 3))
    assert as_bytes(opened().read().sound("")) == as_bytes(events)
    assert opened().exists()


def test_a_writer_who_is_behind_is_told_and_adds_nothing(opened):
    first = add(opened(), [], said(1))
    winner = add(opened(), first, said(2))
    with pytest.raises(Conflict, match="head-moved"):
        add(opened(), first, said(3, 4))
    assert opened().read().events == winner


def test_a_head_from_another_chain_is_refused(opened):
    ours = add(opened(), [], said(1))
    for strange in (seal([], said(9)), seal([], said(1, 2))):
        with pytest.raises(Conflict):
            add(opened(), strange, said(5))
    assert opened().read().events == ours


def test_a_stream_is_not_created_twice(opened):
    add(opened(), [], said(1))
    with pytest.raises(WrongCall, match="already-exists"):
        add(opened(), [], said(2))


def test_a_retry_succeeds_and_adds_nothing_even_after_others_wrote(opened):
    first = add(opened(), [], said(1))
    once = add(opened(), first, said(2, 3, text="Ada"))
    later = add(opened(), once, said(4))
    assert add(opened(), first, said(2, 3, text="Ada")) == once
    assert opened().read().events == later


@pytest.mark.parametrize("drafts", [said(2, text="Ben"), said(2, 3, text="Ada")])
def test_other_words_or_more_events_are_no_retry(opened, drafts):
    first = add(opened(), [], said(1))
    add(opened(), first, said(2, text="Ada"))
    with pytest.raises(Conflict):
        add(opened(), first, drafts)


def test_of_writers_at_the_same_moment_exactly_one_wins(opened):
    first = add(opened(), [], said(0))

    def attempt(number):
        with contextlib.suppress(Conflict):
            return add(opened(), first, said(number, number))

    with ThreadPoolExecutor(8) as pool:
        winners = list(filter(None, pool.map(attempt, range(1, 9))))
    assert winners == [opened().read().events]


def test_erasing_one_value_keeps_the_others_and_every_hash(opened, erase):
    events = add(opened(), [], said(1, text="Ada") + said(2, text="Ben"))
    digest = digest_of(events[0]["personal"]["name"])
    erase({digest})
    after = opened().read().sound("")
    assert after == [events[0] | {"personal": {"name": digest}}, events[1]]
    assert len(add(opened(), events, said(3))) == 3


def test_a_writer_who_read_before_an_erasure_adds_no_text_until_it_has_read_again(opened, erase):
    events = add(opened(), [], said(1, text="Ada"))
    erase({digest_of(events[0]["personal"]["name"])})
    with pytest.raises(Conflict):
        add(opened(), events, said(2, text="Ada"))
    assert len(add(opened(), opened().read().events, said(2, text="Ben"))) == 2
