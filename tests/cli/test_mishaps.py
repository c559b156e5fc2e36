"""A tournament follows the room: who went home, came late, sat elsewhere, or was never there."""

import re
from pathlib import Path

import pytest

NAMES = ["Ada", "Ben", "Cleo", "Dara", "Emil", "Fee", "Gus"]


class Cup:
    def __init__(self, inuit):
        self.inuit = inuit

    def __call__(self, line, **options):
        command, _, rest = line.partition(" ")
        return self.inuit(f"tournament {command} cup {rest}", **options).output

    def refuses(self, line, status=1):
        head = self.inuit.json("audit cup")["head"]
        said = " ".join(self(line, status=status).split())
        assert self.inuit.json("audit cup")["head"] == head
        return said

    def table(self, number):
        return self.inuit.json("tournament tables cup")["tables"][number - 1]

    def names(self, number):
        return [it["label"] for it in self.table(number)["players"]]

    @property
    def points(self):
        rows = self.inuit.json("tournament standings cup")["standings"]
        return {it["label"]: it["points"] for it in rows}

    @property
    def findings(self):
        report = self.inuit.json("audit cup")
        assert report["ok"]
        return {it["code"]: it["message"] for it in report["findings"]}

    def record(self, table, *lines):
        """A game that the first seat wins."""
        self(f"start --table {table}")
        names = [it["name"] for it in self.inuit.json(f"replay cup-1-{table}")["players"]]
        start = "start: " + " ".join(["a1", "i9", "a9", "i1"][: len(names)])
        end = [f"seen: {names[0]} 15s", "result: 15" + " 0" * (len(names) - 1)]
        self.inuit(f"record cup-1-{table}", stdin="\n".join([start, *lines, *end]))

    def finish(self):
        self("result --table 1 9 7 5 3")
        self("result --table 2 8 6 4")


@pytest.fixture
def cup(inuit):
    """Round 1 is seated, with four at table 1 and three at table 2."""
    Path("roster.txt").write_text("\n".join(NAMES))
    cup = Cup(inuit)
    cup("new --roster roster.txt --seed 1")
    cup("seat")
    assert [len(cup.names(it)) for it in (1, 2)] == [4, 3]
    return cup


def test_a_dash_scores_a_table_of_four_as_one_of_three(cup):
    names = cup.names(1)
    cup("result --table 1 6 - 18 11 --by Kim --reason 'went home'")
    assert [cup.points[it] for it in names] == [1, 0, 5, 3]
    assert cup.table(1)["fish"] == [6, None, 18, 11]
    assert re.search(f"{names[1]} did not play.*Kim.*went home", cup.findings["did-not-play"], re.S)


def test_one_child_cannot_win_alone_but_a_table_may_not_play_at_all(cup):
    cup.refuses("result --table 2 5 - -")
    cup("result --table 2 - - -")
    assert set(cup.points.values()) == {0}
    cup("result --table 1 1 2 3 4")
    cup("seat")


def test_points_for_a_child_who_has_gone_home_are_taken_with_a_warning(cup):
    gone = cup.names(2)[0]
    cup(f"withdraw {gone}")
    assert f"yet given points: {gone}" in cup("result --table 2 5 6 7")
    assert "yet given" not in cup("result --table 1 5 6 7 8")


def test_a_scribes_game_leaves_out_who_has_gone_home(cup):
    names = cup.names(1)
    cup(f"withdraw {names[1]}")
    cup.record(1)
    assert cup.table(1)["fish"] == [15, None, 0, 0]
    assert [cup.points[it] for it in names] == [5, 0, 2, 2]


def test_a_child_who_leaves_a_game_before_her_first_turn_did_not_play(cup):
    cup.record(1, f"leave: {cup.names(1)[2]}")
    assert cup.table(1)["fish"] == [15, 0, None, 0]


def test_a_late_arrival_joins_a_table_of_three_after_another_has_begun(cup):
    cup("start --table 1")
    cup("enter Ivo")
    assert "its seats stay" in cup.refuses("move Ivo --table 1")
    cup("move Ivo --table 2 --by Kim --reason 'late bus'")
    cup("result --table 2 1 2 3 4")
    assert cup.points["Ivo"] == 5
    assert re.search("Ivo.*Kim.*late bus", cup.findings["entrant-joined"], re.S)


def test_a_move_needs_a_free_seat_and_a_child_who_has_not_begun(cup):
    first, second = cup.names(1), cup.names(2)
    assert "four children already" in cup.refuses(f"move {second[0]} --table 1")
    cup(f"move {first[0]} --table 2")
    assert (cup.names(1), cup.names(2)) == (first[1:], [*second, first[0]])
    cup("start --table 2")
    cup.refuses(f"move {first[0]} --table 1")


def test_a_child_with_a_dash_may_play_at_another_table_but_scores_once(cup):
    stray = cup.names(1)[0]
    cup("result --table 1 - 1 2 3")
    cup(f"move {stray} --table 2")
    cup("result --table 2 1 2 3 4")
    assert stray in cup.refuses("correct --table 1 9 1 2 3 --reason oops")
    assert cup.points[stray] == 5


@pytest.mark.parametrize("line", ["swap Ivo Ada", "swap Ada Ivo", "move Ivo --table 2"])
def test_a_withdrawn_child_gets_no_seat(cup, line):
    cup("enter Ivo")
    cup("withdraw Ivo")
    assert "Ivo has withdrawn" in cup.refuses(line)


def test_a_child_takes_the_chair_of_one_who_has_gone_home(cup):
    first, mover = cup.names(1), cup.names(2)[0]
    cup(f"withdraw {first[1]}")
    cup(f"move {mover} --table 1")
    assert cup.names(1) == [first[0], *first[2:], mover]


def test_an_absent_child_has_arrived_only_if_she_is_given_a_seat(cup, inuit):
    first, second = cup.names(1), cup.names(2)
    cup("enter Ivo")
    cup(f"check-in {' '.join(first[1:] + second)} --others-absent")
    cup(f"swap {first[0]} {second[0]}")
    cup(f"swap Ivo {second[1]}")
    entrants = inuit.json("tournament entrants cup")["entrants"]
    assert [it["name"] for it in entrants if it["presence"] == "absent"] == [first[0]]


def test_two_games_with_the_same_child_are_never_both_taken(cup):
    cup("enter Ivo")
    cup("enter Jo")
    cup("seat --again")
    stray = cup.names(1)[0]
    for table, slip in [(1, "- 1 2"), (2, "1 2 3 -")]:
        cup(f"start --table {table}")
        cup(f"result --table {table} {slip}")
        cup(f"move {stray} --table {table + 1}")
    cup("result --table 3 1 2 3 4")
    for table in (1, 2):
        cup.record(table)
    cup("correct --table 3 --clear --reason oops")
    cup("correct --table 1 --counts record --reason checked")
    assert stray in cup("correct --table 2 --counts record --reason checked", status=1)
    assert [cup.table(it)["kind"] for it in (1, 2)] == ["record", "slip"]


def test_a_game_of_some_of_the_children_counts_only_if_the_others_did_not_play(cup, inuit):
    one, other, third = cup.names(2)
    inuit.record("two.jsonl", "start: a1 i9", f"seen: {one} 15s", players=f"{one}, {other}")
    assert third in cup.refuses("result --table 2 --game two.jsonl")
    cup(f"withdraw {third}")
    cup("result --table 2 --game two.jsonl")
    assert cup.table(2)["fish"] == [15, 0, None]


def test_a_wrong_slip_is_taken_back_from_beside_a_good_record(cup):
    cup.record(2)
    cup.refuses("correct --table 2 --clear --counts record --reason 'wrong table'")
    cup("result --table 2 1 2 3")
    cup.refuses("correct --table 2 --clear --counts slip --reason 'wrong table'", status=2)
    cup("correct --table 2 --clear --counts record --reason 'wrong table'")
    assert "1 2 3" in cup.findings["slip-cleared"]
    cup("result --table 2 15 0 0")
    assert (cup.table(2)["kind"], cup.table(2)["disputed"]) == ("record", False)


def test_a_slip_at_the_wrong_table_is_cleared(cup):
    cup("result --table 1 9 7 5 3")
    cup.refuses("correct --table 1 --clear", status=2)
    cup("correct --table 1 --clear --reason 'wrong table' --by Kim")
    assert set(cup.points.values()) == {0}
    assert re.search("9 7 5 3.*Kim.*wrong table", cup.findings["table-cleared"], re.S)
    cup.refuses("correct --table 1 --clear --reason again")
    cup("unseat")


def test_a_cleared_game_does_not_count_again_and_stays_in_the_store(cup, inuit):
    cup.record(2)
    cup("correct --table 2 --clear --reason 'wrong children'")
    assert set(cup.points.values()) == {0}
    assert inuit.json("replay cup-1-2")["end"] == "fish"
    assert inuit.json("tournament start cup --table 2")["game"] != "cup-1-2"
    assert "game-set-aside" in cup.findings


def test_a_final_is_taken_back_for_a_late_entrant(cup):
    cup.finish()
    cup("seat --final")
    said = cup.refuses("enter Ivo")
    assert "unseat" in said
    assert "played" not in said
    cup("unseat --reason 'too early'")
    cup("enter Ivo")
    cup("seat")
    assert "Ivo" in cup.names(1) + cup.names(2)
    assert "too early" in cup.findings["final-unseated"]


def test_a_round_that_has_begun_stays_and_one_taken_back_keeps_who_sits_out(cup):
    cup.finish()
    cup.refuses("unseat")
    cup("sit-out Ada")
    for line in ("seat", "unseat", "seat"):
        cup(line)
    assert "Ada" not in cup.names(1) + cup.names(2)


def test_a_removed_child_is_on_no_list_and_one_who_played_stays(cup):
    ghost, played = cup.names(1)[0], cup.names(2)[0]
    cup(f"remove {ghost} --reason 'other school'")
    cup("result --table 1 1 2 3")
    cup("result --table 2 1 2 3")
    for line in ("standings", "entrants", "tables", "print standings", "print certificates"):
        assert not re.search(rf"\b{ghost}\b", cup(line))
    assert ghost in cup.findings["entrant-removed"]
    assert "table 2" in cup.refuses(f"remove {played}")


def test_a_dash_does_not_let_a_child_be_removed_from_a_game_under_way(cup):
    cup("start --table 2")
    cup("result --table 2 - 1 2")
    cup.refuses(f"remove {cup.names(2)[0]}")


@pytest.mark.parametrize("typed", ["Cleo", "1"])
def test_an_erasure_takes_a_double_entry_that_was_removed(inuit, typed):
    Path("roster.txt").write_text("Cleo\nBen\nCleo")
    cup = Cup(inuit)
    cup("new --roster roster.txt")
    cup("remove 3")
    inuit(f"erase {typed} cup --yes")
    assert "Cleo" not in inuit("export cup").stdout


@pytest.mark.parametrize("line", ["standings", "print standings"])
def test_a_withdrawn_child_is_marked(cup, line):
    cup.finish()
    cup("withdraw Ada")
    assert "Ada [withdrawn]" in cup(line)


def test_a_mended_name_reaches_a_game_under_way_and_is_erased_with_it(cup, inuit):
    old = cup.names(2)[0]
    cup("start --table 2")
    inuit("record cup-1-2", stdin="start: a1 i9 a9\nhack 1 b2")
    cup(f"amend {old} --name Zoltana --reason typo")
    inuit("record cup-1-2", stdin="seen: Zoltana 15s\nresult: 15 0 0")
    assert cup.points["Zoltana"] == 5
    assert "entrant-corrected" in cup.findings
    inuit("erase Zoltana cup --yes")
    for record in ("cup", "cup-1-2"):
        assert not re.search(f"Zoltana|{old}", inuit(f"export {record}").stdout)


def test_a_game_that_is_over_keeps_the_head_on_its_slip(cup, inuit):
    cup.record(2)
    head = inuit.json("replay cup-1-2")["head"]
    cup(f"amend {cup.names(2)[0]} --name Zoltana --reason typo")
    assert (inuit.json("replay cup-1-2")["head"], cup.points["Zoltana"]) == (head, 5)


@pytest.mark.parametrize(("counts", "fish"), [("slip", [1, 15, 0]), ("record", [15, 0, 0])])
def test_a_settled_dispute_is_one_no_more(cup, counts, fish):
    cup.record(2)
    cup("result --table 2 1 15 0")
    table = cup.table(2)
    assert (table["record"], table["slip"], table["disputed"]) == ([15, 0, 0], [1, 15, 0], True)
    assert "slip-disagrees" in cup.findings
    cup(f"correct --table 2 --counts {counts} --reason 'asked the table'")
    assert (cup.table(2)["fish"], cup.table(2)["disputed"]) == (fish, False)
    assert "asked the table" in cup.findings[f"{counts}-counts"]
    assert "slip-disagrees" not in cup.findings
    assert "disagree" not in cup("tables")
    assert not re.search(r"\d ?[rs]?!", cup("standings"))


def certificates(cup, options=""):
    """The words of each certificate."""
    pages = re.findall("<section.*?</section>", cup(f"print certificates {options}"), re.S)
    return [" ".join(re.sub("<.*?>", " ", it).split()) for it in pages]


def test_certificates_are_for_the_whole_day_and_mention_the_final(cup):
    cup.finish()
    cup("seat --final")
    winner = cup.names(1)[3]
    cup("result --table 1 1 2 3 4")
    awards = certificates(cup, "--round 1")
    assert winner in awards[0]
    assert "Rank 1" in awards[0]
    assert ["final" in it for it in awards] == [True] * 4 + [False] * 3


def test_a_tie_in_the_final_is_told_and_german_has_its_commas(cup):
    cup("result --table 1 9 9 9 3")
    cup("result --table 2 8 6 4")
    cup("seat --final")
    cup("result --table 1 12 12 9 4")
    assert ["Shared place 1" in it for it in certificates(cup)[:3]] == [True, True, False]
    assert "A tie in the final" in cup("standings")
    assert "3,33" in certificates(cup, "--lang de")[1]


def test_a_space_makes_no_other_age_group_and_an_accent_no_other_letter(inuit):
    Path("roster.csv").write_text("Name,Group\nZoe,U10\nÖmer,U 10\nŁukasz,u10", encoding="utf-8")
    cup = Cup(inuit)
    cup("new --roster roster.csv --groups-separate")
    cup("seat")
    assert re.findall("Zoe|Ömer|Łukasz", cup("print seating"))[-3:] == ["Łukasz", "Ömer", "Zoe"]
    cup("result --table 1 3 2 1")
    rows = inuit.json("tournament standings cup --group U10")["standings"]
    assert [it["group_rank"] for it in rows] == [1, 2, 3]
    cup("standings --csv ranks.csv")
    assert ",fish 1,group_rank,presence" in Path("ranks.csv").read_text(encoding="utf-8")


def test_age_groups_have_their_own_ranks_everywhere_and_namesakes_are_told_apart(inuit, organiser):
    Path("roster.csv").write_text(
        "Name,Class,Group\nAnna Müller,1a,U8\nAnna Müller,1b,U8\nBen,3a,U10\nCleo,3a,U10"
    )
    cup = Cup(inuit)
    cup("new --roster roster.csv --groups-separate")
    cup("seat")
    cup("result --table 1 9 1")
    cup("result --table 2 6 5")
    ranks = {name: str(seat + 1) for it in (1, 2) for seat, name in enumerate(cup.names(it))}
    assert {"Anna Müller (1a)", "Anna Müller (1b)"} < set(ranks)
    tables = organiser.get("tournaments/cup/standings")["tables"]
    assert {row[1]: row[0] for it in tables for row in it["rows"][1:]} == ranks
    for name, rank in ranks.items():
        assert re.search(rf"{rank} +{re.escape(name)}", cup("standings"))
        assert [f"Rank {rank}" in it for it in certificates(cup) if name in it] == [True]


def test_a_late_child_with_no_age_group_does_not_win_by_herself(inuit):
    Path("roster.csv").write_text("Name,Group\nAda,U8\nBen,U8")
    cup = Cup(inuit)
    cup("new --roster roster.csv --groups-separate")
    cup("seat")
    cup("enter Ivo")
    cup("move Ivo --table 1")
    cup("result --table 1 9 5 1")
    assert ["Rank 3" in it for it in certificates(cup) if "Ivo" in it] == [True]


def test_every_change_is_in_the_log_with_who_and_why(cup, inuit):
    one, other = cup.names(1)[0], cup.names(2)[0]
    lines = [
        f"swap {one} {other}",
        "withdraw Ada",
        "return Ada",
        "enter Ivo",
        "remove Ivo",
        "unseat",
    ]
    for number, line in enumerate(lines):
        cup(f"{line} --by Kim{number} --reason why{number}")
        assert re.search(
            f"Kim{number}.*why{number}|why{number}.*Kim{number}", inuit("log cup").stdout, re.S
        )


def absent(inuit):
    entrants = inuit.json("tournament entrants day")["entrants"]
    return [it["name"] for it in entrants if it["presence"] == "absent"]


def test_each_check_in_adds_to_the_last(inuit):
    Path("roster.txt").write_text("Ada\nBen\nCleo\nDara")
    inuit("tournament new day --roster roster.txt")
    inuit("tournament check-in day Ada")
    inuit("tournament enter day Ivo")
    inuit("tournament check-in day Ben")
    assert absent(inuit) == ["Cleo", "Dara"]
    inuit("tournament check-in day Ben Cleo --others-absent")
    assert absent(inuit) == ["Ada", "Dara", "Ivo"]


@pytest.mark.parametrize("before", ["seat day", "check-in day Ada Ben Cleo"])
def test_a_check_in_makes_nobody_absent_who_has_been_seated_or_checked_in(inuit, before):
    Path("roster.txt").write_text("Ada\nBen\nCleo")
    inuit("tournament new day --roster roster.txt")
    inuit(f"tournament {before}")
    inuit("tournament check-in day Ben")
    assert absent(inuit) == []


def test_the_audit_tells_of_a_child_who_took_the_seat_of_one_who_is_here(cup):
    cup("enter Ivo")
    cup(f"swap Ivo {(replaced := cup.names(2)[0])} --by Kim")
    assert (
        f"Ivo joined table 2 in the place of {replaced}. Entered by Kim"
        in cup.findings["seat-taken"]
    )


def test_a_child_who_withdrew_and_came_back_began_no_roll_call(inuit):
    Path("roster.txt").write_text("Ada\nBen\nCleo")
    for line in (
        "new day --roster roster.txt",
        "withdraw day Cleo",
        "return day Cleo",
        "check-in day Ada",
    ):
        inuit(f"tournament {line}")
    assert absent(inuit) == ["Ben"]
    assert "--others-absent" in inuit("tournament check-in day Ada").stderr
