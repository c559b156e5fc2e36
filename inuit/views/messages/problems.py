"""Words for what exactly is wrong with a value. They end the sentence of a refusal."""

from inuit.base.language import later

PROBLEMS = {
    "is-missing": later("It is missing"),
    "given-twice": later("It is given twice"),
    "does-not-belong": later("It does not belong"),
    "too-small": later("Input should be greater than or equal to {ge}"),
    "too-large": later("Input should be less than or equal to {le}"),
    "not-below": later("Input should be less than {lt}"),
    "too-few-items": later("The list is too short: it needs at least {min_length}"),
    "too-many-items": later("The list is too long: it may have at most {max_length}"),
    "too-few-characters": later(
        "The text is too short: its length should be at least {min_length}"
    ),
    "too-many-characters": later("The text should have at most {max_length} characters"),
    "wrong-pattern": later("The text should match the pattern {pattern}"),
    "not-among": later("Input should be {choices}"),
    "not-an-integer": later("Input should be a valid integer"),
    "not-a-number": later("Input should be a number"),
    "not-a-switch": later("Input should be true or false"),
    "not-a-text": later("Input should be text in quotes"),
    "not-a-list": later("Input should be a list in square brackets"),
    "not-a-table": later("Input should be a table of keys and values"),
    "not-valid-json": later("It is not valid JSON"),
    "not-a-child": later("A child is given by her name or her number"),
    "not-usable": later("That value cannot be used here"),
    "cut-off": later("It was cut off"),
    "texts-in-data": later("Texts do not go in data"),
    "name-length": later("A name has 1 to {most} characters"),
    "more-names-than-seats": later("It has more names than seats"),
    "one-for-each-seat": later("It has one item for each seat"),
    "points-or-tub": later("A score has either points or a tub"),
    "not-built-in": later("It should be {choices}, or the name of a kept ruleset"),
    "white-faces": later('It should be a list of faces such as "hack 3": a symbol and 0 to 6 dots'),
    "blue-faces": later('It should be a list of faces such as "2", "drop" or "1+crystal"'),
    "rules-name": later("It should be one line of 1 to 80 characters"),
    "hole-name": later("A hole's name is a letter and then up to 15 letters or digits"),
    "floe-label": later("A floe's label is a number, or up to 16 characters without a space"),
    "belongs-under-board": later("It belongs under [board]"),
    "too-few-floes": later("It needs at least two floes, since each figure starts on its own"),
    "value-too-large": later("A value is too large or too deep"),
    "map-or-holes": later("It needs either map, or holes and distance"),
    "paper-needs-holes": later("It goes with a list of holes, whose places are millimetres"),
    "off-the-paper": later("{hole} lies outside the sheet, which is {width} by {height} mm"),
    "map-size": later("It should have 1 to 26 rows of at most 26 holes"),
    "map-labels": later("It should have short floe labels with spaces between"),
    "same-hole-name": later("Every hole needs a name of its own"),
    "same-hole-place": later("Every hole needs a place of its own"),
    "hole-called-verb": later("A hole cannot be called {word}, which is a verb"),
    "not-a-pair": later("It should pair two holes of the board, not {items}"),
    "one-way-link": later("The neighbours of {hole} must be other holes that name it too"),
    "toml-value": later(
        "a value cannot be read. Text needs quotes, numbers look like 8 or 1.5, and true and "
        "false are in lower case"
    ),
    "toml-twice": later("a key or a table comes twice"),
    "toml-unclosed": later("a quote or a bracket is not closed, or a comma is missing"),
    "toml-equals": later("a key has no spaces or umlauts, and needs = and a value after it"),
    "toml-backslash": later("a backslash in quotes must be written twice"),
    "toml-syntax": later("it should have lines such as [fish] and big = 15"),
    "quote-not-closed": later("a quote is not closed"),
    "unusual-compression": later("unusual compression"),
}

SYSTEM_PROBLEMS = (
    later("Is a directory"),
    later("Not a directory"),
    later("No such file or directory"),
    later("Permission denied"),
    later("Read-only file system"),
    later("No space left on device"),
)
"""What an operating system most often says. Anything else is passed on as it came."""
