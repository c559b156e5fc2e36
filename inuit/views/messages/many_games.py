"""Words for seasons, statistics, tables and published sites."""

from inuit.base.language import later

MESSAGES = {
    # Seasons
    "too-many-days": later("A season has at most {most} days."),
    "day-twice": later("{name} is the same day as {other}. Name each day once."),
    "day-not-over": later("{name} is not over, so its points can still change."),
    "days-differ": later(
        "{name} was played under other rules than {other}: {keys}. Its place points count all the "
        "same."
    ),
    "no-such-child": later('No day of this season has a child "{name}".'),
    "erased-not-carried": later("Not carried over, as their names were erased: entrants {items}."),
    "carried-namesake": later(
        "The roster adds {name}, and a child of that name is carried over too. If they are one "
        "child, take entrant {number} off the list, and correct the class of the other."
    ),
    "match-within-a-day": later("A child can only be matched with an entrant of another day."),
    "match-contradicts": later(
        "That contradicts who these children are on other days. Put that right first."
    ),
    "match-not-followed": later(
        "Entrant {number} of {name} is matched with a child of {other}, but other days contradict "
        "that, so they count apart."
    ),
    "matched-after-head": later(
        "After the given head, children were only matched with those of other days (events after "
        "it: {count})."
    ),
    "children-unsettled": later(
        "It is not clear who some children are on other days, so they count apart: {keys}. "
        "The season's standings ask about each."
    ),
    # Statistics and tables
    "game-left-out": later("It is left out."),
    "copies-left-out": later("These are copies of games that are counted once: {keys}."),
    "slips-have-no-rolls": later("Tables with only a slip, and so with no turns: {count}."),
    "games-not-at-hand": later(
        "Recorded games that are missing or cannot be read: {count}. A tournament's archive holds "
        "them all."
    ),
    "games-differ": later(
        "These games have different rules: {keys}. Rolls are only compared with those of the same "
        "dice."
    ),
    "tables-need-a-folder": later("The tables are three files. Name a folder for them with -o."),
    "no-tables-written": later("No game could be read, so no tables were written."),
    "one-game-at-a-time": later("Only --format tables takes a folder, or several games at once."),
    "not-a-folder": later("{path} is a file, and a folder is needed."),
    # Publishing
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
    "archive-has-faults": later("Nothing was published, as its archive would fail the audit."),
    "archive-not-published": later(
        'The archive is left out, as it holds the name of the rules, "{name}", and that may hold a '
        "name that is to be hidden."
    ),
}
