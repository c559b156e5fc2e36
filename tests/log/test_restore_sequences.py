"""No order of restores loses a revocation, an erasure, a secret or a ruleset."""

import itertools
from pathlib import Path

import pytest

from tests.serving import Client, in_process

START = "start: a1 i9"


def keep_rules(inuit, name, per_dip, flags=""):
    Path("r.toml").write_text(f'name = "{name}"\nextends = "beginner"\n[fish]\nper_dip = {per_dip}')
    inuit(f"rules r.toml --keep --force {flags}")


def works(key):
    with in_process() as organiser:
        return Client(organiser.http, key).request("GET", "me").status_code == 200


@pytest.mark.parametrize("days", list(itertools.permutations(["monday", "tuesday"])))
def test_what_was_done_after_both_backups_holds_after_both_restores(inuit, db, days):
    inuit.record("one", START)
    inuit("db backup monday.db")
    inuit.record("two", START, players="Zoltana, Ben")
    with in_process() as organiser:
        link = organiser.post("links", role="watcher", game="two")
    inuit("db backup tuesday.db")
    inuit(f"links --revoke {link['number']}")
    inuit("erase Zoltana --yes")
    inuit("play rolled.jsonl --player Ada --bot random", stdin="a1")
    keep_rules(inuit, "club", 2, "--default")
    for day in (*days, "tuesday"):
        inuit(f"db restore {day}.db --yes")
    assert not works(link["key"])
    assert "Zoltana" not in inuit("export two").stdout
    assert inuit.json("play rolled.jsonl", stdin="stop: done")["end"] == "stopped"
    assert inuit.json("rules")["name"] == "club"


def test_a_forks_link_ends_with_its_parent_though_the_store_never_saw_it(inuit):
    inuit.record("one", START)
    with in_process() as organiser:
        watcher = organiser.link("watcher", game="one")
        number = watcher.get("me")["number"]
        inuit("db backup monday.db")
        key = watcher.write("games/one", "forks", turn=0)["link"]["key"]
    inuit("db backup tuesday.db")
    assert works(key)
    assert "will stop working" in inuit("db restore monday.db --yes").stdout
    inuit(f"links --revoke {number}")
    inuit("db restore tuesday.db --yes")
    assert not works(key)


def test_of_two_rulesets_with_one_name_both_stay(inuit):
    keep_rules(inuit, "club", 2, "--default")
    inuit("db backup monday.db")
    inuit("rules club --forget")
    keep_rules(inuit, "club", 3)
    said = inuit("db restore monday.db --yes").stdout
    assert ("is kept as club-2" in said, "default rules, club-2" in said) == (True, True)
    inuit("db restore monday.db --yes")
    assert [inuit.json(f"rules {it}")["fish"]["per_dip"] for it in ("club", "club-2")] == [3, 2]
    assert "Kept: club, club-2. The default is club-2." in inuit("rules").stdout


def test_a_restore_says_which_results_and_turns_it_takes_back_before_it_asks(inuit, db):
    Path("roster.txt").write_text("Ada\nBen\nCem\nDara\nEmil\nFee")
    inuit("tournament new cup --roster roster.txt")
    inuit("tournament seat cup")
    inuit("tournament result cup --table 1 3 2 1")
    inuit.record("one", START, "skip")
    inuit("db backup noon.db")
    inuit("tournament result cup --table 2 3 2 1")
    inuit("tournament seat cup --final")
    inuit("tournament result cup --table 1 4 3 2 1")
    inuit("record one", stdin="skip\nskip")
    inuit.record("two", START)
    said = inuit("db restore noon.db", status=2).stdout
    assert said.partition("The restore takes back:\n")[2].splitlines() == [
        "  cup: Round 1: the result at table 2",
        "  cup: Final: the result at table 1",
        "  cup: its latest changes, 3 in all",
        "  one: the turns after turn 1, up to turn 3",
        "  two: all of it",
    ]


def test_so_it_does_where_the_backup_is_as_long_but_went_another_way(inuit):
    inuit.record("one", START)
    inuit("db backup early.db")
    inuit("record one", stdin="hack 1 a2")
    inuit("db backup late.db")
    inuit("db restore early.db --yes")
    inuit("record one", stdin="hack 1 b1")
    assert (
        "one: the turns after turn 0, up to turn 1" in inuit("db restore late.db", status=2).stdout
    )
