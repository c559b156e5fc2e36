"""Words for finding, reading and keeping rulesets, and for what looks wrong in a board."""

from inuit.base.language import later

MESSAGES = {
    "no-such-rules": later('There is no ruleset "{name}". Name {choices}, or a TOML file.'),
    "not-toml": later("The ruleset is not valid TOML: {problem}."),
    "unknown-rules-key": later(
        'The ruleset has a key that inuit does not know: {key}. "inuit rules --toml" shows a '
        "whole ruleset."
    ),
    "missing-rules-key": later(
        'The ruleset lacks {key}. Give it, or begin with: extends = "kayanak-1998"'
    ),
    "bad-rules-value": later("The ruleset's {key} is wrong. {problem}."),
    "two-rulesets": later(
        'This names the rules "{name}", which are not the "{asked}" that --rules gives. Leave out '
        "one of the two."
    ),
    # Keeping
    "built-in-name": later(
        '"{name}" is the name of a built-in ruleset, and this one differs. Give it another name.'
    ),
    "bad-rules-name": later(
        'A ruleset cannot be kept as "{name}". Its name must begin with a letter or a digit, have '
        "no slash and no #, and not end in .toml."
    ),
    "too-many-rulesets": later("A store keeps at most {most} rulesets. Remove one first."),
    "kept-already": later('"{name}" is kept already, with a board, dice or rules that differ.'),
    "not-kept": later('The store keeps no ruleset "{name}".'),
    "those-kept": later("Name {choices}."),
    "default-unknown": later(
        "Without the store the default rules are not known. Name the rules with --rules, or with "
        '"rules:" on the sheet.'
    ),
    # Boards
    "no-neighbour": later("Holes with no neighbour: {these}."),
    "floe-in-pieces": later("Floe {floe} is in pieces. Cut off from the rest of it: {these}."),
    "ice-falls-apart": later("The ice falls apart. No walk leads from the rest of it to {these}."),
    "no-holes": later("The board has no holes yet."),
    "no-floe": later("Holes that are on no floe yet: {these}."),
    "one-floe": later("The board needs at least two floes, since each figure starts on its own."),
    "name-twice": later("Two holes are called {these}."),
    "holes-collide": later("Two holes lie in one place: {these}."),
    "holes-close": later("Holes that are so close together that they may be one: {these}."),
    "faces-missing": later("Faces of the dice that are not entered yet: {count}."),
    "too-many-exceptions": later("The editor takes at most {most} pairs of unusual neighbours."),
    "no-rules-name": later("The box needs a name."),
    "not-measured": later(
        'The ruleset "{name}" does not say where its holes lie on the sheet, so there is no ice '
        "paper for it. Read your board from a photo first."
    ),
    "near-the-edge": later(
        "Many printers leave the outer {margin} mm of a sheet blank. You may have to write in: "
        "{these}."
    ),
}

ADVICE = {
    "built-in-name": later('Change its line name = "...".'),
    "kept-already": later("Add --force to replace it."),
    "too-many-rulesets": later('"inuit rules NAME --forget" does that.'),
    "not-measured": later('Run "inuit serve --open", and choose "Your own box".'),
}
