import json
import subprocess
from pathlib import Path

import pytest

from tests.stories import HEX, INUIT, REPLAYS, RING, events_of, process, resealed, sheet

START = "start: e5 f4"


def test_the_main_job_works_alike_on_files_and_in_the_store(inuit, game):
    branch = f"what-if-{game}"
    inuit(["record", game, "--from", REPLAYS / "game.txt"])
    before = inuit(f"export {game}").stdout
    assert inuit.json(f"replay {game} --turn 12")["turn"] == 12
    assert inuit.json(f"audit {game} --strict")["ok"]
    assert inuit.json(f"fork {game} {branch} --turn 12")["turn"] == 12
    assert inuit.json(f"record {branch}", stdin="skip")["turn"] == 13
    assert inuit(f"export {game}").stdout == before


def test_replay_tells_the_story_and_draws_the_board(inuit):
    inuit.record(
        "g.jsonl",
        "start: b2 i9",
        "hack 2+drop a1 b1 melt d1 # bold",
        "skip",
        "fish 1+crystal a1=1b freeze b1",
    )
    lines = [line.rstrip() for line in inuit("replay g.jsonl").stdout.splitlines()]
    assert lines[2:7] == [
        "   The start: Ada on b2 and Ben on i9.",
        "1. Ada rolls the axe, 2 dots and a drop, and hacks a1 and b1, then melts the",
        "     floe of d1.",
        "     Note: bold",
        "2. Ben skips a turn.",
    ]
    assert [line[:40] for line in lines[10:15]] == [
        "     a   b   c   d   e   f   g   h   i",
        "   ╭───────────┬───────┬───┬───────────╮",
        " 1 │ O   *   · │~·~ ~·~│ · │ ·   ·   · │",
        "   ├───╮       │       │   ╰───╮       │",
        " 2 │ · │[A]  · │~·~ ~·~│ ·   · │ ·   · │",
    ]
    assert "   [A] Ada  2 points (1 big fish)" in lines


def test_replay_fits_80_columns_on_a_windows_console(inuit, monkeypatch):
    inuit.record("g.jsonl", START, "hack 1 d4", players="さくら, Chloé")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    text = process("replay", "g.jsonl").stdout.decode("cp1252")
    assert "Chloé" in text
    assert "+-----------+" in text
    assert max(map(len, text.splitlines())) <= 80
    assert (
        json.loads(process("replay", "g.jsonl", "--json").stdout)["players"][0]["name"] == "さくら"
    )


def test_a_reader_who_stops_early_causes_no_error(sample):
    with subprocess.Popen(
        [*INUIT, "replay", sample], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


@pytest.mark.parametrize(
    "command", ["replay", "log", "audit", "review --playouts 20", "export --format sheet"]
)
def test_names_stay_text_and_control_characters_never_reach_the_terminal(inuit, command):
    events = events_of(sheet(START, "skip # note", "Ben: skip", players="[red]Bo, Ben"))
    events[0]["personal"]["name.1"]["text"] = "[/]\x1b[2J\x9b\u202e"
    events[4]["personal"]["note"]["text"] = "\x07\nforged line"
    Path("g.jsonl").write_bytes(resealed(events))
    output = inuit(f"{command} g.jsonl").output
    assert "[red]Bo" in output
    assert not set(output) & set("\x1b\x9b\x07\u202e")
    assert "\nforged" not in output


def test_the_log_as_json_escapes_control_characters_and_so_still_verifies(inuit):
    events = events_of(sheet(START))
    events[0]["personal"]["name.1"]["text"] = "Ben\x7f\x9b\u202e"
    Path("g.jsonl").write_bytes(resealed(events))
    printed = inuit("log g.jsonl --json").stdout
    assert not set(printed) & set("\x7f\x9b\u202e")
    assert json.loads(printed.splitlines()[0])["personal"]["name.1"]["text"] == "Ben\x7f\x9b\u202e"
    assert inuit.json("audit -", stdin=printed)["ok"]


@pytest.mark.parametrize(
    "command", ["replay", "export", "export --format csv", "undo", "review", "note --turn 1"]
)
def test_a_damaged_record_is_never_shown_or_added_to(inuit, sample, command):
    damaged = (
        sample.read_bytes()
        .replace(b'"seq":9,', b'"seq":9, "v":1,')
        .replace(b'"white":3', b'"white":4', 1)
    )
    sample.write_bytes(damaged)
    result = inuit(f"{command} game.jsonl" + " text" * command.startswith("note"), status=1)
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert "does not match its hash" in result.stderr
    assert sample.read_bytes() == damaged


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("replay missing.jsonl", "There is no file missing.jsonl"),
        ("replay missing", 'There is no "missing" in the store'),
        ("replay ./", "cannot be opened"),
        ("replay game.jsonl --turn 999", "There is no turn 999: the game has"),
        ("replay game.jsonl --turn -1", "There is no turn -1"),
        ("audit game.jsonl --head 123", "is not a head"),
        ("audit game.jsonl missing.jsonl", "There is no file"),
        ("audit", "Name a game"),
        ("fork game.jsonl new.jsonl", "either --turn or --redo"),
        ("fork game.jsonl game.jsonl --turn 1", "exists already"),
        ("fork game.jsonl nowhere/new.jsonl --turn 1", "There is no folder nowhere"),
        ("export game.jsonl -o game.jsonl --force", "is the record itself"),
        ("record - ", "can only be read"),
        ("record new.jsonl --from missing.txt", "There is no file"),
        ("rules chess", "kayanak-1998 or beginner"),
        ("correct game.jsonl skip --reason why", "Say which turn"),
    ],
)
def test_a_wrong_call_exits_with_2_and_changes_nothing(inuit, sample, line, words):
    before = sample.read_bytes()
    assert words in inuit(line, status=2).stderr
    assert (sample.read_bytes(), Path("new.jsonl").exists()) == (before, False)


def test_no_file_is_overwritten_unasked(inuit, sample):
    Path("mine.txt").write_text("precious")
    inuit("export game.jsonl -o mine.txt", status=2)
    inuit("record mine.txt", stdin="players: A, B", status=1)
    assert Path("mine.txt").read_text() == "precious"
    inuit("export game.jsonl -o mine.txt --force")
    assert Path("mine.txt").read_text(encoding="utf-8").startswith("title: ")


def test_a_sheet_with_an_error_records_nothing(inuit):
    Path("s.txt").write_text(f"players: Ada, Ben\n{START}\nhack 1 d4\nhack 1 a1\n")
    assert inuit("record g.jsonl --from s.txt", status=1).stderr.startswith(
        "s.txt:4: turn 2, Ben: a1 is"
    )
    assert not Path("g.jsonl").exists()


def test_piped_lines_are_kept_up_to_the_first_that_is_refused(inuit, game):
    lines = f"players: Ada, Ben\n{START}\nhack 1 d4\nskip\nundo\nnote fine\nhack 1 a1\nskip\n"
    assert "-:7: turn 2, Ben" in inuit(f"record {game}", stdin=lines, status=1).stderr
    assert inuit(f"export {game} --format sheet").stdout.endswith("1. Ada: hack 1 d4 # fine\n")


def test_piping_the_same_sheet_twice_adds_nothing(inuit):
    text = (REPLAYS / "gap.txt").read_text(encoding="utf-8")
    first = inuit.json("record g.jsonl", stdin=text.encode("utf-16"))
    assert inuit.json("record g.jsonl", stdin=text) == first


def test_a_wrong_result_is_recorded_with_a_warning_and_fails_the_audit(inuit):
    assert (
        "declared 5, but the record gives 0"
        in inuit.record("g.jsonl", START, "stop: x", "result: 5 0").stderr
    )
    assert inuit.json("audit g.jsonl", status=1)["findings"] == [
        {
            "severity": "fault",
            "code": "wrong-result",
            "source": "g.jsonl",
            "line": 5,
            "seq": 5,
            "turn": None,
            "player": "Ada",
            "message": "The table declared 5, but the record gives 0.",
            "repairs": [],
        }
    ]


def test_audit_takes_folders_and_a_head_as_it_is_printed(inuit):
    reports = inuit.json_lines(f"audit '{REPLAYS}' --strict", status=1)
    by_name = {Path(it["game"]).stem: it for it in reports}
    assert (by_name["game"]["ok"], by_name["ruling"]["ok"]) == (True, False)
    printed = inuit.record("g.jsonl", START).stdout.splitlines()[-1].removeprefix("Head: ")
    inuit(["audit", "g.jsonl", "--head", printed.upper()])


def test_many_records_are_audited_in_order_on_several_cores(inuit):
    inuit("simulate --games 60 --seed 1 --save many")
    Path("many/game-33.jsonl").write_text("")
    inuit("import many", status=1)
    reports = inuit.json_lines("audit many --jobs 2", status=1)
    assert [it["game"] for it in reports if not it["ok"]] == [reports[32]["game"]]
    assert [it["ok"] for it in inuit.json_lines("audit --all --jobs 2")] == [True] * 59


def test_a_correction_shows_in_replay_log_and_audit(inuit, game):
    inuit.record(game, START, "hack 1 d4", "skip")
    assert (
        "- 1. Ada: hack 1 d4\n+ 1. Ada: hack 1 d5\n"
        in inuit(f"correct {game} --turn 1 'hack 1 d5' --reason typo --by Kim").stdout
    )
    assert "hacks d5.\n     Mended by a correction." in inuit(f"replay {game}").stdout
    assert inuit.json(f"replay {game} --before-correction 1")["open"] == ["d4"]
    for command in ("log", "audit"):
        assert all(
            word in inuit(f"{command} {game}").stdout for word in ("hack 1 d4", "Kim", "typo")
        )


def test_an_illegal_record_can_be_mended_through_its_sheet(inuit):
    events = events_of(sheet(START, "hack 1 d4"))
    events[4]["data"]["hole"] = "a1"
    Path("g.jsonl").write_bytes(resealed(events))
    inuit("replay g.jsonl", status=1)
    Path("s.txt").write_text(inuit("export g.jsonl --format sheet").stdout.replace("a1", "d5"))
    inuit("correct g.jsonl --from s.txt --reason typo")
    assert inuit.json("replay g.jsonl")["open"] == ["d5"]


@pytest.mark.parametrize(("toml", "row"), [(HEX, " 3 │ ·   · │ · │ ·   · │"), (RING, "mid ·")])
def test_rules_draws_any_board_and_prints_a_file_to_start_from(inuit, toml, row):
    Path("house.toml").write_text(toml)
    assert row in inuit("rules house.toml").stdout
    Path("again.toml").write_text(inuit("rules house.toml --toml").stdout)
    assert inuit.json("rules again.toml") == inuit.json("rules house.toml")


def test_the_widest_board_fits_80_columns(inuit):
    rows = "\n".join(
        " ".join(str(column // 2 + row // 2) for column in range(26)) for row in range(26)
    )
    Path("wide.toml").write_text(f'extends = "beginner"\n[board]\nmap = """\n{rows}"""')
    drawn = [line for line in inuit("rules wide.toml").stdout.splitlines() if "·" in line]
    assert [line.count("·") for line in drawn] == [26] * 26


def test_the_demo_runs_each_command(inuit, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    output = inuit("demo").stdout
    assert [line.split()[2] for line in output.splitlines() if line.startswith("$")] == [
        "record",
        "replay",
        "audit",
        "fork",
    ]
    assert "game.jsonl: ok" in output
