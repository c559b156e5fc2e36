"""Tournament days for tests: by command with generated games, or as mere rolls for simulations."""

import random
from pathlib import Path

from inuit.analysis.simulation import bot_game
from inuit.analysis.statistics.fairness import judge
from inuit.analysis.statistics.tallies import Dice, Tally, count_rolls
from inuit.app.anonymous import renamed_game
from inuit.game.dice.chance import roll_of
from inuit.game.sheets.writer import write_sheet
from tests.stories import RULESETS

RULES = RULESETS["standard"]
WHITE, BLUE = RULES.dice.white, RULES.dice.blue
TWICE_THE_FISH = (*[it for it in WHITE if it != "fish 3"] * 2, *["fish 3"] * 5)
"""Five sides of fifteen, where a fair die has one of six."""


def open_day(inuit, name, *children, more=""):
    """A child is "Name" or "Name,Class", perhaps with ",Group"."""
    Path("roster.csv").write_text("\n".join(["Name,Class,Group", *children]), encoding="utf-8")
    inuit(f"tournament new '{name}' --roster roster.csv --seed 1 {more}")


def play_round(inuit, name, fish, more=""):
    """A round of slips. `fish` has each child's points by her name or number, and others get 0."""
    for table in inuit.json(f"tournament seat '{name}' {more}")["tables"]:
        points = [fish.get(it["entrant"], fish.get(it["name"], 0)) for it in table["players"]]
        inuit(["tournament", "result", name, "--table", table["table"], *points, *more.split()])


def generated_sheet(names, seed, rules=RULES):
    """A whole game among bots, as a scribe at a table would have written it."""
    game = bot_game(rules, ["greedy"] * len(names), seed)
    return write_sheet(renamed_game(game, dict(enumerate(names))))


def record_round(inuit, name, seed=0, called=str):
    """A round of generated games, whose scribes have `called` the children something."""
    seating = inuit.json(f"tournament seat '{name}'")
    for table in seating["tables"]:
        number, names = table["table"], [called(it["label"]) for it in table["players"]]
        file = f"{name}-r{seating['round']}-t{number}.jsonl"
        inuit(["record", file, "--from", "-"], stdin=generated_sheet(names, 100 * seed + number))
        inuit(["tournament", "result", name, "--table", number, "--game", file])
        Path(file).unlink()


def verdict_on_rolls(rng, *, known, tables=6, rounds=3, rolls=12, white=WHITE, odd_table=None):
    """The verdict on a day of four at each table, who each have so many rolls in a round.

    The dice have the sides `white`, or at the first table those of `odd_table`.
    """
    dice, children = Dice(tuple(sorted(WHITE)), tuple(sorted(BLUE)), known), list(range(4 * tables))
    everyone, at_tables = Tally(), [Tally() for _ in range(tables)]
    of_players = [Tally() for _ in children]
    for _ in range(rounds):
        rng.shuffle(children)
        for table in range(tables):
            sides = odd_table if odd_table and table == 0 else white
            game = [roll_of(0, rng.choice(sides), rng.choice(BLUE)) for _ in range(4 * rolls)]
            whole = Tally({dice: count_rolls(RULES, game)})
            everyone.add(whole)
            at_tables[table].add(whole)
            for seat, child in enumerate(children[4 * table : 4 * table + 4]):
                of_players[child].add(Tally({dice: count_rolls(RULES, game[seat::4])}))
    return judge(everyone, at_tables, of_players)


def share_of_days(days, holds, seed=0, **day):
    """In what share of so many simulated days the verdict is such that something `holds`."""
    rng = random.Random(seed)
    return sum(bool(holds(verdict_on_rolls(rng, **day))) for _ in range(days)) / days


def paper_sheets(inuit, name, seed=0):
    """For each table of the latest round: a generated game, and the heading of its sheet."""
    seating = inuit.json(f"tournament tables '{name}'")
    for table in seating["tables"]:
        names, number = [it["label"] for it in table["players"]], table["table"]
        game = bot_game(RULES, ["greedy"] * len(names), 100 * seed + number)
        place = [f"tournament: {name}", f"round: {seating['round']}", f"table: {number}"]
        yield game, [*place, f"players: {', '.join(names)}"]
