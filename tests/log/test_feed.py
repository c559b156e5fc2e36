"""The feed gives every change once, whatever writers and readers do meanwhile."""

import contextlib
import itertools
import json
import random
import sqlite3

import psycopg
import pytest

from inuit.base.refusal import Refusal
from inuit.log.chain import Draft, digest_of, seal
from inuit.log.feed import Cursor
from inuit.log.store import Store
from inuit.log.streams import Listing
from tests import postgres
from tests.conftest import need
from tests.stories import erase_from


def append(streams, name, known=(), count=1, /, **texts):
    """The events of a stream after so many more."""
    new = seal(known, [Draft("said", 1, {}, texts)] * count)
    assert streams.stream(name).extend(known, new, Listing(f"id-{name}", "game", "open", "", {}))
    return [*known, *new]


def facts(entries):
    return [(it.name, json.loads(line)["seq"]) for it in entries for line in it.lines.splitlines()]


class RolledBack(Exception):
    pass


class Day:
    """Writers who hold their transactions open, and a reader who keeps only a cursor's text.

    All is in one thread, so a writer or a reader who waited for another would never go on.
    """

    def __init__(self, store, seed):
        self.store, self.rng = store, random.Random(seed)
        self.most_open = 6 if "://" in store.label else 1
        self.committed, self.open, self.read = {f"s{n}": [] for n in range(12)}, [], []
        self.cursor, self.most_gaps = None, 0

    def write(self):
        if len(self.open) < self.most_open and (not self.open or self.rng.random() < 0.6):
            unit = self.store.unit_of_work()
            self.open.append((unit, unit.__enter__(), {}))
        _, work, own = self.rng.choice(self.open)
        held = {name for *_, other in self.open if other is not own for name in other}
        if free := sorted(self.committed.keys() - held):
            name = self.rng.choice(free)
            own[name] = append(
                work, name, own.get(name, self.committed[name]), self.rng.randint(1, 3)
            )

    def end(self):
        if self.open:
            unit, _, own = self.open.pop(self.rng.randrange(len(self.open)))
            if self.rng.random() < 0.25:
                unit.__exit__(RolledBack, RolledBack(), None)
            else:
                unit.__exit__(None, None, None)
                self.committed |= own

    def follow(self, most=None):
        for entry in itertools.islice(self.store.feed.after(Cursor.read(self.cursor)), most):
            self.read += facts([entry])
            self.cursor = str(entry.cursor)
            self.most_gaps = max(self.most_gaps, len(entry.cursor.gaps))
            if most and self.rng.random() < 0.3:
                self.end()

    def follow_some(self):
        self.follow(self.rng.randint(1, 4))

    def catch_up(self):
        self.follow()
        for name, events in self.committed.items():
            assert [seq for own, seq in self.read if own == name] == [it["seq"] for it in events]


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_missed_or_doubled_while_transactions_are_held_open(store, seed, monkeypatch):
    monkeypatch.setattr("inuit.log.sql.feed._EVENTS_A_PAGE", 7)
    day = Day(store, seed)
    steps = [day.write, day.end, day.follow_some, day.catch_up]
    for step in day.rng.choices(steps, [10, 4, 3, 1], k=400):
        step()
    while day.open:
        day.end()
    day.catch_up()
    assert len(day.read) > 150
    assert day.most_gaps > 2 if day.most_open > 1 else day.most_gaps == 0
    for name in ("last but one", "last"):
        append(store, name)
        day.follow()
    assert Cursor.read(day.cursor).gaps == []


def test_the_same_holds_behind_a_pooler(postgres_server):
    need(postgres.pgbouncer(), "PgBouncer")
    with postgres.behind_pgbouncer(postgres_server) as url, contextlib.closing(Store(url)) as store:
        with store.unit_of_work() as slow:
            append(slow, "early")
            append(store, "late")
            (late,) = store.feed.after(Cursor())
            assert list(store.feed.after(late.cursor)) == []
        assert facts(store.feed.after(late.cursor)) == [("early", 1)]


def test_the_end_of_the_feed_is_before_a_commit_that_is_still_to_come(postgres_server):
    with contextlib.closing(Store(postgres_server.new_database())) as store:
        with store.unit_of_work() as slow:
            append(slow, "early")
            append(store, "late")
            end = store.feed.end()
        assert store.feed.changed_after(end)[0] == {"id-early"}
        assert store.feed.changed_after(store.feed.end())[0] == set()


def test_a_commit_in_the_middle_of_a_read_is_seen_whatever_the_servers_isolation(
    postgres_server, monkeypatch
):
    url = f"{postgres_server.new_database()}?options=-cdefault_transaction_isolation%3Dserializable"
    with contextlib.closing(Store(url)) as store, contextlib.ExitStack() as writing:
        append(writing.enter_context(store.unit_of_work()), "slow")
        append(store, "quick")
        (quick,) = store.feed.after(Cursor())
        ask = store.feed._no_writer_is_open
        monkeypatch.setattr(
            store.feed, "_no_writer_is_open", lambda run: writing.close() or ask(run)
        )
        assert facts(store.feed.after(quick.cursor)) == [("slow", 1)]


def test_a_reader_needs_no_right_to_write_and_waits_for_no_old_transaction(postgres_server):
    url = postgres_server.new_database()
    with contextlib.closing(Store(url)) as store, psycopg.connect(url) as old:
        old.execute("SELECT pg_current_xact_id()")
        append(store, "a")
        with contextlib.closing(
            Store(f"{url}?options=-cdefault_transaction_read_only%3Don")
        ) as reader:
            assert facts(reader.feed.after(Cursor())) == [("a", 1)]


def test_an_erasure_is_one_change_for_each_stream_that_it_touches(store):
    (event,) = append(store, "Ada's", name="Ada")
    append(store, "other", name="Ben")
    *_, last = store.feed.after(Cursor())
    with store.erasure.begin() as eraser:
        eraser.erase([digest_of(event["personal"]["name"]), "unknown"], {"Ada's": "erased"})
    assert [(it.id, it.name, it.is_erasure) for it in store.feed.after(last.cursor)] == [
        ("id-Ada's", "erased", True)
    ]
    assert [[*it.texts.values()] for it in store.feed.after(Cursor())] == [[], ["Ben"], []]


def test_what_was_read_ahead_of_an_erasure_is_not_given(store, monkeypatch):
    monkeypatch.setattr("inuit.log.sql.feed._LOOK_FOR_ERASURES_EVERY", 0)
    append(store, "first")
    (event,) = append(store, "second", name="Ada")
    entries = store.feed.after(Cursor())
    next(entries)
    erase_from(store, [digest_of(event["personal"]["name"])])
    assert [(it.name, it.texts, it.is_erasure) for it in entries] == [
        ("second", {}, False),
        ("second", {}, True),
    ]


@pytest.mark.parametrize("is_migrated", [False, True])
@pytest.mark.parametrize(
    "damage", ["UPDATE events SET line = replace(line, 'said', 'paid')", "DELETE FROM events"]
)
def test_damaged_events_are_not_given_and_hold_up_no_others(tmp_path, damage, is_migrated):
    with contextlib.closing(Store(tmp_path / "s.db")) as store:
        append(store, "bad", (), 2)
        append(store, "good")
        with contextlib.closing(sqlite3.connect(tmp_path / "s.db")) as raw:
            raw.executescript(
                f"DROP TRIGGER events_no_update; DROP TRIGGER events_no_delete; {damage} WHERE seq = 2; UPDATE changes SET checksum = NULL WHERE {is_migrated}"
            )
        assert [it.lines is None for it in store.feed.after(Cursor())] == [True, False]


def test_a_cursor_is_read_as_it_was_written():
    cursor = Cursor().past(1, "0" * 8).past(9, "abcdef01").past(5, "").past(2, "")
    assert (str(cursor), Cursor.read(str(cursor))) == ("9.abcdef01.3-4.6-8", cursor)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "7",
        "0.abcdef01",
        "7.abcdef01 ",
        "7.abcdef01.5-3",
        "7.abcdef01.8-9",
        "7.abcdef01.7-7",
        "7.abcdef01.2-3.3-4",
        "9" * 30 + ".abcdef01",
        str(Cursor(10**6, "abcdef01", [(n, n) for n in range(1, 20_000, 2)])),
        "٧.abcdef01",
    ],
    ids=lambda it: it[:24],
)
def test_any_other_text_is_no_cursor(text):
    with pytest.raises(Refusal, match="not-a-cursor"):
        Cursor.read(text)
