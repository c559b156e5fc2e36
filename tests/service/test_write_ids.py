"""A write with an id is stored once, and is never taken for somebody else's."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from inuit.portable.worker import Worker
from tests.serving import roster_of

SHEET = "players: Ada, Ben\nstart: c3 g7"
MINE, YOURS = "a" * 16, "0b8f7c1e-55d2-4c0e-9a41-6f1f2f7f3c11"


@pytest.fixture
def head(organiser):
    return organiser.post("games", name="g", sheet=SHEET)["head"]


def texts(answer):
    return [entry["text"] for entry in answer["entries"]]


def test_a_retry_adds_nothing_at_any_head(organiser, head):
    first = organiser.post("games/g/turns", head=head, line="skip", write_id=MINE)
    organiser.write("games/g", "turns", line="hack 1 f6")
    assert organiser.post("games/g/turns", head=head, line="skip", write_id=MINE) == first
    assert organiser.write("games/g", "turns", line="skip", write_id=MINE) == first
    assert organiser.get("games/g")["turn"] == 2


def test_the_same_line_of_another_writer_is_no_retry_unless_it_has_no_id(organiser, head):
    first = organiser.post("games/g/turns", head=head, line="skip", write_id=MINE)
    refused = organiser.post("games/g/turns", 409, head=head, line="skip", write_id=YOURS)
    assert refused["code"] == "head-moved"
    assert organiser.post("games/g/turns", head=head, line="skip") == first


def test_an_id_is_refused_for_another_write(organiser, head):
    organiser.write("games/g", "turns", line="skip", write_id=MINE)
    refused = organiser.write("games/g", "turns", 422, line="hack 1 b2", write_id=MINE)
    assert refused["code"] == "write-id-taken"
    assert organiser.write("games/g", "turns", 422, line="skip", write_id="Ada")["code"] == (
        "bad-request"
    )
    assert organiser.get("games/g")["turn"] == 1


def test_of_many_tries_at_once_each_succeeds_and_one_is_stored(server):
    organiser = server.organiser
    head = organiser.post("games", name="g", sheet=f"{SHEET}\nskip\nskip")["head"]
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(
            lambda _: organiser.post("games/g/undo", head=head, write_id=MINE), range(8)
        )
    assert {answer["head"] for answer in answers} == {organiser.get("games/g")["head"]}
    assert organiser.get("games/g")["turn"] == 1


def test_the_answer_to_a_queued_write_has_only_what_the_page_lacks(organiser, head):
    head = organiser.write("games/g", "turns", line="hack 1 b2")["head"]
    answer = organiser.post("games/g/writes", head=head, op="add", line="skip", write_id=MINE)
    assert (answer["known"], texts(answer)) == (2, ["2. Ben: skip"])
    assert answer["receipts"] == [{"write_id": MINE, "after": 6, "added": 2}]
    answer = organiser.post("games/g/writes", head=answer["head"], op="undo", write_id=YOURS)
    assert (answer["known"], texts(answer)) == (0, ["start: c3 g7", "1. Ada: hack 1 b2"])


def test_a_write_that_is_withdrawn_before_it_arrives_is_never_stored(organiser, head):
    write = {"head": head, "write_id": MINE}
    assert organiser.post("games/g/writes", op="retract", **write)["receipts"] == []
    refused = organiser.post("games/g/writes", 422, op="add", line="skip", **write)
    assert (refused["code"], organiser.get("games/g")["head"]) == ("write-id-taken", head)


def test_one_of_two_sightings_is_replaced_though_a_turn_follows(organiser, head):
    for line in ("seen: open b2", "seen: Ada 2s", "skip"):
        organiser.write("games/g", "turns", line=line)
    change = {"line": "seen: open b3", "target": [4, 0], "reason": "misread"}
    answer = organiser.write("games/g", "writes", op="replace", write_id=MINE, **change)
    assert texts(answer)[1:] == ["seen: open b3", "seen: Ada 2s", "1. Ada: skip"]


def test_a_desk_can_ask_whether_its_change_arrived(organiser):
    organiser.post("tournaments", name="cup", roster=roster_of("Ada", "Ben"))
    assert organiser.get(f"tournaments/cup/writes/{MINE}") is None
    first = organiser.write("tournaments/cup", "entrants", name="Cem", write_id=MINE)
    organiser.write("tournaments/cup", "entrants", name="Dara")
    assert organiser.get(f"tournaments/cup/writes/{MINE}") == first
    assert organiser.write("tournaments/cup", "entrants", name="Cem", write_id=MINE) == first
    assert len(organiser.get("tournaments/cup")["entrants"]) == 4


def test_another_tab_of_the_portable_file_knows_a_retry():
    def post(worker, path, **body):
        return json.loads(worker.answer("POST", path, json.dumps(body), "en")[1])

    one, other = Worker(), Worker()
    post(one, "games", name="g", sheet=SHEET)
    head = json.loads(one.answer("GET", "games/g", "", "en")[1])["head"]
    write = {"op": "add", "line": "seen: open b2", "write_id": MINE}
    first = post(one, "games/g/writes", head=head, **write)
    other.restore(one.changes())
    assert post(other, "games/g/writes", head=first["head"], **write)["head"] == first["head"]


def test_withdrawals_have_a_limit(organiser, head, monkeypatch):
    monkeypatch.setattr("inuit.app.repository._MOST_WITHDRAWALS", 1)
    for write_id, status in ((MINE, 200), (YOURS, 403)):
        organiser.post("games/g/writes", status, op="retract", head=head, write_id=write_id)
