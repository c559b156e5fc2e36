"""Generated rosters, in a mix of the forms that are understood, give back their children."""

import csv
import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inuit.tournament.entries import Child
from inuit.tournament.rosters.reader import read_rosters
from inuit.tournament.rosters.roster import RosterFile
from tools.generators.workbooks import WORKBOOKS, Tab, html_table

FIRST = [
    "Lina",
    "Emre",
    "Jürgen",
    "Zoë",
    "Chloé",
    "Anna-Lena",
    "Mei Ling",
    "Ömer",
    "José",
    "Max",
    "Ida",
    "Chidi",
    "Käthe",
]
LAST = [
    "Berger",
    "Yilmaz",
    "Möller",
    "Weiß",
    "O'Neil",
    "von Berg",
    "McDonald",
    "García López",
    "Kind",
    "Herr",
    "List",
]
WHOLE = [
    "Name",
    "Pupil",
    "Child's full name",
    "Name des Kindes",
    "Wie heißt Ihr Kind?",
    "Schüler*in",
]
HALVES = [
    ("First name", "Last name"),
    ("Vorname", "Name"),
    ("foreName", "Surname"),
    ("RUFNAME", "Familienname"),
]
CLASS = ["Class", "Klasse", "Which class is your child in?", "homeroom", "klasse.name"]
OTHERS = {
    "Parent's name": lambda n: f"Eva {LAST[n % 7]}",
    "Name der Lehrkraft": lambda n: "Anna Roth",
    "Benutzername": lambda n: f"user{n}",
    "E-Mail": lambda n: f"a{n}@example.org",
    "Geburtsdatum": lambda n: f"{n % 28 + 1}.04.2017",
    "Paid": lambda n: "TRUE" if n % 2 else "FALSE",
    "Nr.": lambda n: str(n + 1),
    "Ort": lambda n: "Bad Neustadt",
}
NO_CHILDREN = ["Total: 12", "Gesamt", "24 Kinder", "Mrs Roth", "Herr Lang", "Stand: 01.03.2026"]


def name_columns(rng):
    """Headings, each with what it shows of a first and a last name."""
    if rng.random() < 0.4:
        first, last = rng.choice(HALVES)
        return {first: "{first}", last: "{last}"}
    forms = [
        "{first} {last}",
        "{last}, {first}",
        "{n}. {first} {last}",
        "\u202a{first} {last}\u202c ",
    ]
    return {rng.choice(WHOLE): rng.choice(forms)}


def generated(rng, *, is_text):
    """The children, and a sheet that lists them."""
    names, class_heading = name_columns(rng), rng.choice([None, rng.choice(CLASS)])
    headings = [
        *names,
        *filter(None, [class_heading]),
        *rng.sample(sorted(OTHERS), rng.randint(0, 4)),
    ]
    rng.shuffle(headings)
    rows = rng.choice([[], [["Winter cup, 2026"], []], [["Teilnehmerliste"]]])
    children, hidden, merges = [], [], []
    for number, school_class in enumerate(rng.sample(["3a", "3b", "4a", "10c"], rng.randint(1, 3))):
        rows += (
            []
            if class_heading
            else [[], [rng.choice(["Class {}", "Klasse: {}"]).format(school_class)]]
        )
        rows += [headings] if not number or rng.random() < 0.5 else []
        count = rng.randint(3, 8)
        if class_heading and not is_text and rng.random() < 0.5:
            merges.append((len(rows), headings.index(class_heading), count))
        for n in range(count):
            first, last = rng.choice(FIRST), rng.choice(LAST)
            cells = {it: form.format(first=first, last=last, n=n + 1) for it, form in names.items()}
            cells |= {class_heading: school_class} | {it: make(n) for it, make in OTHERS.items()}
            if n and not is_text and rng.random() < 0.15:
                hidden.append(len(rows))
            else:
                children.append(Child(f"{first} {last}", school_class))
            rows.append([cells[it] for it in headings])
        spare = [{"Nr.": "30", "Paid": "FALSE"}, {next(iter(names)): rng.choice(NO_CHILDREN)}]
        rows += [[cells.get(it, "") for it in headings] for cells in spare if rng.random() < 0.4]
    return children, Tab(rows, hidden=hidden, merges=merges)


def as_text(rng, tab):
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    end, width = rng.choice(["\n", "\r\n", "\r"]), rng.choice([0, max(map(len, tab.rows))])
    writer = csv.writer(
        text := io.StringIO(), delimiter=rng.choice(",;\t|"), quoting=quoting, lineterminator=end
    )
    writer.writerows([*row, *[""] * (width - len(row))] for row in tab.rows)
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman", "cp850"])
    return text.getvalue().encode(encoding, "ignore")


@pytest.mark.slow
@settings(max_examples=150)
@given(st.integers(0, 10**9))
def test_a_generated_roster_is_read_back(seed):
    rng = random.Random(seed)
    saved = rng.choice([*WORKBOOKS, html_table, *[None] * 5])
    children, tab = generated(rng, is_text=not saved)
    found = read_rosters([RosterFile("list", saved(tab) if saved else as_text(rng, tab))])
    if any(it.code == "encoding-unsure" for it in found.warnings):
        assert len(found.children) == len(children)
    else:
        assert [Child(*it[:3]) for it in found.children] == children
    (only,) = found.lists
    filled = [line for line, row in enumerate(tab.rows, 1) if any(row)]
    assert len(only.entries) + len(only.left_out) == len(filled) - 1  # All but the first headings.
