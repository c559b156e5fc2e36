"""Words for seasons, statistics, tables and published sites."""

from inuit.catalogues import later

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
    "match-within-a-day": later("A child can only be matched with an entrant of another day."),
    "match-contradicts": later(
        "That contradicts who these children are on other days. Put that right first."
    ),
    "match-not-followed": later(
        "Entrant {number} of {name} is matched with a child of {other}, but other days contradict "
        "that, so they count apart."
    ),
    "children-unsettled": later(
        "It is not clear who some children are on other days, so they count apart: {keys}."
    ),
}
