"""Words for spreadsheets, and for what is understood of a roster."""

from inuit.base.language import later

MESSAGES = {
    # Files
    "not-a-roster": later("This is no spreadsheet that inuit reads. Save it as XLSX, ODS or CSV."),
    "workbook-locked": later("The workbook has a password. Save a copy without one."),
    "workbook-too-large": later(
        "The workbook has more than the limit of {sheets} sheets, or of {most} MiB in its cells."
    ),
    "too-many-rows": later("The table has more than the limit of {most} rows."),
    "too-many-tables": later("The list has more than the limit of {most} different headings."),
    "too-many-rosters": later("At most {most} rosters can be combined."),
    "bad-csv": later("The table is not valid CSV: {why}."),
    "no-such-encoding": later('There is no encoding "{name}". The usual ones are {choices}.'),
    "other-encoding": later("The file is not in the encoding {name}."),
    "not-calculated": later(
        "A formula here has no stored value. Open the file in a spreadsheet program and save it."
    ),
    "excel-needs-csv": later("--excel is a kind of CSV. Give it with --csv FILE or --format csv."),
    # What must be settled
    "empty-roster": later("The roster has no names."),
    "last-left-out": later('Line {line}, "{text}", was left out. {why}'),
    "see-roster": later("See {place}."),
    "row-without-name": later("This row has no name. Fill it in or remove it."),
    "no-headings": later(
        "The roster has several columns ({cells}) but no heading that inuit knows."
    ),
    "no-name-column": later('No column of "{heading}" seems to hold the children\'s names.'),
    "which-column": later("Several columns could hold the children's names: {choices}."),
    "take-column": later('--columns {columns} takes "{heading}", as in {name}.'),
    "columns-for-each": later(
        "With several rosters, give --columns once for all, or once for each in their order. "
        "--columns auto leaves one to inuit."
    ),
    "bad-columns": later("The columns cannot be read like that. One of them must hold the names."),
    "which-sheet": later("Say which sheets are the roster: {choices}."),
    "no-such-sheet": later('There is no sheet "{name}" with anything visible in it.'),
    # Why a row was left out
    "row-skipped": later("You asked to skip it."),
    "row-is-hidden": later("It is hidden."),
    "row-is-title": later("It is a title or a remark."),
    "row-gives-class": later("It is a title, and gives the class {name}."),
    "row-gives-group": later("It is a title, and gives the group {name}."),
    "row-is-heading": later("It has headings."),
    "row-is-total": later("It is a total."),
    "row-is-adult": later("It is a teacher or another adult."),
    "row-has-no-name": later("There is no name."),
    "row-has-error": later("The error {error} stands in place of a name."),
    "row-goes-on": later("It belongs to the row above."),
    "row-repeats": later("This child is listed above."),
    # What to check
    "child-twice": later(
        "{name} may be the same child twice: see {other}. Both are listed, as numbers {first} and "
        "{number}."
    ),
    "rows-hidden": later("Hidden rows were left out: {count}. To enter them, show them and save."),
    "unlike-the-others": later(
        '"{name}" is listed as a child, but its row is unlike the others. If it is none, '
        'remove it; if it is a class, write "Class: {name}".'
    ),
    "like-a-child": later('"{name}" was taken for a title.'),
    "more-children": later('The column "{heading}" may hold more children.'),
    "name-turned": later('"{text}" is read as {name}, and likewise the other names with a comma.'),
    "class-carried-down": later(
        "Each class is written once, and is taken for the rows below it too."
    ),
    "class-has-error": later("{name} has the error {error} in place of a class or group."),
    "encoding-unsure": later(
        "This file is not Unicode, and was read as {name}. Check the accents: {keys}."
    ),
    "mend-accents": later(
        'Or save the file as UTF-8. Once the tournament is open, "inuit tournament amend" mends '
        "a name."
    ),
    "take-encoding": later("--encoding {name} would give {items}."),
    "roster-given-twice": later("This roster was given twice, and is read once."),
}

ADVICE = {
    "no-headings": later(
        "Say what they are, as in --columns name,class or --columns last,first; add --skip 1 if "
        "the first line is a heading."
    ),
    "no-name-column": later(
        "If one does, say which, as in --columns name or --columns -,name,class."
    ),
    "bad-columns": later("--columns takes a list of {choices}, with a name among them."),
    "which-sheet": later("Give --sheet for each."),
    "like-a-child": later('If it is a child, use "inuit tournament enter".'),
    "more-children": later(
        "To enter them, give the roster twice, each time with its own --columns."
    ),
}
