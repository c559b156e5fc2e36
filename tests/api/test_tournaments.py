"""Running a tournament from Python does what the commands do."""

import shlex
from pathlib import Path

import pytest

import inuit as library
from inuit import Refusal, Tournament
from inuit.cli.tournament.group import tournament as group

NAMES = ["Ada", "Ben", "Chloé", "Dora", "Emil", "Finn", "Gül"]
WON = "start: a1 i9\nseen: Ada 15s\nresult: Ada=15, Ben=0"

DAY = [
    (
        "settings --tie-breaks wins --classes-apart",
        lambda it: it.settings(tie_breaks=["wins"], classes_apart=True, by="Kim"),
    ),
    (
        "enter Hugo --class 3b --group small",
        lambda it: it.enter("Hugo", school_class="3b", group="small", by="Kim"),
    ),
    (
        "amend Hugo --name Hugh --same-child --class 3a --reason typo",
        lambda it: it.amend(
            "Hugo", name="Hugh", same_child=True, school_class="3a", reason="typo", by="Kim"
        ),
    ),
    ("remove 8", lambda it: it.remove(8, by="Kim")),
    ("check-in 1 2 3 4 5 6", lambda it: it.check_in(1, 2, 3, 4, 5, 6, by="Kim")),
    ("sit-out Ada", lambda it: it.sit_out("Ada", by="Kim")),
    ("withdraw Ben Dora", lambda it: it.withdraw("Ben", "Dora", by="Kim")),
    ("return Ada Ben Dora", lambda it: it.return_("Ada", "Ben", "Dora", by="Kim")),
    ("pin Ada --table 2", lambda it: it.pin("Ada", table=2, by="Kim")),
    ("seat", lambda it: it.seat(by="Kim")),
    ("unseat", lambda it: it.unseat(by="Kim")),
    ("seat", lambda it: it.seat(by="Kim")),
    ("seat --again", lambda it: it.seat(again=True, by="Kim")),
    ("swap Ben Emil", lambda it: it.swap("Ben", "Emil", by="Kim")),
    ("move Gül --table 1", lambda it: it.move("Gül", table=1, by="Kim")),
    ("clock 25", lambda it: it.clock(25, by="Kim")),
    ("result --table 1 9 5 - 1", lambda it: it.result(table=1, points=[9, 5, None, 1], by="Kim")),
    ("result --table 2 3 2 1", lambda it: it.result(table=2, points=(3, 2, 1), by="Kim")),
    (
        "correct --table 2 --clear --reason no",
        lambda it: it.correct(table=2, clear=True, reason="no", by="Kim"),
    ),
    ("result --table 2 1 2 3", lambda it: it.result(table=2, points=[1, 2, 3], by="Kim")),
    ("end", lambda it: it.end(by="Kim")),
    ("seat --final", lambda it: it.seat(final=True, by="Kim")),
    (
        "correct --round 1 --table 2 1 2 4 --reason x",
        lambda it: it.correct(round=1, table=2, points=[1, 2, 4], reason="x", by="Kim"),
    ),
]


@pytest.fixture
def pair():
    return Tournament.create("cup", roster=["Ada", "Ben"], seed=1).seat()


def code_of(call):
    with pytest.raises(Refusal) as refused:
        call()
    assert refused.value.words
    return refused.value.code


def test_a_day_gives_the_events_that_the_commands_give(inuit, db):
    Path("roster.txt").write_text("\n".join(NAMES), encoding="utf-8")
    inuit("tournament new typed --roster roster.txt --seed 1")
    cup = Tournament.create("cup", roster=NAMES, seed=1)
    for line, call in DAY:
        command, *rest = shlex.split(line)
        inuit(["tournament", command, "typed", *rest, "--by", "Kim"])
        before, cup = cup, call(cup)
        assert before != cup == Tournament.load("cup")
    said = {"typed": [], "cup": []}
    for change in inuit.json_lines("log --all")[2:]:
        # Only the first of the two days to mend a name records that she is on the other too.
        events = (it for it in change["events"] if it["type"] != "entrants_matched")
        said[change["name"]] += [(it["type"], it["data"], it["texts"]) for it in events]
    assert said["cup"] == said["typed"]
    assert [it.as_json() for it in cup.standings()] == inuit.json("tournament standings typed")[
        "standings"
    ]


def test_every_command_has_its_method():
    elsewhere = {"new": "create", "list": "load", "tables": "rounds", "return": "return_"}
    assert [
        it
        for it in group.commands
        if not hasattr(Tournament, elsewhere.get(it, it.replace("-", "_")))
    ] == []


def test_a_roster_is_names_or_files(caplog):
    Path("3a.csv").write_text("Ben;x\nAda;y\n")
    from_file = Tournament.create(
        "a", roster="3a.csv", columns="name,class", title="Cup", rules="beginner"
    )
    assert [(it.name, it.school_class) for it in from_file.entrants] == [("Ben", "x"), ("Ada", "y")]
    assert (from_file.title, from_file.rules.name) == ("Cup", "beginner")
    named = Tournament.create("b", roster=[Path("3a.csv"), "Name", "Ada"], columns="name,-")
    assert [it.name for it in named.entrants] == ["Ben", "Ada", "Name", "Ada"]
    assert caplog.text.count("Ada") == 1
    for wrong in (["3a.csv"], [("Ada", "3a")]):
        with pytest.raises(TypeError, match="files as Paths"):
            Tournament.create("c", roster=wrong)


def test_days_are_carried_over_matched_and_ranked_as_a_season(inuit, pair):
    pair.result(table=1, points=[9, 1])
    Tournament.create("two", earlier=pair).seat().result(table=1, points=[4, 4])
    Tournament.create("three", roster=["Addie", "Cem"]).seat().result(table=1, points=[4, 4]).match(
        "Addie", pair, "Ada"
    )
    with library.Store() as store:
        season = store.season(pair, "two", "three", best=2)
        assert code_of(lambda: store.season("cup", best=0)) == "bad-argument"
    assert season.as_json() == inuit.json("season cup two three --best 2")
    assert len(season.standings) == 3


def test_a_game_is_handed_in_as_an_object_and_an_earlier_tournament_stays_as_it_was(pair):
    started = pair.start(table=1)
    game = library.load("cup-1-1").play(WON)
    done = started.result(table=1, game=game)
    assert (done.standings()[0].name, done.games[1, 1], library.load("cup-1-1")) == (
        "Ada",
        game,
        game,
    )
    assert (started.games[1, 1].position.end, started.rounds[0].tables[0].fish, pair.games) == (
        None,
        None,
        {},
    )


def test_a_dispute_is_logged_and_settled(pair, caplog):
    Path("t.txt").write_text(f"players: Ada, Ben\n{WON}")
    cup = pair.result(table=1, points=[2, 3]).result(table=1, game="t.txt")
    assert (cup.rounds[0].tables[0].disputed, "slip" in caplog.text) == (True, True)
    assert code_of(cup.end) == "dispute-open"
    assert cup.correct(table=1, counts="record", reason="signed").end().standings()[0].name == "Ada"


def test_sheets_that_are_refused_stop_no_other(pair):
    Path("typed").mkdir()
    Path("typed/good.txt").write_text(f"round: 1\ntable: 1\nplayers: Ada, Ben\n{WON}")
    Path("typed/lost.txt").write_text(f"players: Ada, Ben\n{WON}")
    with pytest.raises(Refusal, match="All others") as refused:
        pair.sheets("typed")
    assert [(it.code, Path(it.place.source).name) for it in refused.value.refusals] == [
        ("sheet-without-place", "lost.txt")
    ]
    assert Tournament.load("cup") == pair.sheets("typed/good.txt") != pair


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda it: it.result(table=1, points=[1, -2]), "bad-argument"),
        (lambda it: it.result(table=1, points="95"), "bad-argument"),
        (lambda it: it.result(table=2, points=[1, 2]), "no-such-table"),
        (lambda it: it.correct(table=1, points=[1, 2]), "no-reason"),
        (lambda it: it.settings(tie_break=["wins"]), "bad-argument"),
        (lambda it: it.withdraw("Nobody"), "no-such-entrant"),
        (lambda it: it.withdraw(True), "bad-argument"),
        (lambda it: it.withdraw(["Ada"]), "bad-argument"),
        (lambda it: it.print("menu"), "bad-argument"),
        (lambda it: Tournament.create("cup", roster=["Cem"]), "already-exists"),
        (lambda it: Tournament.create("new", roster=["Cem", " "]), "empty-name"),
        (lambda it: Tournament.create("new", roster="nowhere.csv"), "no-file"),
    ],
)
def test_a_wrong_call_is_refused_in_words_and_stores_nothing(inuit, pair, call, code):
    before = inuit.json_lines("log --all")
    assert code_of(lambda: call(pair)) == code
    assert inuit.json_lines("log --all") == before


def test_a_result_is_given_in_one_way(pair):
    for ways in ({}, {"points": [1, 2], "game": "g"}):
        with pytest.raises(TypeError, match="one of these"):
            pair.result(table=1, **ways)
    with pytest.raises(TypeError, match="seat order"):
        pair.result(table=1, points={9, 5})


def test_it_keeps_to_its_store_in_another_folder_and_under_another_name(monkeypatch):
    cup = Tournament.create("Zoltana", roster=["Zoltana", "Ben"], db="club.db")
    with library.Store("club.db") as store:
        assert store.erase("Zoltana").renamed == {"Zoltana": "erased"}
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert [it.name for it in cup.seat().entrants] == ["Entrant 1", "Ben"]


def test_an_archive_is_printed_but_not_changed(inuit, pair):
    inuit("export cup -o cup.zip")
    assert pair.print("seating") == inuit("tournament print cup seating").stdout
    assert "Ada" in Tournament.load("cup.zip").print("slips")
    assert code_of(Tournament.load("cup.zip").unseat) == "day-not-stored"


def test_points_do_not_reach_children_whom_the_caller_has_not_seen_there(inuit):
    cup = Tournament.create("cup", roster=NAMES, seed=1).seat()
    now = cup.swap(*(table.players[0].entrant for table in cup.rounds[0].tables))
    points = [1] * len(now.rounds[0].tables[0].players)
    assert code_of(lambda: cup.result(table=1, points=points)) == "seated-anew"
    assert now.result(table=1, points=points).rounds[0].tables[0].fish == points


def test_the_mark_of_a_mended_name_works_after_the_former_is_erased(inuit):
    for number in range(6):  # The mark comes from random salts.
        with library.Store(db := f"{number}.db") as store:
            cup = Tournament.create("cup", roster=["Ada Meyr", "Ben"], db=db).seat().start(table=1)
            cup.result(table=1, game=cup.games[1, 1].play("start: a1 i9\nstop: time\nresult: 0 0"))
            cup.amend("Ada", name="Ada Meyer", reason="typo")
            marks = [it.mark for it in store.erase("Ada Meyr").doubtful]
            store.erase("Ada Meyr", also=marks)
        assert "Mey" not in inuit(f"log --all --db {db}").stdout
