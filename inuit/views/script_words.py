"""What the plain scripts of the desk and the wall say by themselves."""

from inuit.views.language import template
from inuit.views.tournament import PRESENCE


def script_words() -> dict[str, str]:
    """Each phrase under the key that a script knows it by, with its gaps still open."""
    return {key: template(text) for key, text in PRESENCE.items()} | {
        "waiting": template("Waiting for the next round."),
        "table": template("Table {table}"),
        "slip": template("slip"),
        "record": template("record"),
        "disputed": template("Slip and record disagree."),
        "no-result": template("no result yet"),
        "save": template("Save"),
        "correct": template("Correct"),
        "reason": template("Reason"),
        "scribe": template("Scribe"),
        "seat": template("Player"),
        "watcher": template("Watcher"),
        "organiser": template("Organiser"),
        "revoke": template("Revoke"),
        "export": template("Export"),
        "round": template("Round {round}"),
        "entrants": template("Entrants: {n}."),
        "any-table": template("Table"),
        "go-on": template("Go on"),
        "one-screen": template("Everyone on one screen"),
        "pin": template("Always at table"),
        "audit-ok": template("The audit found no fault."),
        "no-move": template("No rank moves."),
    }
