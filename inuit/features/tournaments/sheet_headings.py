"""What a table's score sheet says before anyone writes on it."""

from inuit.features.tournaments.sheets import SheetTable
from inuit.game.rules_finder import can_be_kept
from inuit.game.sheets.header import SheetPlace
from inuit.game.sheets.vocabulary import label_of
from inuit.game.sheets.writer import entry_lines, setup_lines
from inuit.rules.ruleset import Ruleset
from inuit.rules.rulesets.reader import BUILT_IN, built_in_name
from inuit.tournament.seats import names_at
from inuit.tournament.state import Round, Table
from inuit.tournament.tournament import Tournament


def heading_of(
    tournament: Tournament, name: str, seated: Round, table: Table
) -> tuple[SheetPlace, list[str]]:
    """The place and the players that a table's sheet begins with."""
    left_out = tournament.left_out_at(seated, table)
    players = names_at(tournament, [number for number in table.seats if number not in left_out])
    return SheetPlace(name, seated.number, table.number), players


def text_so_far(at: SheetTable) -> str:
    """A table's game as a sheet, or else its players. Its rules go without saying."""
    if game := at.stored:
        lines = [*setup_lines(game.history.setup), *filter(None, entry_lines(game))]
    else:
        _, players = heading_of(at.tournament, "", at.seated, at.table)
        lines = [f"{label_of('players')}: {', '.join(players)}"]
    return "".join(f"{line}\n" for line in lines)


def rules_on_a_sheet(rules: Ruleset) -> str | None:
    """What a table's sheet calls its tournament's rules, if it can. It has them in any case."""
    is_own = can_be_kept(rules.name) and rules.name.lower() not in BUILT_IN
    return rules.name if is_own else built_in_name(rules)
