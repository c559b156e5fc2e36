"""Words for a search that has nothing to go on."""

from inuit.base.language import later

MESSAGES = {
    "player-in-no-game": later('Nobody in these games is called "{name}".'),
    "hole-in-no-game": later('No board of these games has a hole "{hole}".'),
    "nothing-to-teach": later("These games have no clear mistake to make a task of."),
}

ADVICE = {"nothing-to-teach": later("Name more games, or choose the turns of one with --turn.")}
