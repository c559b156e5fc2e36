"""events/ is enough to verify a record: this checker uses the spec, and nothing of inuit."""

import hashlib
import hmac
import itertools
import json
from pathlib import Path

import jsonschema
import pytest

from tests.stories import REPLAYS, ROOT

EVENTS = ROOT / "events"
VECTORS = json.loads((EVENTS / "vectors.json").read_bytes())
RECORDS = [*sorted(REPLAYS.glob("*.jsonl")), *sorted(ROOT.glob("tests/promises/*/*.jsonl"))]


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def hashed_form(event):
    body = {key: value for key, value in event.items() if key != "hash"}
    if "personal" in body:
        body["personal"] = {
            k: sha256(canonical(v)) if isinstance(v, dict) else v
            for k, v in body["personal"].items()
        }
    return canonical(body)


def draw(secret, label, n):
    macs = (
        hmac.new(secret.encode(), f"{label}/{it}".encode(), "sha256") for it in itertools.count()
    )
    return next(x for mac in macs if (x := int(mac.hexdigest(), 16)) < 2**256 - 2**256 % n) % n


def sea(secret, rules):
    big, total, under = rules["fish"]["big"], rules["fish"]["big"] + rules["fish"]["small"], {}
    for k in range(1, total + 1):
        is_big = draw(secret, f"size/{k}", total - k + 1) < big
        big -= is_big
        under.setdefault(
            rules["holes"][draw(secret, f"hole/{k}", len(rules["holes"]))]["name"], []
        ).append(is_big)
    size = rules["fish"]["per_dip"]
    catches = {
        hole: [fish[i : i + size] for i in range(0, len(fish), size)]
        for hole, fish in under.items()
    }
    return {
        hole: [{"big": sum(it), "small": len(it) - sum(it)} for it in queue]
        for hole, queue in catches.items()
    }


def events_in(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def test_the_vectors_follow_from_the_spec():
    for step in VECTORS["chain"]:
        assert hashed_form(step["event"]) == step["canonical"]
        assert sha256(step["previous"] + step["canonical"]) == step["hash"]
    dice, rules = VECTORS["dice"], events_in(REPLAYS / "game.jsonl")[0]["data"]["ruleset"]
    secret = dice["secret"]
    assert (sha256(f"seed/{dice['seed']}"), sha256(secret)) == (secret, dice["digest"])
    assert all(draw(secret, it["label"], it["n"]) == it["result"] for it in dice["draws"])
    for turn, roll in enumerate(dice["rolls"], 1):
        assert roll == "+".join(
            rules["dice"][die][draw(secret, f"{die}/{turn}", 6)] for die in ("white", "blue")
        )
    dealt = {
        hole: " ".join("{big}b{small}s".format_map(it) for it in queue)
        for hole, queue in sea(secret, rules).items()
    }
    assert dealt == dice["sea"]


@pytest.mark.parametrize("path", RECORDS, ids=lambda it: it.name)
def test_each_sample_verifies_and_fits_the_schemas(path):
    previous = ""
    validators = {
        it.stem: jsonschema.Draft202012Validator(json.loads(it.read_bytes()))
        for it in EVENTS.glob("schemas/*")
    }
    for event in events_in(path):
        assert event["hash"] == (previous := sha256(previous + hashed_form(event)))
        validators["envelope"].validate(event)
        validators[f"{event['type']}.v{event['v']}"].validate(event["data"])


def test_a_game_that_the_program_rolled_follows_from_its_secret():
    first, *events, last = events_in(REPLAYS / "bots.jsonl")
    secret, rules = last["data"]["secret"], first["data"]["ruleset"]
    assert sha256(secret) == first["data"]["dice"]["digest"]
    queues, turns = sea(secret, rules), itertools.count(1)
    for data in (it["data"] for it in events):
        if "symbol" in data:
            assert (
                "{symbol} {white}".format_map(data)
                == rules["dice"]["white"][draw(secret, f"white/{next(turns)}", 6)]
            )
        if "catch" in data:
            assert data["catch"] == (queues.get(data["hole"]) or [{"big": 0, "small": 0}]).pop(0)


@pytest.mark.parametrize(
    ("line", "personal"),
    [
        (0, {"nämé": "0" * 64}),
        (0, {"with space": 7}),
        (0, {"x" * 65: "0" * 64}),
        (0, {"name.4": "0" * 64}),
        (0, {"nickname": "0" * 64}),
        (1, {"note": "0" * 64}),
    ],
)
def test_the_envelope_refuses_the_personal_keys_that_the_reader_does(inuit, line, personal):
    events = [json.loads(it) for it in (REPLAYS / "game.jsonl").read_bytes().splitlines()]
    events[line]["personal"] = events[line].get("personal", {}) | personal
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(
            events[line], json.loads((EVENTS / "schemas/envelope.json").read_bytes())
        )
    Path("g.jsonl").write_text("\n".join(map(json.dumps, events)))
    assert "bad-shape" in [it["code"] for it in inuit.json("audit g.jsonl", status=1)["findings"]]
