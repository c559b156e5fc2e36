import datetime

import pytest

from inuit.base.spreadsheets.grid import UNCALCULATED
from inuit.base.spreadsheets.html import read_html
from inuit.base.spreadsheets.workbooks import read_workbook
from tests.stories import INPUTS, refused
from tools.generators.workbooks import (
    WORKBOOKS,
    Tab,
    html_table,
    ods_of,
    rewritten,
    xls,
    xlsx,
    zipped,
)


def shown(grid):
    return {row.line: "|".join(row.cells).rstrip("|") for row in grid.rows if not row.hidden}


@pytest.mark.parametrize("saved", [*WORKBOOKS, html_table])
def test_every_kind_of_file_is_read_as_it_looks(saved):
    rows = [
        ["3a", "Zoë & <Co>", 8],
        ["", "Mia"],
        ["", "Ben", datetime.date(2017, 4, 3)],
        [],
        ["", "Eve"],
    ]
    content = saved(Tab(rows, hidden=[1], merges=[(0, 0, 3)]))
    (grid,) = read_workbook(content) or [read_html(content.decode())]
    assert shown(grid) == {1: "3a|Zoë & <Co>|8", 3: "3a|Ben|2017-04-03", 5: "|Eve"}


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_what_a_spreadsheet_program_saved(kind):
    (grid,) = read_workbook((INPUTS / "saved" / f"libreoffice.{kind}").read_bytes())
    lines = shown(grid)
    assert (grid.name, grid.hidden_columns, 6 in lines) == ("List", {5}, False)
    assert lines[5] == "3a|Berger|Lina|2017-04-03|TRUE|x"
    assert " ".join(lines[7].split()) == "3a|von Berg|Jürgen"
    assert (lines[9], lines[11]) == ("|#N/A|#N/A", "|Total|4")


@pytest.mark.parametrize("saved", WORKBOOKS)
def test_a_row_with_only_a_zero_is_kept(saved):
    (grid,) = read_workbook(saved(Tab([["Mia"], [0]])))
    assert shown(grid) == {1: "Mia", 2: "0"}


def test_a_row_with_only_false_is_kept():
    (grid,) = read_workbook(xlsx(Tab([["Mia"], [False]])))
    assert shown(grid) == {1: "Mia", 2: "FALSE"}


def test_an_escaped_line_end_and_a_formula_without_its_value():
    (grid,) = read_workbook(xlsx(Tab([["Lina_x000D_\nBerger", "=A1"]])))
    assert grid.rows[0].cells == ["Lina\r\nBerger", UNCALCULATED]
    (grid,) = read_workbook(
        ods_of('<t:table><t:table-row><t:table-cell t:formula="of:=1"/></t:table-row></t:table>')
    )
    assert grid.rows[0].cells == [UNCALCULATED]


def test_html_with_titles_spans_and_text_that_is_not_shown():
    grid = read_html(
        "<h2>Class 3a</h2><p>Hello<table><tr><th colspan=2>Name<th>Age"
        "<tr><td>Lina<br>Marie<td><b>B&auml;r</b><script>x</script><td>8</table>"
    )
    assert shown(grid) == {1: "Class 3a", 2: "Name||Age", 3: "Lina Marie|Bär|8"}


def repeated(rows, columns, text="x"):
    cell = f'<t:table-cell t:number-columns-repeated="{columns}"><x:p>{text}</x:p></t:table-cell>'
    return f'<t:table><t:table-row t:number-rows-repeated="{rows}">{cell}</t:table-row></t:table>'


def test_empty_cells_may_repeat_without_end():
    assert read_workbook(ods_of(repeated(10**12, 10**12, ""))) == []


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (lambda: ods_of(repeated(10**12, 1)), "too-many-rows"),
        (lambda: ods_of(repeated(20_000, 100, "x" * 1000)), "workbook-too-large"),
        (lambda: ods_of("<t:table/>" * 101), "workbook-too-large"),
        (lambda: rewritten(xlsx(Tab([["a"], ["b"]])), ('r="2"', 'r="900000"')), "too-many-rows"),
        (lambda: xls(Tab([["Name"], ["Lina"]]))[:1500], "damaged-zip"),
        (lambda: zipped({"META-INF/manifest.xml": "<m:encryption-data/>"}), "workbook-locked"),
    ],
)
def test_a_workbook_is_refused_for_its_cause(content, code):
    assert refused(read_workbook, content()).code == code


def test_a_cell_that_is_merged_over_the_whole_sheet_costs_little():
    content = rewritten(
        xlsx(Tab([["a"], ["b"]], merges=[(0, 0, 2)])), ('"A1:A2"', '"A1:XFD1048576"')
    )
    assert shown(read_workbook(content)[0]) == {1: "a"}


@pytest.mark.parametrize(
    "change",
    [
        ("<fills count=", "<fills><fill/></fills><fills count="),
        ('<family val="2"', '<family val="34"'),
        ("<sheetPr>", '<sheetPr><tabColor rgb="#FF0000"/>'),
        ("<sheetView ", '<sheetView view="odd" synchVertical="1" '),
        ("<workbookView ", '<workbookView unheardOf="1" '),
        ("<calcPr ", '<calcPr calcMode="sometimes" '),
        ("</dcterms:created>", "yesterday</dcterms:created>"),
        ("<pageMargins ", '<pageSetup orientation="sideways"/><pageMargins '),
    ],
)
def test_no_style_or_property_keeps_a_workbook_from_being_read(change):
    clean = xlsx(Tab([["Lina", datetime.date(2017, 4, 3)]]))
    odd = rewritten(clean, change)
    assert [shown(it) for it in read_workbook(odd)] == [{1: "Lina|2017-04-03"}]


@pytest.mark.parametrize("change", [("</styleSheet>", ""), ("sheet2.xml", "gone.xml")])
def test_nor_does_a_part_that_is_not_needed(change):
    content = rewritten(xlsx(Tab([["Lina"]]), Tab([], name="Empty")), change)
    assert [shown(it) for it in read_workbook(content)] == [{1: "Lina"}]
