"""Generated boxes with other boards, dice and fish, and positions as careless players leave them."""

from inuit.analysis.basic_bots import greedy_bot, random_bot
from inuit.analysis.odds import Moment
from inuit.analysis.playout import Luck, play_out
from inuit.game.dice.playing import View, event_for
from inuit.rules import engine
from inuit.rules.position import Position
from inuit.rules.rulesets.reader import parse_rules


def generated_box(rng, players):
    """A ruleset such as another edition or a club might have.

    Its sea has a quarter more fish than fill all tubs. With fewer, games drag on over a bare
    board, and then turn on details of the map that no feature tells.
    """
    while True:
        rules = _any_box(rng)
        if 1.25 * players * rules.end.fish <= rules.fish.big + rules.fish.small:
            return rules


def _any_box(rng):
    symbols = ["move", "hack", "fish", "choose", *rng.choices(["move", "hack", "fish"], k=2)]
    if rng.random() < 0.2:
        symbols[-1] = "choose"
    white = [f"{it} {rng.choice([1, 2, 2, 2, 3, 3, 3, 4])}" for it in symbols]
    signs = rng.choice(
        [["drop", "crystal"]] * 3 + [["1+drop", "1+crystal"], ["drop", "crystal"] * 2]
    )
    blue = [*signs, *rng.choices("11223", k=6 - len(signs))] if rng.random() < 0.8 else []

    def switch(share):
        return str(rng.random() < share).lower()

    toml = f'''
        extends = "kayanak-1998"
        dice = {{ white = {white}, blue = {blue} }}
        move = {{ exact = {switch(0.7)} }}
        [board]
        neighbours = "{rng.choice(["square", "square", "hex", "hex", "cross"])}"
        map = """\n{_map(rng)}\n"""
        [fish]
        big = {rng.randint(8, 24)}
        small = {rng.randint(55, 95)}
        big_points = {rng.choice([1, 2, 2, 2, 3])}
        per_dip = {rng.choice([2, 3, 3, 3, 4])}
        [weather]
        drops = {rng.randint(3, 7)}
        crystals = {rng.randint(4, 12)}
        required = {switch(0.7)}
        thaw = {switch(0.25)}
        [end]
        fish = {rng.choice([8, 10, 10, 12, 15, 15, 15, 18, 20])}
        all_floes = {switch(0.7)}
    '''
    return parse_rules(toml, "generated")


def _map(rng):
    """A grid whose corners may be cut off. Each hole lies on the floe of the nearest centre."""
    width, height, cut = rng.randint(7, 12), rng.randint(7, 11), rng.choice([0, 0, 1, 2, 3])
    cells = [
        (x, y)
        for y in range(height)
        for x in range(width)
        if min(x, width - 1 - x) + min(y, height - 1 - y) >= cut
    ]
    centres = rng.sample(cells, min(len(cells) // 2, rng.randint(9, 28)))

    def floe(x, y):
        distances = [(x - at_x) ** 2 + (y - at_y) ** 2 for at_x, at_y in centres]
        return str(distances.index(min(distances)) + 1) if (x, y) in cells else "."

    return "\n".join(" ".join(floe(x, y) for x in range(width)) for y in range(height))


def opening(rules, players, rng, turns):
    """The view after so many turns by players who each choose at random more or less often."""
    careless = [rng.choice([0, 0.3, 0.7, 1]) for _ in range(players)]

    def choose(view):
        bot = random_bot if rng.random() < careless[view.position.seat] else greedy_bot
        return bot(view, rng)

    position = Position.before_start(rules, players)
    while not position.started:
        position = engine.apply(position, event_for(position, choose(View(position, 0))))
    return play_out(View(position, 0), Luck(rng.getrandbits(64)), turns=turns, choose=choose)


def three_moments(rules, players, rng):
    """Some turn of a game by such players: before it, after its roll, and after a first choice."""
    view = opening(rules, players, rng, rng.randrange(30 * players))
    while view.position.end:
        view = opening(rules, players, rng, rng.randrange(30 * players))
    roll = Luck(rng.getrandbits(64)).roll(view.position)
    rolled = view.after(engine.apply(view.position, roll))
    chosen = event_for(rolled.position, random_bot(rolled, rng))
    return [Moment(view), Moment(rolled), Moment(rolled, [chosen])]
