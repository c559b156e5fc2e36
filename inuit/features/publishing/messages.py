"""Words for published sites."""

from inuit.base.language import later

MESSAGES = {
    "game-not-publishable": later(
        "The game of {name} in round {round} at table {table} cannot be published. Put it right, "
        "or set it aside and enter its slip. {problem}"
    ),
    "nothing-published": later("Nothing was published."),
    "name-taken-out": later(
        "{was} may hold a name that is to be hidden, so the site has {now} in its place. If it is "
        "no name there, use that word in a title of your own."
    ),
    "shown-whole": later("These names are one word each, and so are shown whole: {keys}."),
    "name-parts-unclear": later(
        "These are shown by number, as it is not clear which word is the first name: {keys}. You "
        "can give each a short name when you correct her entry."
    ),
    "archive-has-faults": later("Nothing was published, as its archive would fail the audit."),
    "archive-not-published": later(
        'The archive is left out, as it holds the name of the rules, "{name}", and that may hold a '
        "name that is to be hidden."
    ),
}

ADVICE = {"name-parts-unclear": later('That is "inuit tournament amend" with --short-name.')}
