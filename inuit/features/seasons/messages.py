"""Words for seasons, and for who is who on their days."""

from inuit.base.language import later

MESSAGES = {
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
}
