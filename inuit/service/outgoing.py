"""The list of what may leave the service as JSON. A key that is not named here is dropped."""

from typing import Any, Generic, TypeVar

from pydantic import BaseModel, Field

Item = TypeVar("Item")


def as_json(shape: type[BaseModel], value: object) -> str:
    """The filter, for what does not leave as a route's result: errors and live messages."""
    return shape.model_validate(value).model_dump_json(by_alias=True)


class Page(BaseModel, Generic[Item]):
    """Part of a list. `next` is the offset of the part after it, if there is one."""

    items: list[Item]
    next: int | None


class Reason(BaseModel):
    """What is wrong, and where."""

    code: str
    message: str
    line: int | None = None
    turn: int | None = None
    player: str | None = None


class Refused(Reason):
    """A refusal, with any `others` that came with it."""

    others: list[Reason]


class Finding(Reason):
    """One finding of an audit."""

    severity: str


class Audit(BaseModel):
    """A record's audit, as `inuit audit --json` gives it."""

    game: str
    ok: bool
    events: int
    head: str | None
    findings: list[Finding]


class Player(BaseModel):
    """A player in a position."""

    name: str
    at: str | None
    big: int
    small: int
    points: int


class Roll(BaseModel):
    """The roll of a turn under way. Null dots were not seen."""

    symbol: str
    white: int | None
    blue: int | None
    sign: str | None


class Scene(BaseModel):
    """What a page draws. Holes and floes go by their place in the ruleset."""

    holes: str
    melting: list[int]
    figures: list[int]
    tubs: list[list[int]]
    points: list[int]
    scores: list[str]
    seat: int | None
    roll: list[str | int | None] | None
    winners: list[int]


class Frame(Scene):
    """One moment of a game, with its words."""

    kind: str
    turn: int
    say: str
    rolled: str | None = None
    hint: str | None = None
    touched: list[int] = []
    walks: list[list[int]] = []
    allowed: list[int] = []
    remarks: list[tuple[str, str]] = []


class Legal(BaseModel):
    """What may be done now: each verb with its holes."""

    actions: dict[str, list[str]]
    may_end: bool
    dots_left: int
    scene: Scene


class Position(BaseModel):
    """A position, with the keys of `inuit replay --json` and what pages need."""

    id: str
    head: str
    events: int
    title: str | None
    turn: int
    end: str | None
    next: str | None
    winners: list[str]
    players: list[Player]
    at_least: list[str]
    open: list[str]
    frozen: list[str]
    melting: list[str]
    roll: Roll | None
    started: bool
    declared: bool
    people: list[int] | None = Field(description="If the program rolls, the seats without a bot.")
    state: str
    latest: list[str]
    legal: Legal


class Frames(BaseModel):
    """The frames from turn `since` on, which replace any that a page has from there."""

    since: int
    frames: list[Frame]
    position: Position


class Dice(BaseModel):
    """The faces of a game's dice."""

    white: list[str]
    blue: list[str]


class Event(BaseModel):
    """A line of a record, with its texts in the place of their salted values."""

    seq: int
    type: str
    v: int
    at: str
    data: dict[str, Any]
    texts: dict[str, str | None]
    hash: str


class Score(BaseModel):
    """A player in a list of games."""

    name: str
    points: int


class Listed(BaseModel):
    """What lists say of games and tournaments alike."""

    id: str
    title: str | None
    date: str
    state: str


class ListedGame(Listed):
    """A game, as `inuit games --json` gives it."""

    game: str
    turn: int
    players: list[Score]


class ListedTournament(Listed):
    """A tournament, as `inuit tournament list --json` gives it."""

    tournament: str
    entrants: int
    rounds: int


class Imported(BaseModel):
    """What became of a record."""

    game: str
    outcome: str
    added: int


class Link(BaseModel):
    """What a link allows. `place` is a scribe's table, or a seat."""

    number: int
    role: str
    game: str | None
    tournament: str | None
    place: int | None
    anonymous: bool
    made: str


class NewLink(Link):
    """A link as it is made, which is the only time that its key is known."""

    key: str
    url: str
    qr: str


class Fork(BaseModel):
    """A fork, with a link to go on in it."""

    position: Position
    link: NewLink


class Who(BaseModel):
    """An entrant. The label tells apart children who share a name."""

    entrant: int
    name: str
    label: str


class Entrant(Who):
    """An entrant's details."""

    school_class: str | None = Field(alias="class")
    group: str | None
    presence: str
    pin: int | None


class Table(BaseModel):
    """A table, with its result and its game as far as there are any."""

    table: int
    players: list[Who]
    fish: list[int] | None = Field(description="Each player's fish points, once there is a result.")
    kind: str | None
    disputed: bool
    game: Position | None = None
    trouble: str | None = None


class Round(BaseModel):
    """A round's tables, and the wishes that its seating could not meet."""

    round: int
    final: bool
    title: str
    tables: list[Table]
    unmet: list[Reason]


class Move(Who):
    """A rank that a correction moved."""

    old: int = Field(alias="from")
    to: int
    message: str


class Tournament(BaseModel):
    """A tournament as it stands. After a correction, `moved` says whose rank moved."""

    id: str
    head: str
    events: int
    title: str | None
    rounds: int
    entrants: list[Entrant]
    latest: Round | None
    moved: list[Move] = []


class Result(BaseModel):
    """What one table brought one entrant."""

    round: int
    table: int
    fish: int
    place: int
    points: int | float
    kind: str
    disputed: bool


class Standing(Who):
    """A row of the standings."""

    rank: int
    school_class: str | None = Field(alias="class")
    group: str | None
    points: int | float
    exact: str
    share: float
    wins: float
    opponents: float
    results: list[Result]


class Standings(BaseModel):
    """The standings, as `inuit tournament standings --json` gives them, and as rows of text."""

    round: int
    tie_breaks: list[str]
    head: str
    standings: list[Standing]
    rows: list[list[str]]
    explanation: list[str]
