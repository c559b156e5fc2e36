"""Words for what the service refuses."""

from inuit.base.language import later

MESSAGES = {
    "no-link": later(
        "This needs a link from the organiser. If you had one, it may have been revoked."
    ),
    "not-allowed": later("Your link does not allow this."),
    "not-your-turn": later("It is the turn of {other}."),
    "round-closed": later(
        "This game counts already, and its round is over. Only the organiser can change it now."
    ),
    "turn-taken": later("The record has a turn {number} already."),
    "turn-missing": later("Turn {number} is missing before it."),
    "turn-of-another": later("In the record, turn {number} is the turn of {other}."),
    "start-taken": later("The record has a start already."),
    "start-missing": later("The figures are not on the board yet."),
    "no-such-link": later("There is no link {number}."),
    "no-such-route": later("There is nothing at this address."),
    "wrong-method": later("This address does not take that method."),
    "bad-request": later("The request's {key} is wrong. {problem}."),
    "bad-link": later(
        "A scribe needs a game or a tournament's table, a seat needs a game, and a watcher a "
        "game or a tournament."
    ),
    "cross-site": later("Another site may not write here."),
    "body-too-large": later("The request is larger than the limit of {most} KiB."),
    "too-fast": later("Too many requests. Please wait a moment."),
    "too-busy": later("The service is too busy for this now. Please try again in a moment."),
    "too-slow": later("The request took too long to arrive. Please try again."),
    "too-much-work": later(
        "This takes more work than one request may ask for, so it was given up."
    ),
    "too-many-streams": later("Too many people are watching. Please try again in a moment."),
    "cannot-listen": later("The service cannot listen on {address}: {why}. Try another --port."),
    "no-network": later("This computer is on no network. Connect it, or leave out --network."),
    "not-served": later('There is no game or tournament "{name}".'),
    "too-many-forks": later("One link may fork at most {most} times."),
    "fork-too-large": later("With this link, a fork may hold at most {most} MiB."),
    "too-many-links": later("With this link, a board may have at most {most} pairs of neighbours."),
}
