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
        "The roster adds {name}, entrant {number}, who may be the {other} who was carried over. "
        "The season asks you, and takes one of the two entries off the list if they are one child."
    ),
    "match-within-a-day": later("A child can only be matched with an entrant of another day."),
    "same-child-unclear": later(
        "{other} is on other days too. Is {name} the same child? Another child gets all of her "
        "results of this day, and none of her other days."
    ),
    "match-erases": later(
        "That is a child who was erased. If this is the same child, these names go for good too: "
        "{keys}."
    ),
    "erased-stays": later(
        "Entrant {number} was erased on all her days, and her name cannot come back. Only another "
        "child can take her place."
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

ADVICE = {
    "match-erases": later("If you are sure, add --yes."),
    "same-child-unclear": later("Add --same-child or --other-child."),
    "erased-stays": later("For that, add --other-child."),
    "carried-namesake": later('Run "inuit season" with both days before you seat a round.'),
}
