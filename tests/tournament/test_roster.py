import io
import zipfile

import openpyxl
import pytest

from inuit.tournament.entries import Child
from inuit.tournament.rosters.reader import read_rosters
from inuit.tournament.rosters.roster import Layout, RosterFile
from inuit.views.refusals import explain
from tests.stories import refused

CHILDREN = [Child("Chloé Weiß", "3b", "U8"), Child("Ben O'Neil", None, "U10")]


def read(text, encoding="utf-8", **layout):
    content = text if isinstance(text, bytes) else text.encode(encoding)
    return read_rosters([RosterFile("roster", content)], Layout(**layout)).children


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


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


def zipped(**members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name, data in members.items():
            packed.writestr(name, data)
    return content.getvalue()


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
        (b"PK\x03\x04 cut off", "damaged-zip"),
        (zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet"), "not-a-roster"),
        (zipped(**{"xl/workbook.xml": "<broken"}), "damaged-zip"),
        (zipped(**{"xl/workbook.xml": " " * 17 * 2**20}), "unpacks-too-large"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_bad_roster_is_refused_for_its_cause(content, code):
    assert refused(read, content).code == code
