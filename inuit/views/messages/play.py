"""The referee's words: broken rules, what would be allowed, and what an audit points out."""

from inuit.base.language import later

MESSAGES = {
    "no-such-hole": later("The board has no hole {hole}."),
    "no-such-seat": later("No player sits in seat {seat}."),
    "hole-taken": later("{other} already stands on {hole}."),
    "floe-taken": later("{other} stands on the floe of {hole}."),
    "placed-out-of-turn": later("Each player places their figure once, in playing order."),
    "not-started": later(
        'The figures are not on the board yet: a line such as "start: e5 c3" comes first.'
    ),
    "no-such-verb": later('"{word}" is no action. It could be {choices}.'),
    "no-roll": later("An action needs a roll before it."),
    "odd-white-die": later('The white die of this box has no face "{face}". It has {faces}.'),
    "odd-blue-die": later('The blue die of this box has no face "{face}". It has {faces}.'),
    "no-blue-die": later("These rules have no blue die, so a roll has only white dots."),
    "wrong-action": later("The white die shows {picture}, which does not allow {verb}."),
    "too-few-dots": later("That takes {needed}, and the roll has {left} left."),
    "one-walk": later("The face allows one walk, with nothing in between."),
    "walk-missing": later("The face means walking, and there is a way to go."),
    "walk-too-short": later("The walk has {steps}, but must use all {dots}."),
    "no-exact-walk": later("No walk of exactly {dots} leads from {origin} to {hole}."),
    "no-walk": later("No walk of up to {dots} leads from {origin} to {hole}."),
    "step-too-far": later("{hole} is not next to {origin}, so that is no step."),
    "step-on-melting": later("{hole} is on a melting floe, where nobody may step."),
    "step-on-figure": later("{other} stands on {hole}, so the walk cannot go that way."),
    "not-adjacent": later("{hole} is not next to {player}, who stands on {origin}."),
    "under-figure": later("{other} stands on {hole}, so it cannot be hacked or fished."),
    "already-open": later("{hole} is open already."),
    "not-open": later("{hole} is still closed."),
    "frozen": later("{hole} has frozen over."),
    "not-frozen": later("{hole} is not frozen."),
    "fished-twice": later("{hole} has been fished in this turn already."),
    "not-in-the-sea": later("The sea has only {big} big and {small} small fish left."),
    "not-in-the-box": later("The box holds only {big} big and {small} small fish."),
    "already-melting": later("The floe of {hole} is melting already."),
    "not-melting": later("The floe of {hole} is not melting."),
    "no-drop-left": later("There is no drop left: the box holds {most}."),
    "no-crystal-left": later("There is no crystal left: the box holds {most}."),
    "no-thaw": later("Under these rules a frozen hole never thaws."),
    "no-sign": later("That needs {sign} on the blue die."),
    "weather-twice": later("A turn has only one weather action."),
    "weather-missing": later("The blue die shows {sign}, so the turn needs a weather action."),
    "out-of-turn": later("It is the turn of {other}."),
    "turn-unfinished": later("The turn before this has not ended."),
    "game-over": later("The game is over."),
    "already-over": later("The game is over already, so it cannot be stopped."),
    "after-stop": later("The game was stopped, so only its result may follow."),
    "player-left": later("{other} has left the game."),
    "last-player": later("The last player cannot leave. Stop the game instead."),
    "seen-twice": later("This says two things about the same player, hole or floe."),
    "second-result": later('The game has a result already. Use "inuit correct" to change it.'),
    "program-rolls": later('The program rolls in this game. Go on with "inuit play", or fork it.'),
    "dealt-turn": later(
        "The program rolled here, so the only correction is an undo before the end."
    ),
    # Ways out
    "can-place": later("{player} can start on {holes}."),
    "can-move": later("{player} can walk to {holes}."),
    "can-hack": later("{player} can hack {holes}."),
    "can-fish": later("{player} can fish at {holes}."),
    "can-melt": later("{player} can melt the floe of {holes}."),
    "can-refreeze": later("{player} can refreeze the floe of {holes}."),
    "can-freeze": later("{player} can freeze {holes}."),
    "can-thaw": later("{player} can thaw {holes}."),
    "cannot-move": later("{player} has nowhere to walk."),
    "cannot-hack": later("{player} has nothing to hack."),
    "cannot-fish": later("{player} has nowhere to fish."),
    "ruling-lets-it-stand": later('If it was played that way, add "! reason" to let it stand.'),
    "missed-turn": later(
        'It would be legal for {other}. If you missed the turn of {player}, enter "unseen" first.'
    ),
    "catch-up": later('If you missed a turn, catch up with "unseen" and "seen:".'),
    "later-turn-broken": later(
        "The correction would make this later turn illegal, so nothing was written. Mend both "
        'together by editing an export ("inuit export --format sheet", then "inuit correct '
        '--from"), where "! reason" lets a turn stand; or try it out in a fork.'
    ),
    "reassign-turns": later(
        "Nothing was written. Add --reassign to give each later turn to the player whose turn "
        'it then is, or edit an export and use "inuit correct --from".'
    ),
    # Findings
    "ruling": later("It stands by a ruling: {reason}. {waived}"),
    "skipped-turn": later("The turn was skipped."),
    "unseen-turn": later("The turn was played but not seen."),
    "unseen-dots": later("The dots were not seen."),
    "unseen-catch": later("The catch at {hole} was not seen, and counts as none."),
    "sighting": later("The position was set to what was seen on the table."),
    "left": later("The player left the game."),
    "wrong-result": later("The table declared {declared}, but the record gives {counted}."),
    "impossible-result": later(
        "The table declared {declared}. The record gives {counted}, and the sea has too few fish "
        "for the catches that were not seen."
    ),
    "result-unconfirmed": later(
        "The table declared {declared}. The record gives at least {counted}, as not every catch "
        "was seen."
    ),
    "early-result": later(
        "A result was declared, but the game had neither ended nor been stopped."
    ),
    "correction": later("Corrected by {by} at {when}: {reason}. Before: {was}; after: {now}"),
    "seeded-dice": later("The dice come from a seed, so they prove nothing."),
    "unverified-dice": later("The dice are unverified, as their secret has not been revealed."),
    "too-many-dealings": later(
        "These dice were not worked out again: the record has more forks with dice of their own "
        "than its size allows for."
    ),
    "wrong-secret": later("The revealed secret is not the one that the game committed to."),
    "early-reveal": later("The secret was revealed before the end of the game."),
    "roll-differs": later("This is not the roll that the game's secret gives."),
    "catch-differs": later(
        "This is not the catch that the game's secret gives at {hole}, which is {big} big and "
        "{small} small."
    ),
    # Games in which the program rolls
    "table-game": later("This game was recorded at a table. Fork it, and play on in the fork."),
    "secret-elsewhere": later(
        "The secret of this game's dice is not in the store {store}. Use the store that it was "
        "begun with, or fork it."
    ),
    "unknown-bot": later('There is no bot "{name}". It could be {choices}.'),
    "no-floe-left": later("The board has too few floes for every player to start on their own."),
    "catch-is-dealt": later("Name only the hole: the catch comes from the program's sea."),
    "in-the-parent": later("(That was in the game that this one was forked from.)"),
    "bot-count": later("A game has two to four bots. This has {count}."),
    "own-bot-missing": later(
        "Someone's own bot plays in this game, and a record names no code. Give it again with "
        "--bot MODULE:FUNCTION. In a new fork, --bot may also name another."
    ),
    "bot-not-loaded": later(
        'The bot "{name}" cannot be loaded: {why}. Name a module in this folder and a function '
        "in it, as in mybot:choose."
    ),
    "bot-failed": later("The bot {name} failed: {why}"),
    "bot-not-legal": later(
        "The bot {name} chose {word}. It must return one of position.legal_actions(), or None "
        "if position.may_end_turn."
    ),
}
