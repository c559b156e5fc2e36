"""The command or flag that leads out of a refusal. The pages, which have buttons, leave it out."""

from inuit.base.language import later

ADVICE = {
    # Tournaments
    "no-such-entrant": later('"inuit tournament entrants" lists them.'),
    "table-has-result": later('Use "inuit tournament correct" to change it.'),
    "no-result-yet": later('Enter one with "inuit tournament result".'),
    "table-in-play": later('For a child who did not play there, enter "-" in place of points.'),
    "round-has-begun": later('"inuit tournament correct --clear" takes a table\'s result back.'),
    "table-full": later('"inuit tournament swap" gives one child the seat of another.'),
    "has-withdrawn": later('If the child is back, say so with "inuit tournament return".'),
    "has-played": later('If the child has gone home, use "inuit tournament withdraw".'),
    "slip-disagrees": later('"inuit tournament correct --counts" says which of them counts.'),
    "dispute-open": later(
        "Say which counts: inuit tournament correct TOURNAMENT --round {round} --table {table} "
        "--counts slip --reason TEXT, or the same with --counts record."
    ),
    "no-such-match": later(
        'Use a later copy of that day, or put it right with "inuit tournament match".'
    ),
    "players-changed": later(
        'Correct it again, or put an entrant\'s name right with "inuit tournament amend".'
    ),
    # Rosters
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
    # Rulesets
    "built-in-name": later('Change its line name = "...".'),
    "kept-already": later("Add --force to replace it."),
    "too-many-rulesets": later('"inuit rules NAME --forget" does that.'),
    "not-measured": later('Run "inuit serve --open", and choose "Your own box".'),
    # Erasure
    "only-doubtful": later("Choose what should go with --also MARK; --dry-run lists the marks."),
}
