import shutil
import subprocess
import sys
from pathlib import Path

import pytest

START = "start: e5 f4"


def names(inuit, game):
    return [player["name"] for player in inuit.json(f"replay {game}")["players"]]


def test_erasing_shows_what_it_will_do_and_waits_for_a_yes(inuit, game):
    inuit.record(game, START, "skip # Zoltana sneezed", players="Zoltana, Ben")
    assert "note: Zoltana sneezed" in inuit(f"erase zoltana {game}", status=2).stdout
    assert names(inuit, game) == ["Zoltana", "Ben"]


def test_the_person_and_notes_that_name_them_go_and_the_head_stays(inuit, game):
    lines = ("hack 0 # Ada's idea", "hack 0 # Canada", "hack 0 # Adas Idee")
    inuit.record(game, START, *lines, players="Ada Meyer, Ada Schulz")
    head = inuit.json(f"replay {game}")["head"]
    inuit(f"erase 'ada meyer' {game} --yes")
    assert names(inuit, game) == ["Player 1", "Ada Schulz"]
    assert inuit(f"export {game} --format sheet").stdout.count("#") == 1
    assert [it["code"] for it in inuit.json(f"audit {game} --head {head}")["findings"]] == [
        "erased"
    ]


def test_a_misspelling_that_was_corrected_goes_too_but_not_another_child(inuit):
    inuit.record("g.jsonl", START, players="Zoltanna, Ben")
    inuit("correct g.jsonl 'players: Zoltana, Ben' --reason typo")
    inuit("correct g.jsonl 'players: Ben, Zoltana' --reason order")
    inuit("erase Zoltana g.jsonl --yes")
    assert b"Zoltan" not in Path("g.jsonl").read_bytes()
    assert names(inuit, "g.jsonl") == ["Ben", "Player 2"]


def test_erasing_from_one_stored_game_covers_its_forks_and_no_other_game(inuit, db):
    inuit.record("one", START)
    inuit.record("other", START)
    inuit("fork one branch --turn 0")
    inuit("erase Ada one --yes")
    assert [names(inuit, game)[0] for game in ("one", "branch", "other")] == [
        "Player 1",
        "Player 1",
        "Ada",
    ]


def test_the_name_is_in_no_byte_of_a_sqlite_store_even_while_it_is_open(inuit, tmp_path):
    from inuit.log.store import Store

    other_program = Store(tmp_path / "store/inuit.db")
    inuit.record("zoltana-final", "title: Zoltana wins", START, players="Zoltana, Ben")
    inuit.record("unrelated", START, "skip # like Zoltana")
    inuit("db backup before.db")
    said = inuit("erase Zoltana --yes").stdout
    assert not any(
        b"zoltana" in path.read_bytes().lower() for path in (tmp_path / "store").iterdir()
    )
    other_program.close()
    assert f"still holds the name: {tmp_path / 'before.db'}" in said
    assert [row["game"] for row in inuit.json_lines("games --forks")] == ["unrelated", "erased"]


def test_importing_an_old_copy_or_its_fork_does_not_bring_the_name_back(inuit, db):
    inuit.record("old.jsonl", START, players="Zoltana, Ben")
    inuit("import old.jsonl")
    inuit("erase Zoltana --yes")
    inuit("record old.jsonl", stdin="skip # Zoltana again")
    inuit("fork old.jsonl zoltana.jsonl --turn 1")
    inuit("import old.jsonl zoltana.jsonl")
    games = [row["game"] for row in inuit.json_lines("games --forks")]
    assert len(games) == 2
    assert not any("zoltana" in (game + inuit(f"export {game}").stdout).lower() for game in games)


def test_erasing_nobody_says_so(inuit, sample):
    assert 'Nothing here names "Eve"' in inuit("erase Eve game.jsonl --yes", status=1).stderr


def test_a_child_who_replaced_another_stays_and_a_longer_name_is_pointed_out(inuit):
    inuit.record("g.jsonl", START, players="Eva, Jo Roth")
    inuit("correct g.jsonl 'players: Gus, Jo Roth' --reason 'wrong child'")
    inuit("erase Eva g.jsonl --yes")
    assert "Jo Roth stays" in inuit("erase Jo g.jsonl --yes", status=1).stderr
    assert names(inuit, "g.jsonl") == ["Gus", "Jo Roth"]


def test_an_unpacked_archive_loses_her_name_and_still_passes_its_audit(inuit, carried):
    inuit("export d1 -o d1.zip")
    shutil.unpack_archive("d1.zip", "out")
    inuit("erase 'Zoltana Kis' out --yes")
    assert [it for it in Path("out").rglob("*.json*") if b"Zoltana" in it.read_bytes()] == []
    assert inuit.json("audit out/tournament.jsonl")["ok"]


def test_standings_that_say_something_else_are_named_and_not_overwritten(inuit, carried):
    inuit("export d1 -o tournament.jsonl")
    (own := Path("standings.json")).write_text('{"winner": "Zoltana Kis"}')
    assert "standings.json" in inuit("erase 'Zoltana Kis' tournament.jsonl --yes").stdout
    assert own.read_text() == '{"winner": "Zoltana Kis"}'


def test_standings_behind_a_link_lose_her_name_where_they_lie(inuit, carried):
    inuit("export d1 -o d1.zip")
    shutil.unpack_archive("d1.zip", "out")
    (link := Path("out/standings.json")).rename(real := Path("real.json").resolve())
    link.symlink_to(real)
    inuit("erase 'Zoltana Kis' out --yes")
    assert "Zoltana" not in real.read_text()
    assert link.is_symlink()


def test_standings_that_an_erasure_left_behind_are_mended_by_the_next(inuit, carried):
    inuit("export d1 -o d1.zip")
    shutil.unpack_archive("d1.zip", "out")
    before = (stated := Path("out/standings.json")).read_bytes()
    inuit("erase 'Zoltana Kis' out --yes")
    stated.write_bytes(before)
    inuit("erase 'Zoltana Kis' out --yes")
    assert "Zoltana" not in stated.read_text()
    assert inuit.json("audit out/tournament.jsonl")["ok"]


def test_an_archives_record_that_is_named_by_a_link_too_has_its_standings_mended(inuit, carried):
    inuit("export d1 -o d1.zip")
    shutil.unpack_archive("d1.zip", "out")
    Path("link.jsonl").symlink_to(Path("out/tournament.jsonl").resolve())
    inuit("erase 'Zoltana Kis' out link.jsonl --yes")
    assert "Zoltana" not in Path("out/standings.json").read_text()


def test_a_folder_may_have_more_records_than_a_process_may_have_files_open(inuit):
    resource = pytest.importorskip("resource")
    Path("many").mkdir()
    inuit("record many/0.jsonl --from -", stdin=f"players: Zoltana, Ben\n{START}")
    inuit("record other.jsonl --from -", stdin=f"players: Cleo, Dara\n{START}")
    for number in range(1, 80):
        shutil.copy("other.jsonl", f"many/{number}.jsonl")
    subprocess.run(
        [sys.executable, "-m", "inuit", "erase", "Zoltana", "many", "--yes"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)),
        check=True,
    )
    assert "Zoltana" not in Path("many/0.jsonl").read_text()
