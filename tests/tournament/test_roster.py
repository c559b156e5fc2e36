import re
from pathlib import Path

import pytest

from inuit.tournament.entries import Child
from inuit.tournament.rosters.reader import read_rosters
from inuit.tournament.rosters.roster import Layout, RosterFile
from inuit.views.refusals import explain
from tests.stories import refused
from tools.generators.workbooks import WORKBOOKS, Tab, xlsx, zipped

CHILDREN = [Child("Chloé Weiß", "3b", "U8"), Child("Ben O'Neil", None, "U10")]


def roster(*contents, **layout):
    named = contents[0].items() if isinstance(contents[0], dict) else enumerate(contents)
    files = [
        RosterFile(str(name), it if isinstance(it, bytes) else it.encode()) for name, it in named
    ]
    return read_rosters(files, Layout(**layout))


def read(text, encoding="utf-8", **layout):
    found = roster(text if isinstance(text, bytes) else text.encode(encoding), **layout)
    return [Child(*it[:3]) for it in found.children]


def told(found):
    return "; ".join("|".join(filter(None, child[:3])) for child in found.children)


def left_out(found):
    return {it.line: it.reason.code.removeprefix("row-") for it in found.lists[0].left_out}


def workbook(**sheets):
    return xlsx(*(Tab(rows, name) for name, rows in sheets.items()))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "Name,Class,Age group\nChloé Weiß,3b,U8\nBen O'Neil,,U10",
        "Winter cup, 2026;;\r\n;;\r\nNAME;VORNAME;Klasse;Altersklasse\r\nWeiß;Chloé;3b;U8\r\n;;;\r\nO'Neil;Ben;;U10\r\n",
        "No.\tFirst name\tLast name\tClub\tGroup\n1\tChloé\t Weiß \t3b\tU8\n2\tBen\tO'Neil\t\tU10\n\n",
        'sep=;\nTeilnehmer\n"Schüler/in";"Klasse";"Verein";"Gruppe"\n"Chloé Weiß";3b;X;U8\n"Ben O\'Neil";;Y;U10',
    ],
)
def test_rosters_as_people_save_them(text, encoding):
    assert read(text, encoding) == CHILDREN


@pytest.mark.parametrize(
    "text",
    ["Ada\n-----\nBen\nAda\n", "1. Ada\n2. Ben\n\n3. Ada", "Participants\nName\nAda\nBen\nAda"],
)
def test_a_plain_list_in_which_two_children_share_a_name(text):
    assert [child.name for child in read(text)] == ["Ada", "Ben", "Ada"]


def test_under_a_single_heading_a_comma_is_part_of_the_name():
    assert read('Name\nWeiß, Chloé\n"O\'Neil, Ben"') == [Child("Chloé Weiß"), Child("Ben O'Neil")]


def test_a_workbook_with_a_title_numbers_and_a_second_sheet():
    content = workbook(
        notes=[["bring cake"]], list=[["Cup"], [], [None, "Name", "Age"], [None, "Ada", 8.0]]
    )
    assert read(content) == [Child("Ada", None, "8")]


@pytest.mark.parametrize(
    ("content", "flag", "layout"),
    [
        ("Weiß,Chloé\nO'Neil,Ben", "--columns last,first", {"columns": ["last,first"]}),
        ("Nom;Prénom\nWeiß;Chloé\nO'Neil;Ben", "--skip 1", {"columns": ["last,first"], "skip": 1}),
        (
            "Name,Name 2\nEva Weiß,Chloé Weiß\nTom O'Neil,Ben O'Neil",
            "--columns -,name",
            {"columns": ["-,name"]},
        ),
        (
            workbook(a=[["Name"], ["Eve"]], b=[["Name"], ["Chloé Weiß"], ["Ben O'Neil"]]),
            "--sheet",
            {"sheets": ["B"]},
        ),
    ],
    ids=["no headings", "unknown headings", "two names", "two sheets"],
)
def test_what_is_ambiguous_names_the_flag_that_settles_it(content, flag, layout):
    assert flag in explain(refused(read, content))
    assert [child.name for child in read(content, **layout)] == [child.name for child in CHILDREN]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("", "empty-roster"),
        ("Name,Class\n", "empty-roster"),
        ("Cup\nClass\n3b", "no-name-column"),
        ("Name,Class\n,3b", "row-without-name"),
        ("Name\n" + "x" * 81, "text-too-long"),
        ('Name,Class\n"Ada,3b\nBen,3a\nEve,3c', "bad-csv"),
        ("Ada\n" * 20_001, "too-many-rows"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "wrong-kind-of-file"),
        ("Name,Class,Parent\nLina,3a,Eva\n,,Ali", "row-without-name"),
        (workbook(a=[["Name", "Child"], ["Eva Berger", "=C2"]]), "not-calculated"),
        ("Parent,Class\nEva Berger,3a", "no-name-column"),
        ("Name,Parent,Class\n,Eva Berger,3a\nEmre,Ali Yilmaz,3b", "row-without-name"),
        ("<?xml version='1.0'?><Workbook><Row>Lina</Row></Workbook>", "not-a-roster"),
        (workbook(a=[["Name"], ['=B2&" "&C2']]), "not-calculated"),
        ("".join(f"Name,Class,{'x' * n}y\nAda,3a,\n" for n in range(21)), "too-many-tables"),
        ("<table><tr><td>Ada<![x]></table>", "not-a-roster"),
        (b"PK\x03\x04 cut off", "damaged-zip"),
        (
            zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ""}),
            "not-a-roster",
        ),
        (zipped({"xl/workbook.xml": "<broken"}), "damaged-zip"),
        (zipped({"xl/workbook.xml": " " * 17 * 2**20}), "unpacks-too-large"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_bad_roster_is_refused_for_its_cause(content, code):
    assert refused(read, content).code == code


@pytest.mark.parametrize(
    "text",
    [
        "Ihr Name,Wie heißt Ihr Kind?,In welche Klasse geht Ihr Kind?\nEva Berger,Lina Berger,3a",
        "Vor- und Nachname des Kindes (von den Eltern auszufüllen);Kl.\nLina Berger;3a",
        "Name (Mutter);Name (Kind);Klassenlehrerin;Klasse\nEva Berger;Lina Berger;Anna Roth;3a",
        "Name,Does your child have allergies?,Class\nLina Berger,Nuts,3a",
        "Your name,Name of the child who will fish,Class\nEva Berger,Lina Berger,3a",
        "Benutzername;Schülername;Lerngruppe\nlberger;Lina Berger;3a",
        "Name;Full name;Class\nlberger;Lina Berger;3a",
        "Name;Vorname;Nachname;Klasse\nlina.berger;Lina;Berger;3a",
        "Name;Vorname;Klasse\nLina Berger;Lina;3a",
        "Child's first name,Name,Class\nLina,Lina Berger,3a",
        'Name und Vorname;Klasse\n"Berger, Lina";3a',
        "Surname,Forename,Year,Reg\nBerger,Lina,3,3a",
        "Name,Class,Grade\nLina Berger,a,3",
        "Name,Jahrgang,Verein\nLina Berger,2017,3a",
        "Parent,,Child,,Class\nFirst name,Last name,First name,Last name,\nEva,Roth,Lina,Berger,3a",
        "Eltern;;Kind;;\nName;Vorname;Name;Vorname;Klasse\nRoth;Eva;Berger;Lina;3a",
        "Name,,Class\nLast,First,\nBerger,Lina,3a",
        "First,Last,Class\nname,name,\nLina,Berger,3a",
        "| Name | Class |\n|---|---|\n| Lina Berger | 3a |",
        "Nom;Classe\nLina Berger;3a",
        "Name,Class,Who will collect your child?\nLina Berger,3a,Eva Berger\nGrand Total,1",
        "Name;Klasse;Kind wird abgeholt von;Name Spielpartner\nLina Berger;3a;Eva Berger;Tom Roth",
        "Buyer First Name,Buyer Last Name,First Name,Last Name,Class\nEva,Roth,Lina,Berger,3a",
        "Name,Surname,Class\nLina,Berger,3a",
        "Name,Surname,Class\nLina Berger,Berger,3a",
        "Surname,Christian name,Reg. Form(s)\nBerger,Lina,3a",
        "Name,Year Group,Tutor Group\nLina Berger,Year 3,3a",
        "Name,Grade_Level,Home_Room\nLina Berger,3,3a",
        "Name;Klasse und Lehrkraft\nLina Berger;3a",
        "7,Lina Berger,3a",
        "Klasse:;3a\nLehrerin:;Frau Roth\nName;Vorname\nBerger;Lina",
        "Name,Class\n\u200eLina\u00a0Ber\u00adger\u200b,\ufeff3a",
    ],
)
def test_columns_are_told_by_their_headings_and_their_cells(text):
    assert told(roster(text)) == "Lina Berger|3a"


@pytest.mark.parametrize(
    "headings", ["Name,Name2", "Name,Who is playing?", "Name,Angler", "Child 1,Child 2"]
)
def test_of_two_columns_that_could_be_the_child_neither_is_taken_in_silence(headings):
    text = f"Timestamp,{headings},Class\n3/1/2026 9:00,Eva Berger,Lina Berger,3a"
    said = explain(refused(roster, text))
    assert all(f'"{heading}"' in said for heading in headings.split(","))
    flags = re.findall(r"--columns (\S+)", said)
    assert [told(roster(text, columns=[it])) for it in flags] == ["Eva Berger|3a", "Lina Berger|3a"]


def test_each_row_that_is_no_child_is_left_out_with_its_reason():
    found = roster(
        "Klassenliste 3a, Schuljahr 2026/27\nNr.;Name;Vorname;Rolle\n1;Berger;Lina;Schülerin\n"
        "2;Roth;Eva;Lehrerin\n3;;;FALSCH\n4;#NV;#NV\n;Gesamt: 1\nKlasse Igel\n"
        "Nr.;Vorname;Name\n1;Emre;Yilmaz\nBetreuer\n2;Tom;Lang\nStand: 01.03.2026"
    )
    assert told(found) == "Lina Berger|3a; Emre Yilmaz|Igel"
    assert left_out(found) == {
        1: "gives-class",
        4: "is-adult",
        5: "has-no-name",
        6: "has-error",
        7: "is-total",
        8: "gives-class",
        9: "is-heading",
        11: "is-title",
        12: "is-adult",
        13: "is-title",
    }


@pytest.mark.parametrize(
    ("text", "children"),
    [
        (
            "Winter cup 2026\nClass 3a (Mrs Roth)\nLina\nMr Lang\n1 child\n3b:\nU8\nEmre",
            "Lina|3a; Emre|3b|U8",
        ),
        ("Owls\nName\nLina\nMia\n\nFoxes\nName\nEmre", "Lina|Owls; Mia|Owls; Emre|Foxes"),
        ("Name\nLina\nMia\nName\nEmre", "Lina; Mia; Emre"),
        ("Grundschule am See\nKlassenlehrerin: Frau Kurz\nLina\nTom Alt", "Lina; Tom Alt"),
        ("Klassenlehrer\nHerr Kurz\nLina\nStaff\nSue\nJim\n\nNick Kind", "Lina; Nick Kind"),
        ("3a Frau Kurz\nLina\nMrs Roth's class\nEmre", "Lina|3a; Emre|Mrs Roth's class"),
        (
            "Klasse 3a;;;Klasse 3b\nName;Vorname;;Name;Vorname\nBerger;Lina;;Lang;Ida\nKurz;Tom",
            "Lina Berger|3a; Tom Kurz|3a; Ida Lang|3b",
        ),
        ("3a;3b\nLina;Emre\n;Ida", "Lina|3a; Emre|3b; Ida|3b"),
        ("Name;Class;;Name;Class\nLina;3a;;Emre;3b", "Lina|3a; Emre|3b"),
        ("Class;Name\n3a;Lina\n;Tom\n3b;Ida\n;Ole", "Lina|3a; Tom|3a; Ida|3b; Ole|3b"),
        ("Class;Name\n3a;Lina\ndto.;Tom\n;Ida", "Lina|3a; Tom|3a; Ida"),
        (
            "Name;Gruppe\nLina;Betreuung\nMiss Eve Stone\nIda (teacher's child)",
            "Lina|Betreuung; Miss Eve Stone; Ida (teacher's child)",
        ),
        ("1 Lina\n2) Emre\n(3) Mia\n4.Ben\n- Eve\n6", "Lina; Emre; Mia; Ben; Eve"),
        ("Name,Class\nLina,3a\nEva Roth (teacher),3a\nBoys,0\n,1 pupil", "Lina|3a"),
        ("Name,Class\nLina,3a\n\nTeacher,Room\nEva Roth,12", "Lina|3a"),
    ],
)
def test_titles_give_classes_and_are_no_children(text, children):
    assert told(roster(text)) == children


@pytest.mark.parametrize(
    "names",
    [
        ["Ada", "Lina Kind", "Mia List", "Max Summe", "Eva Herr", "Tom Lehrer", "Son", "Ann Total"],
        ["Child 1", "Child 2", "Child 3"],
        ["101", "102"],
        ["Mrs Roth", "Mr Lang"],
        ["李明", "مهر\u200cناز", "=1+1", "<b>Ada</b>", "Martin King, Jr."],
    ],
)
@pytest.mark.parametrize("heading", [[], ["Name"]])
def test_no_child_is_lost_for_an_odd_name(names, heading):
    assert [child.name for child in read("\n".join(heading + names))] == names


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("Name,Class\nZoë Bär,3a\nzoe baer,3 A\nZoë Bär,3b", [("child-twice", 3)]),
        ("Name,Class\nBerger Max,\nMax Berger,3a", [("child-twice", 3)]),
        ("Berger, Lina\nYilmaz, Emre", [("name-turned", None)]),
        ("Class;Name\n3a;Lina\n;Tom\n3b;Ida\n;Ole", [("class-carried-down", None)]),
        ("Child,Name of a second child\nLina,Tom", [("more-children", None)]),
        ("Name,Class\nLina,#REF!", [("class-has-error", 2)]),
        ("Name,Class\nOwls,\nLina Berger,3a\nEmre Yilmaz,3a", [("unlike-the-others", 2)]),
        ("Kayanak\n1. Lina\n2. Emre", [("unlike-the-others", 1)]),
        ("Name,Class\nLina Berger,3a\nEmre Yilmaz,3a\nMia Lang,", []),
    ],
)
def test_what_is_doubtful_is_listed_with_a_warning(text, warnings):
    found = roster(text)
    assert [(it.code, it.place.line) for it in found.warnings] == warnings
    assert not found.lists[0].left_out


@pytest.mark.parametrize("code_page", ["cp1252", "mac-roman", "cp850", "cp437"])
def test_a_code_page_is_told_from_the_names(code_page):
    found = roster("Name\rJürgen Weiß\rChloé Bär\rÄnne Muñoz".encode(code_page))
    assert told(found) == "Jürgen Weiß; Chloé Bär; Änne Muñoz"
    (doubt,) = map(explain, found.warnings)
    assert (
        f"read as {found.lists[0].encoding}. Check the accents: Jürgen Weiß, Chloé Bär, " in doubt
    )


@pytest.mark.parametrize(("name", "code_page"), [("Jörg", "mac-roman"), ("Ömer", "cp850")])
def test_an_unsure_code_page_shows_the_names_and_the_flag(name, code_page):
    content = f"Name\n{name}".encode(code_page)
    (doubt,) = map(explain, roster(content).warnings)
    assert "--encoding " in doubt
    assert name in doubt
    settled = roster(content, encoding=code_page)
    assert told(settled) == name
    assert f"read as {code_page}. Check the accents: {name}." in explain(*settled.warnings)


@pytest.mark.parametrize(
    ("name", "code_page"),
    [
        *((it, "mac-roman") for it in ["Jörg", "Köhler", "Ömer", "Schäfer", "türkan"]),
        *((it, "cp850") for it in ["René", "Hélène"]),
        *((it, "cp1252") for it in ["Miloš", "Dušan", "Vrška", "Inès", "Ève", "Ó hÉimhigh"]),
    ],
)
def test_a_name_that_may_be_misread_is_shown_rightly_with_the_way_to_get_it(name, code_page):
    found = roster(content := f"Name\n{name}".encode(code_page))
    (doubt,) = map(explain, found.warnings)
    assert f"accents: {told(found)}." in doubt
    if told(found) != name:
        advised = re.search(rf"--encoding (\S+) would give {name}\.", doubt)[1]
        assert told(roster(content, encoding=advised)) == name


def test_any_code_page_can_be_named_and_leaves_unicode_alone():
    assert roster("Michał".encode("cp1250")).warnings[0].code == "encoding-unsure"
    assert told(roster("Michał".encode("cp1250"), "Zoë", encoding="cp1250")) == "Michał; Zoë"
    for wrong, code in [("rot13", "no-such-encoding"), ("utf-8", "other-encoding")]:
        assert refused(roster, b"Zo\xeb", encoding=wrong).code == code


@pytest.mark.parametrize("saved", WORKBOOKS)
def test_sheets_are_combined_in_the_order_given_and_their_names_are_classes(saved):
    names = {"Klasse 3a": "Lina", "Owls": "Emre", "Tabelle3": "Mia", "Other": "Eve"}
    content = saved(*(Tab([["Name"], [child]], name) for name, child in names.items()))
    found = roster(content, sheets=["owls", "Klasse 3a", "Tabelle3", "Owls"])
    assert told(found) == "Emre|Owls; Lina|3a; Mia"
    assert "Owls" in explain(refused(roster, content, sheets=["Owls", "Foxes"]))


def test_files_are_combined_and_each_may_have_its_own_columns():
    files = {"3a.txt": "Lina Berger", "late.csv": "Yilmaz;Emre\nBerger;Lina"}
    assert "--columns auto" in explain(refused(roster, files))
    found = roster(files, columns=["auto", "last,first"])
    assert told(found) == "Lina Berger|3a; Emre Yilmaz; Lina Berger"
    assert explain(found.warnings[0]).startswith("late.csv:2: Lina Berger may be the same child")
    assert refused(roster, "A", "B", "C", columns=["name", "name"]).code == "columns-for-each"
    assert refused(roster, *"A" * 101).code == "too-many-rosters"


def test_a_name_that_is_merged_over_two_rows_is_one_child():
    rows = [["Name", "Phone"], ["Lina", "1"], ["", "2"], ["Emre", "3"]]
    found = roster(xlsx(Tab(rows, merges=[(1, 0, 2)])))
    assert (told(found), left_out(found)) == ("Lina; Emre", {3: "goes-on"})


@pytest.mark.parametrize("surname", ["Mutter", "Lehrer", "Schüler", "Kind", "Child", "Last"])
@pytest.mark.parametrize("form", ["{};{};3a", "{};{}", "{}, {}"])
def test_a_surname_is_no_heading(surname, form):
    text = "\n".join(form.format(*it) for it in [("Alt", "Mia"), (surname, "Ida"), ("Roth", "Ole")])
    found = roster(text, columns=["last,first"] * (";" in form))
    assert told(found) == f"Mia Alt; Ida {surname}; Ole Roth"


def test_brothers_and_sisters_are_entered_by_giving_the_roster_twice():
    text = "Parent,Child 1,Child 1 class,Child 2,Child 2 class\nEva,Lina,3a,Tom,1b\nAli,Emre,3b,,"
    file, flags = (
        RosterFile("r", text.encode()),
        re.findall(r"--columns (\S+)", explain(refused(roster, text))),
    )
    assert told(read_rosters([file, file], Layout(flags))) == "Lina|3a; Emre|3b; Tom|1b"


def test_turkish_letters_in_a_western_reading_are_doubted():
    found = roster(content := "Ayşe".encode("cp1254"))
    assert f"Check the accents: {told(found)}." in explain(*found.warnings)
    assert told(roster(content, encoding="windows-1254")) == "Ayşe"


@pytest.mark.parametrize(
    "name", ["Christian", "Will", "Son", "Nick", "Reg Smith", "Leiter", "Kind", "P1", "Lang"]
)
@pytest.mark.parametrize(("heading", "rest"), [("", ""), ("Name\n", ""), ("Name,Class\n", ",3a")])
def test_a_name_that_is_also_a_word_of_rosters_is_a_child(name, heading, rest):
    names = ["Ada", name, "Ben"]
    assert [it.name for it in read(heading + "\n".join(it + rest for it in names))] == names


def test_a_title_that_could_be_a_child_is_warned_of():
    found = roster("Winter Cup\nTom Roth\nLeo Liste\nMia Lang\nClass 3b\nIda Alt\nTotal")
    assert [(it.code, it.place.line) for it in found.warnings] == [("like-a-child", 3)]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            "Preferred Name,Surname,Reg Group\nLina,Berger,3a\nEmre,Yilmaz,3b",
            "Lina Berger; Emre Yilmaz",
        ),
        ("Name,Usual name\nLina Berger,Lina Schulz\nNa Li,Na", "Lina Schulz; Na Li"),
        ("Child name,Parent name,Preferred name\nDan Kurz,Eva Kurz,Evi", "Dan Kurz"),
        ("Known As,Surname\nLina,Berger\nEmre,Yilmaz", "Lina Berger; Emre Yilmaz"),
        ("Forename,Chosen Name,Surname\nTomasz,Tom,Okoro\nColm,,Baird", "Tom Okoro; Colm Baird"),
        (
            "First name,Last name,Goes by\nTomasz,Okoro,Tom Okoro\nColm,Baird,n/a",
            "Tom Okoro; Colm Baird",
        ),
        (
            "Name,Preferred name\nTomasz Okoro,Tom\nColm Baird,\nAnna Mia Vogt,Mia",
            "Tom Okoro; Colm Baird; Mia Vogt",
        ),
        (
            'Student,Preferred First Name\n"Okoro, Tomasz",Tom\n"Baird, Colm",',
            "Tom Okoro; Colm Baird",
        ),
        ("Name,Preferred name\nTomasz,Tom\nColm,", "Tom; Colm"),
        ("Name;Rufname\nOkoro;Piotr\nVogt;Sascha", "Piotr Okoro; Sascha Vogt"),
        ("Name;Vorname;Rufname\nOkoro;Tomasz Piotr;Piotr\nBaird;Colm;", "Piotr Okoro; Colm Baird"),
        (
            "Legal Forename,Legal Surname,Preferred Forename,Preferred Surname\nTomasz,Okoro,Tom,Lee\nColm,Baird,,",
            "Tom Lee; Colm Baird",
        ),
        (
            "Name,Preferred table,Preferred partner\nLina Berger,Window,Emre\nEmre Yilmaz,Door,Lina",
            "Lina Berger; Emre Yilmaz",
        ),
        (
            "Child's name,Parent's preferred name\nLina Berger,Evi\nEmre Yilmaz,Ali",
            "Lina Berger; Emre Yilmaz",
        ),
        ("Name,Nickname\nLina Berger,Bean\nEmre Yilmaz,Rocket", "Lina Berger; Emre Yilmaz"),
    ],
)
def test_a_child_is_entered_under_the_name_that_she_goes_by(inuit, text, names):
    Path("r.csv").write_text(text)
    entrants = inuit.json("tournament new cup --roster r.csv --dry-run")["entrants"]
    assert "; ".join(it["name"] for it in entrants) == names


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *[(it, "Emre") for it in ("Preferred buddy name", "Who is your preferred opponent?")],
        ("Name of preferred opponent", "Emre Yilmaz"),
        *[("Preferred name", it) for it in ("she/her", "No preference", "Ben is fine", "x")],
        *[("Rufname", it) for it in ("k.A.", "wie Vorname", "Entfällt", "s.o.")],
        *[("Preferred name", it) for it in ("-", "N.A.", "None given", "same as above", "keiner")],
        *[("Preferred Surname", it) for it in ("-", "N/A")],
    ],
)
def test_what_is_not_her_preferred_name_is_not_taken_for_it(inuit, heading, cell):
    Path("r.csv").write_text(
        f"Forename,Surname,{heading}\nLina,Berger,{cell}\nTom,Okoro,{cell}", encoding="utf-8"
    )
    entrants = inuit.json("tournament new cup --roster r.csv --dry-run")["entrants"]
    assert [it["name"] for it in entrants] == ["Lina Berger", "Tom Okoro"]


@pytest.mark.parametrize("heading", ["Nickname", "Prénom"])
def test_children_are_not_entered_by_surname_alone_without_a_question(inuit, heading):
    Path("r.csv").write_text(f"{heading},Surname\nLina,Berger\nEmre,Yilmaz", encoding="utf-8")
    assert "--columns first,last" in inuit("tournament new cup --roster r.csv", status=1).stderr


@pytest.mark.parametrize("name", ["Ben O’Neil", "Ada\xa0Lind"])
def test_the_marks_that_word_and_excel_put_in_are_not_taken_for_letters(name):
    assert told(roster(f"Name\n{name}".encode("cp1252"))) == name.replace("\xa0", " ")


def test_a_line_that_another_program_added_garbles_nothing_and_is_pointed_out():
    found = roster("Name\nJürgen Weiß\n".encode() + "Dupont René".encode("cp1252"))
    assert told(found) == "Jürgen Weiß; Dupont René"
    assert [it.code for it in found.warnings] == ["encoding-unsure"]
