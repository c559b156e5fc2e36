"""`inuit publish`."""

import os
import re
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from inuit.features.publishing.names import PublicNames
from inuit.features.seasons.season import Season
from inuit.tournament.entries import Child
from tests.leagues import generated_sheet, open_day, play_round, record_round
from tests.stories import cup_of

CHILDREN = [
    "Zoltana Quirinsen,Owls",
    "Zoltana Quastheim,Foxes",
    "Xaver Wolkenried,Owls,Wolkenried's lot",
]
FAMILY_NAMES = ["Quirinsen", "Quastheim", "Wolkenried", "Vertippt", "Gestrichen", "Yvette"]


def everything_in(folder):
    """Every file's name and content, and those of the members of each archive."""
    found = []
    for path in filter(Path.is_file, Path(folder).rglob("*")):
        found += [str(path).encode(), path.read_bytes()]
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as packed:
                found += [it.encode() + packed.read(it) for it in packed.namelist()]
    return b"\n".join(found).decode(errors="replace").casefold()


def files_in(folder):
    return sorted(
        it.relative_to(folder).as_posix() for it in Path(folder).rglob("*") if it.is_file()
    )


def page(path):
    return Path(path).read_text(encoding="utf-8")


@pytest.fixture
def cup(inuit):
    """Names stand in every place where a tournament or a game can hold text."""
    name = "QuirinsenCup"
    open_day(inuit, name, "Zoltana Vertippt,Owls", *CHILDREN[1:], "Uta Gestrichen")
    inuit(
        f"tournament amend {name} 1 --name 'Zoltana Quirinsen' --reason 'not Vertippt' --by Yvette"
    )
    inuit(f"tournament remove {name} Uta")
    record_round(inuit, name)
    inuit(f"note {name}-1-1 'Xaver Wolkenried cried' --turn 2")
    inuit(
        f"correct {name}-1-1 'title: Quastheim against all' --reason 'said Quirinsen' --by Yvette"
    )
    play_round(inuit, name, {1: 9})
    inuit(f"tournament end {name}")
    return name


@pytest.mark.parametrize(
    ("naming", "hidden"), [("short", []), ("none", ["Zoltana", "Xaver", "Owls", "Foxes"])]
)
def test_what_is_hidden_is_in_no_byte_and_no_file_name(inuit, cup, naming, hidden):
    said = inuit(f"publish {cup} -o site --names {naming}").stderr
    assert files_in("site") == ["games/1-1.html", "index.html", "tournament.zip"]
    content = everything_in("site")
    assert [it for it in (*FAMILY_NAMES, "cried", *hidden) if it.casefold() in content] == []
    assert '"QuirinsenCup" may hold a name that is to be hidden, so the site has "…Cup"' in said
    shown = ["Zoltana Q. (Owls)", "Xaver W."] if naming == "short" else ["Entrant 1", "Entrant 3"]
    assert all(
        it in page(f"site/{file}") for it in shown for file in ("index.html", "games/1-1.html")
    )


def test_full_names_still_come_without_notes_and_with_an_anonymous_archive(inuit, cup):
    inuit(f"publish {cup} -o site --names full")
    assert "Zoltana Quirinsen" in page("site/games/1-1.html")
    assert not re.search("cried|yvette|vertippt", everything_in("site"))
    with zipfile.ZipFile("site/tournament.zip") as packed:
        assert not any(b"Zoltana" in packed.read(it) for it in packed.namelist())


def test_anyone_can_check_it_with_the_command_on_the_page(inuit, cup, monkeypatch):
    inuit(f"publish {cup} -o site")
    head = inuit.json(f"tournament standings {cup}")["head"]
    monkeypatch.chdir("site")
    assert head in page("index.html")
    command = re.search("<code>inuit (audit .*?)</code>", page("index.html"))[1]
    assert inuit.json(command)["ok"]


@pytest.mark.parametrize(
    ("children", "labels"),
    [
        ("Ada Meyer; Ben Roth; Cem", "Ada M.; Ben R.; Cem"),
        ("Ada Meyer; Ada Müller; Ada Li", "Ada Me.; Ada Mü.; Ada L."),
        ("Ben Roth,3a; Ben Rot,3b; AdaMeyer", "Ben Ro.; Ben R. (3b); Ada M."),
        ("Ada Meyer,3a; Ada Meier,3b", "Ada M. (3a); Ada M. (3b)"),
        (
            "Ada Li,3a; Ada Lu,3a; Ada; ada",
            "Ada L., entrant 1; Ada L., entrant 2; Ada, entrant 3; ada, entrant 4",
        ),
        ("Anna-Lena Marie von Berg; Ömer Çelik (neu); Kid 7", "Anna-Lena B.; Ömer Ç.; Kid"),
        ("ada.meyer@school.example; 王小明", "ada m.; Entrant 2"),
    ],
)
def test_short_names_tell_children_apart(children, labels):
    season = Season({"cup": cup_of([Child(*it.split(",")) for it in children.split("; ")])})
    assert "; ".join(PublicNames(season, "short").labels.values()) == labels


def test_a_title_loses_only_what_is_hidden():
    season = Season({"cup": cup_of([Child("Ada Winter"), Child("Cem Kaya")])})
    titles = ["Kayanak with Ada", "winter cup of the Kayas"]
    assert list(map(PublicNames(season, "short").cleaned, titles)) == [
        "Kayanak with Ada",
        "… cup of the …s",
    ]
    assert PublicNames(season, "none").cleaned(titles[0]) == "Kayanak with …"
    assert PublicNames(season, "none").cleaned("adavscem cup") == "… cup"
    assert PublicNames(season, "short", "Winter league").cleaned("Winter cup") == "Winter cup"


@pytest.mark.parametrize("naming", ["short", "none"])
@pytest.mark.parametrize("title", ["adameyer-cup", "meyercup", "Farewell to Le", "小明 王小明杯"])
def test_a_short_name_or_one_that_is_run_into_a_word_is_hidden_too(naming, title):
    season = Season({"cup": cup_of([Child("Ada Meyer"), Child("Minh Le"), Child("王小明")])})
    assert not re.search(r"meyer|\bLe\b|王小明", PublicNames(season, naming).cleaned(title))


def test_a_name_that_cannot_be_shortened_is_pointed_out(inuit):
    open_day(inuit, "cup", "ben-roth", "Ada")
    assert "shown whole: ben-roth." in inuit("publish cup -o site").stderr


def test_a_child_who_stayed_away_is_not_shown(inuit):
    open_day(inuit, "day1", *CHILDREN)
    inuit("tournament new day2 --from day1")
    for name in ("day1", "day2"):
        inuit(f"tournament check-in {name} 1 2")
        play_round(inuit, name, {1: 3})
    inuit("publish day1 day2 -o site")
    content = everything_in("site")
    assert ("zoltana" in content, "xaver" in content) == (True, False)


def test_other_sites_in_the_folder_are_no_earlier_site(inuit):
    open_day(inuit, "cup", *CHILDREN)
    for line in ("-o school/day-1", "-o school", "-o school --force"):
        inuit(f"publish cup {line}")
    assert Path("school/day-1/index.html").exists()


def test_an_archive_that_would_give_a_name_away_is_left_out(inuit):
    Path("house.toml").write_text('name = "Wolkenried box"\nextends = "beginner"')
    open_day(inuit, "cup", *CHILDREN, more="--rules house.toml")
    assert "The archive is left out" in inuit("publish cup -o site").stderr
    assert "wolkenried" not in everything_in("site")


def test_a_season_has_a_folder_a_day_and_each_link_leads_to_a_file(inuit, cup):
    inuit(f"tournament new day2 --from {cup} --title '<b>Spring</b>'")
    record_round(inuit, "day2", 1)
    inuit(f"publish {cup} day2 -o site --best 1 --title 'Winter & spring' --lang de")
    assert "Winter &amp; spring" in page("site/index.html")
    assert "&lt;b&gt;Spring" in page("site/day-2/games/1-1.html")
    reached = {Path("site/index.html").resolve()}
    for path in Path("site").rglob("*.html"):
        assert "<b>Spring" not in page(path)
        links = re.findall(r'(?:href|src)="([^"#]*)', page(path))
        reached |= {(path.parent / it).resolve() for it in links if it and it != "data:,"}
    assert reached == {Path("site", it).resolve() for it in files_in("site")}
    assert len(reached) == 7


def test_nothing_is_overwritten_unasked_and_no_earlier_page_keeps_a_name(inuit, cup):
    inuit(f"tournament new day2 --from {cup}")
    inuit(f"publish {cup} day2 -o site --names full")
    Path("site/day-1/mine.txt").write_text("The school's own")
    before = everything_in("site")
    assert "exists already. Add --force" in inuit(f"publish {cup} -o site", status=2).stderr
    assert everything_in("site") == before
    inuit(f"publish {cup} -o site --force")
    assert files_in("site") == ["day-1/mine.txt", "games/1-1.html", "index.html", "tournament.zip"]
    assert "quirinsen" not in everything_in("site")
    inuit(f"export {cup} -o site/tournament.zip --force")
    assert (
        "the record itself" in inuit("publish site/tournament.zip -o site --force", status=2).stderr
    )


def test_a_damaged_game_is_named_and_nothing_is_published(inuit, cup):
    with closing(sqlite3.connect(os.environ["INUIT_DB"])) as store, store:
        store.execute("UPDATE personal SET text = 'x' WHERE text LIKE '%cried'")
    said = inuit(f"publish {cup} -o site", status=1).stderr
    assert f"The game of {cup} in round 1 at table 1 cannot be published" in said
    assert not Path("site").exists()
    assert 'There is no "cpu"' in inuit("publish cpu -o site", status=2).stderr


def test_a_day_under_way_says_so_and_seats_keep_their_children(inuit):
    open_day(inuit, "cup", "Ada Meyer", "Ben Roth")
    inuit("publish cup -o empty")
    first, second = (it["name"] for it in inuit.json("tournament seat cup")["tables"][0]["players"])
    inuit(
        "record t.jsonl --from -", stdin=generated_sheet([second.split()[0], first.split()[0]], 1)
    )
    inuit("tournament result cup --table 1 --game t.jsonl")
    assert "cup is not over" in inuit("publish cup -o site").stderr
    assert "can still change" in page("site/index.html")
    assert f'"names":["{second[:5]}.","{first[:5]}."]' in page("site/games/1-1.html")


@pytest.mark.parametrize(
    ("roster", "columns", "labels"),
    [
        (
            'Student\n"Okoro, Jr., Tomas"\n"Lindqvist, Rafi, III"\n"Baird Jr., Colm"\n"Prado, Nuno Jr."',
            "",
            ["Tomas O.", "Rafi L.", "Colm B.", "Nuno P."],
        ),
        (
            "Nachname,Vorname\nNguyen,Van Minh\nFerrer Ibáñez,Lucía\nvan der Molen,Sanne\nHerr,Lina",
            "",
            ["Van Minh N.", "Lucía F.", "Sanne M.", "Lina H."],
        ),
        (
            "First name,Last name\nTomas,Okoro Jr.\nMinh,Le\n小明,王",
            "",
            ["Tomas O.", "Minh L.", "小明"],
        ),
        (
            "Name\nTomas Okoro Jr.\nNguyen Van Minh\nAda Meyer\nTran Thi Mai",
            "",
            ["Tomas O.", "Entrant 2", "Ada M.", "Entrant 4"],
        ),
        (
            "Name\nMeyer Ada\nMüller Lena\nSchmidt Jonas\nRoth Ben",
            "",
            [f"Entrant {n}" for n in "1234"],
        ),
        (
            "Name\nNguyen Van Minh\nRoth Ben\nFerrer Ibáñez Lucía\nOkoro Jr. Tomas",
            "--columns last-first",
            ["Van Minh N.", "Ben R.", "Lucía F.", "Tomas O."],
        ),
        ("Name\nNguyen\nRoth Ben", "--columns last-first", ["Entrant 1", "Ben R."]),
        ("Nachname,Vorname\nNguyen,\nRoth,Ben", "", ["Entrant 1", "Ben R."]),
        ("Nachname,Vorname\nNguyen,\nFerrer Ibáñez,", "", ["Entrant 1", "Entrant 2"]),
        ('Surname,Class\nNguyen,3a\n"Roth, Ben",3a', "", ["Entrant 1", "Ben R."]),
        ("First name\nAda\nBen", "", ["Ada", "Ben"]),
        *(
            (
                f'{it},Class\nWinter Tjark,3a\nAda Meyer,3a\n"Roth, Ben",3a',
                "",
                ["Entrant 1", "Entrant 2", "Ben R."],
            )
            for it in (
                "Name/Vorname",
                "Nachname Vorname",
                "Nach- und Vorname",
                "NACH- UND VORNAME",
                "Nach-/Vorname",
                "Zu- und Vorname",
                "Familien- und Vorname",
                '"Last, First"',
                "Kind,Klasse\nName/Vorname",
            )
        ),
        *(
            (f"{it},Class\nAda Meyer,3a\nBen Roth,3a", "", ["Ada M.", "Ben R."])
            for it in ("Vorname Name", "Vor- und Nachname", "Name (first and last)")
        ),
        ("Name/Vorname\nWinter Tjark\nRoth Ben", "--columns last-first", ["Tjark W.", "Ben R."]),
    ],
)
def test_a_short_name_shows_no_last_name_and_is_a_number_where_in_doubt(
    inuit, roster, columns, labels
):
    Path("roster.csv").write_text(roster, encoding="utf-8")
    inuit(f"tournament new day1 --roster roster.csv {columns}")
    inuit("tournament new day2 --from day1")
    said = inuit("publish day2 -o site")
    assert f"called: {'; '.join(labels)}\n" in said.stdout
    assert ("not clear which word" in said.stderr) == any("Entrant" in it for it in labels)


def test_one_childs_label_is_mended_for_all_her_days(inuit):
    open_day(inuit, "day1", "Nguyen Van Minh", "Ada Meyer")
    inuit("tournament new day2 --from day1 --title 'Minh v Nguyen'")
    inuit("tournament amend day1 1 --short-name 'Minh N.' --reason site")
    assert "called: Minh N.; Ada M." in inuit("publish day1 day2 -o site").stdout
    assert "Minh v …" in page("site/day-2/index.html")
    assert "nguyen" not in everything_in("site")


def test_a_mended_name_keeps_the_part_that_stayed(inuit):
    Path("roster.csv").write_text("Last name,First name\nNguyn,Van Minh\nMeyer,Ada")
    inuit("tournament new cup --roster roster.csv")
    inuit("tournament amend cup 1 --name 'Van Minh Nguyen' --reason typo")
    assert "called: Van Minh N.; Ada M." in inuit("publish cup -o site").stdout


@pytest.mark.parametrize(
    ("change", "label"),
    [
        ("--class 3a", "Entrant 1"),
        ("--name Nguyen", "Entrant 1"),
        ("--name 'Nguyn Tran'", "Entrant 1"),
        ("--name 'Tran Nguyn'", "Entrant 1"),
        ("--name 'Nguyen, Minh'", "Minh N."),
    ],
)
def test_a_last_name_that_stands_alone_stays_hidden_when_it_is_mended(inuit, change, label):
    Path("roster.csv").write_text("Last name,First name\nNguyn,\nMeyer,Ada")
    inuit("tournament new cup --roster roster.csv")
    inuit(f"tournament amend cup 1 {change} --reason typo")
    assert f"called: {label}; Ada M." in inuit("publish cup -o site").stdout
    assert "nguy" not in everything_in("site")


def test_parents_are_told_the_date_and_which_points_are_which(inuit):
    open_day(inuit, "day1", "Ada Meyer", "Ben Roth")
    play_round(inuit, "day1", {1: 9})
    inuit("tournament new day2 --from day1")
    inuit("publish day1 day2 -o site")
    date = inuit.json_lines("tournament list")[0]["date"]
    for path in ("site/index.html", "site/day-1/index.html"):
        assert all(it in page(path) for it in (f"<time>{date}</time>", "wins 5 place points"))
    headings = re.findall(r"<th(?: class=\"name\")?>(.*?)</th>", page("site/day-1/index.html"))
    assert headings == ["Rank", "Name", "Place points", "R1", "Share", "Wins", "Opponents"]
    assert "9 fish points" in page("site/day-1/index.html")
