"""What a store promises, in memory, in SQLite and in PostgreSQL."""

import contextlib
from pathlib import Path

import pytest

from inuit.log.chain import Draft, digest_of, seal
from inuit.log.memory import MemoryStore
from inuit.log.store import Store
from inuit.log.streams import Filter, Listing, free_name
from tests.stories import erase_from


@pytest.fixture(params=["memory", "sqlite", "postgresql"])
def store(request):
    if request.param == "memory":
        yield MemoryStore()
        return
    db = request.param == "postgresql" and request.getfixturevalue("postgres_server").new_database()
    with contextlib.closing(Store(db or "store.db")) as opened:
        yield opened


def put(streams, name, person="Ada", **listed):
    events = seal([], [Draft("begun", 1, {}, {"name.0": person})])
    listing = Listing(f"id-{name}", "test", "open", "2026-01-01", {})._replace(**listed)
    return events if streams.stream(name).extend([], events, listing) else None


def test_a_stream_is_found_by_its_id_and_its_name(store):
    (event,) = put(store, "a")
    version = store.version("a")
    assert (version.id, version.name, version.length) == ("id-a", "a", 1)
    assert store.version("id-a") == store.versions(["id-a", "id-b"])["id-a"] == version
    assert store.heads(["id-a", "id-b"]) == {"id-a": (version, event["hash"], "open")}
    assert (store.name_of("id-a"), store.name_of("a"), store.version("b")) == ("a", None, None)


def test_one_id_has_one_stream_and_one_name_one_id(store):
    assert [bool(put(store, name, id=own)) for name, own in ["ax", "bx", "ay"]] == [
        True,
        False,
        False,
    ]
    assert (list(store.names()), free_name(store, "a"), free_name(store, "b")) == (
        ["a"],
        "a-2",
        "b",
    )


def test_a_unit_of_work_lands_whole_or_not_at_all(store):
    def write(then):
        with store.unit_of_work() as work:
            put(work, "a")
            work.set_origin("id-a", Path("a.jsonl"))
            assert work.name_of("id-a") == "a"
            put(work, "b")
            then()

    with pytest.raises(ZeroDivisionError):
        write(lambda: 1 / 0)
    assert (list(store.names()), store.origins(["id-a"])) == ([], {})
    write(lambda: None)
    assert (list(store.names()), store.origins(["id-a"])) == (["a", "b"], {"id-a": Path("a.jsonl")})


def test_a_file_is_the_origin_of_one_stream_whatever_its_name(store):
    odd = Path("Chloé 100%25 \udcff.jsonl")
    for stream_id, path in [("a", Path("x")), ("a", odd), ("b", odd)]:
        store.set_origin(stream_id, path)
    assert store.origins(["a", "b"]) == {"b": odd}


def test_lists_are_filtered_and_paged_newest_first(store):
    put(store, "a", details={"refers": ["id-c"]})
    put(store, "b", "Ben", state="done", day="2026-02-01")
    put(store, "c", kind="other")

    def names(*page, **wanted):
        return "".join(it.name for it in store.listed(Filter("test", **wanted), *page))

    assert [names(), names(1), names(1, 1), names(person="BEN"), names(state="open")] == [
        "ba",
        "b",
        "a",
        "b",
        "a",
    ]
    assert [names(since="2026-02-01"), names(until="2026-01-31")] == ["b", "a"]
    assert store.listed(Filter("other"))[0].texts == {"name.0": "Ada"}
    assert (store.mentioning("test", "id-c"), store.mentioning("other", "id-c")) == (["id-a"], [])


def test_an_erasure_changes_the_version_and_is_remembered(store):
    digest, before = digest_of(put(store, "a")[0]["personal"]["name.0"]), store.version("a")
    assert not store.has_erasures()
    erase_from(store, {digest})
    assert store.version("a") != before
    assert (store.has_erasures(), store.erased()) == (True, {digest})


def test_a_value_can_be_erased_before_any_stream_holds_it(store):
    events = seal([], [Draft("begun", 1, {}, {"name.0": "Ada"})])
    digest = digest_of(events[0]["personal"]["name.0"])
    with store.unit_of_work() as work:
        work.hold_erasures(alone=True)
        work.erase([digest])
    store.stream("a").extend([], events, Listing("id-a", "test", "open", "2026-01-01", {}))
    assert (store.erased(), store.held_among([digest])) == ({digest}, set())


def test_a_unit_of_work_that_fails_keeps_nothing_out(store):
    with contextlib.suppress(ZeroDivisionError), store.unit_of_work() as work:
        work.erase(["digest"])
        raise ZeroDivisionError
    assert not store.has_erasures()


def test_the_first_hashes_of_streams_come_by_name(store):
    (first,), _ = put(store, "a"), put(store, "b")
    assert store.first_hashes(["id-a", "id-c"]) == {"a": first["hash"]}


def test_a_secret_is_kept_under_its_commitment(store):
    store.keep_secret("one", "secret")
    assert (store.secret("one"), store.secret("other")) == ("secret", None)


def test_rulesets_are_texts_by_key(store):
    store.rulesets["a"], store.rulesets["ä"] = "first", "other"
    store.rulesets["a"] = "second"
    assert dict(store.rulesets) == {"a": "second", "ä": "other"}
    assert (store.rulesets.pop("a"), store.rulesets.pop("a", None), len(store.rulesets)) == (
        "second",
        None,
        1,
    )


def add(store, write_id):
    stream = store.stream("a")
    known, listing = stream.read().events, Listing("id-a", "test", "open", "2026-01-01", {})
    return stream.extend(known, seal(known, [Draft("more", 1, {}, {})] * 2), listing, write_id)


def test_a_write_with_an_id_is_stored_once_and_never_after_it_is_withdrawn(store):
    put(store, "a")
    store.stream("a").withdraw("late")
    assert [add(store, write_id) for write_id in ("x", "x", "late", "y")] == [
        True,
        False,
        False,
        True,
    ]
    store.stream("a").withdraw("x")
    assert store.stream("a").receipts() == {"x": (1, 2), "late": (0, 0), "y": (3, 2)}
    assert store.version("a").length == 5


def test_a_write_that_is_rolled_back_leaves_its_id_free(store):
    put(store, "a")
    with contextlib.suppress(KeyError), store.unit_of_work() as work:
        assert add(work, "x")
        raise KeyError
    assert add(store, "x")
