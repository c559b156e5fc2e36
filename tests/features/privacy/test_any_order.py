"""Whatever an organiser does, in whatever order, an erasure takes one child and moves no points.

Each seed tells one story by command. With INUIT_SOAK=SECONDS, further seeds follow for that long,
from INUIT_SEED on.
"""

import contextlib
import itertools
import json
import os
import random
import shlex
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner

from inuit.cli.main import main
from inuit.log.chain import digest_of
from inuit.log.store import Store
from inuit.log.streams import Filter
from inuit.tournament.projector import project
from tests.postgres import files_of

STEPS = 50
SYLLABLES = list(map("".join, itertools.product("bdfgjklmnprtvxz", "aeiou")))
WORDS = ["".join(random.Random(it).sample(SYLLABLES, 5)).capitalize() for it in range(1000)]
"""Words that are in no page, and too long to be alike by chance."""
LACKS_A_LATE_ENTRANT = "Use a later copy of that day"
"""Why a day is not published if the day before it was restored to before a child came."""


@dataclass(eq=False)
class Child:
    school_class: str
    names: list[str]
    """Each that she has gone by, the present one last."""
    is_erased: bool = False


@dataclass
class Copy:
    """An archive or a backup. Only by a child's `roots` can a store know her in it."""

    path: str
    day: str | None
    roots: set
    ranks: list | None = None


def respelt(name):
    """The name with one letter of each word changed, or changed back."""
    return " ".join(it[:-1] if it.endswith("h") else f"{it}h" for it in name.split())


def contents(path):
    for file in filter(Path.is_file, [path, *path.rglob("*")]):
        if file.suffix == ".zip":
            with zipfile.ZipFile(file) as packed:
                yield from map(packed.read, packed.namelist())
        else:
            yield file.read_bytes()


class Story:
    """An organiser who knows who is who, and answers truthfully."""

    def __init__(self, seed, db):
        self.rng, self.db, self.told = random.Random(seed), db, []
        self.words, self.numbers = iter(WORDS), itertools.count(1)
        self.children = [self.newcomer() for _ in range(3)]
        self.twins = [Child("4a", [name]) for name in [self.new_name()] * 2]
        self.children += [Child(it, [name]) for name in [self.new_name()] for it in ("3a", "4b")]
        self.listed = {}
        """For the digest of each entrant's name: the child, and the entry that hers stems from."""
        self.players, self.noted = {}, {}
        """By each game's first hash: its children, and the one whom its note names."""
        self.copies, self.sheets, self.forks = [], [], []
        self.open_apart(everyone=True)

    def new_name(self):
        return f"{next(self.words)} {next(self.words)}"

    def newcomer(self):
        return Child(self.rng.choice(["3a", "3b"]), [self.new_name()])

    def run(self, line, *statuses, stdin=None):
        self.told.append(line)
        arguments = [*shlex.split(line), "--db", self.db]
        result = CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)
        assert result.exit_code in (statuses or (0,)), result.output
        return result

    def json(self, line):
        return json.loads(self.run(f"{line} --json").stdout)

    def stored(self, *kinds):
        with contextlib.closing(Store(self.db)) as store:
            rows = reversed(store.listed(Filter(kinds[0], other_kind=kinds[-1])))
            return {it.name: store.stream(it.name).read().events for it in rows}

    def days(self):
        return {name: project(events) for name, events in self.stored("tournament").items()}

    @staticmethod
    def names_in(day):
        """Each name that a day has listed, in order: the entrant's number, and its value."""
        listings = (it for it in day.events if it["type"] == "entrant_listed")
        return [(n := it["data"]["entrant"], it["personal"][f"name.{n}"]) for it in listings]

    def entrants(self, day):
        """The child and the root of each entrant."""
        return {number: self.listed[digest_of(value)] for number, value in self.names_in(day)}

    def roots_in(self, days):
        return {self.listed[digest_of(it)] for day in days for _, it in self.names_in(day)}

    def note(self, name, entrants):
        """Remember whose the names are that a command has just listed."""
        for number, value in self.names_in(self.days()[name]):
            if digest_of(value) not in self.listed:
                child, root = entrants[number]
                self.listed[digest_of(value)] = (child, root or digest_of(value))

    def roster(self, children):
        rows = [f"{name.replace(' ', ',')},{child.school_class}" for child, name in children]
        Path("roster.csv").write_text("\n".join(["First name,Last name,Class", *rows]))

    def is_named_uniquely(self, child):
        bearers = (it for it in (*self.children, *self.twins) if it.names[0] == child.names[0])
        return not child.is_erased and len(list(bearers)) == 1

    def as_on_a_roster(self, child):
        if self.is_named_uniquely(child) and self.rng.random() < 0.2:
            child.names.append(respelt(child.names[-1]))
        return child, child.names[-1]

    def open_apart(self, everyone=False):
        present = [it for it in self.children if everyone or self.rng.random() < 0.8]
        # Namesakes of one class cannot be told apart unless the first day has both.
        present += self.twins if everyone else self.rng.sample(self.twins, self.rng.randint(0, 2))
        present = [it for it in present if not it.is_erased] + [self.newcomer() for _ in "ab"]
        self.children += present[-2:]
        self.rng.shuffle(present)
        self.roster(map(self.as_on_a_roster, present))
        self.run(
            f"tournament new {(name := f'day{next(self.numbers)}')} --roster roster.csv --seed 1"
        )
        self.note(name, {number: (it, None) for number, it in enumerate(present, 1)})

    def a_day(self, name):
        """That day, or any."""
        days = self.days()
        name = name or self.rng.choice(list(days))
        return name, days[name]

    def carry_over(self, source=None):
        source, day = self.a_day(source)
        known = self.entrants(day)
        kept = [known[n] for n, it in day.listed.items() if it.given_name]
        names = {it.given_name for it in day.listed.values()}
        again = [
            it for it, _ in self.rng.sample(kept, min(1, len(kept))) if self.is_named_uniquely(it)
        ]
        again = [it for it in again if respelt(it.names[-1]) not in names]
        for child in again:
            child.names.append(respelt(child.names[-1]))
        self.children.append(new := self.newcomer())
        self.roster((it, it.names[-1]) for it in (*again, new))
        name = f"day{next(self.numbers)}"
        self.run(f"tournament new {name} --from {source} --roster roster.csv --seed 1")
        self.note(name, dict(enumerate([*kept, *((it, None) for it in (*again, new))], 1)))
        return name

    def amend(self, name=None, substitutes=0.4):
        name, day = self.a_day(name)
        entrant = self.rng.choice(list(day.listed.values()))
        child, root = self.entrants(day)[entrant.number]
        if not self.is_named_uniquely(child):
            return
        if not day.rounds and self.rng.random() < substitutes:
            self.children.append(child := Child(child.school_class, [self.new_name()]))
            root, flag = None, "--other-child"
        else:
            child.names.append(self.rng.choice([respelt(entrant.name), self.new_name()]))
            flag = "--same-child"
        line = f"{name} {entrant.number} --name '{child.names[-1]}' {flag} --reason mended"
        self.run(f"tournament amend {line}")
        self.note(name, {entrant.number: (child, root)})

    def enter(self, name=None, child=None):
        """A child comes late: that one, a newcomer, or one of another day."""
        name, day = self.a_day(name)
        listed = {it for it, _ in self.roots_in([day])}
        others = [it for it in self.children if self.is_named_uniquely(it) and it not in listed]
        child = child or self.rng.choice([self.newcomer(), *others[-1:]])
        if child not in self.children:
            self.children.append(child)
        self.run(f"tournament enter {name} '{child.names[-1]}' --class {child.school_class}")
        self.note(name, {len(day.entrants) + 1: (child, None)})
        return child

    def match(self):
        days = self.days()
        doubts = self.json(f"season {' '.join(days)}")["doubts"]
        for doubt in self.rng.sample(doubts, min(1, len(doubts))):
            own, theirs = (self.entrants(days[doubt[it]]) for it in ("day", "other_day"))
            child = own[doubt["entrant"]][0]
            same = [it["entrant"] for it in doubt["choices"] if theirs[it["entrant"]][0] is child]
            # A day may list her under a name that is not offered.
            if same or child not in dict(theirs.values()):
                line = f"{doubt['day']} {doubt['entrant']} {doubt['other_day']}"
                self.run(f"tournament match {line} {same[0] if same else '-'}")

    def match_wrongly(self):
        """Say that a child is nobody on another of her days, and then put that right."""
        names = list(self.days())
        before, rows = (
            self.ranks(" ".join(names)),
            self.json(f"season {' '.join(names)}")["standings"],
        )
        own = [
            (name, it) for name, it in zip(names, self.rng.choice(rows)["days"], strict=True) if it
        ]
        entrants = {name: self.entrants(day) for name, day in self.days().items()}
        child = entrants[own[0][0]][own[0][1]["entrant"]][0]
        # If she has a second row, her name may match a part of this one with that.
        is_whole = len(own) == sum(
            it is child for day in entrants.values() for it, _ in day.values()
        )
        if own[1:] and is_whole:
            (day, entrant), (other_day, other) = self.rng.sample(own, 2)
            line = f"tournament match {day} {entrant['entrant']} {other_day}"
            self.run(f"{line} -")
            assert len(self.ranks(" ".join(names))) == len(before) + 1
            self.run(f"{line} {other['entrant']}")
            assert self.ranks(" ".join(names)) == before

    def play(self):
        """Seat a round. One table's game goes into a file, and the others get slips."""
        name, day = self.rng.choice(list(self.days().items()))
        if not (day.rounds and day.round().missing):
            self.run(f"tournament seat {name}")
        day = self.days()[name]
        first, *others = (day.table(None, it) for it in day.round().missing)
        for table in others:
            self.slip(name, table)
        if not all(day.entrants[it].given_name for it in first.seats) or self.rng.random() < 0.3:
            return self.slip(name, first)
        labels = [day.labels[it] for it in first.seats]
        called = [it.split()[0] for it in labels]
        called = called if len(set(called)) == len(called) and self.rng.random() < 0.5 else labels
        lines = [f"players: {', '.join(called)}", f"start: {'a1 i9 a9 i1 '[: 3 * len(called)]}"]
        lines += [
            f"skip # {labels[(seat := self.rng.randrange(len(labels)))]} sneezed",
            "stop: time",
        ]
        path = f"game{next(self.numbers)}.jsonl"
        self.run(f"record {path} --from -", stdin="\n".join(lines))
        first_hash = json.loads(Path(path).read_bytes().splitlines()[0])["hash"]
        self.players[first_hash] = [self.entrants(day)[it][0] for it in first.seats]
        self.noted[first_hash] = self.players[first_hash][seat]
        self.sheets.append((path, day.id, day.head, len(day.rounds), first))
        return self.rng.random() < 0.3 and self.hand_in()

    def slip(self, name, table):
        points = " ".join(str(self.rng.randrange(9)) for _ in table.seats)
        self.run(f"tournament result {name} --table {table.number} {points}")

    def hand_in(self):
        """Tie a file to its table, directly or after an import. That may be after an erasure."""
        days = {day.id: (name, day) for name, day in self.days().items()}
        for path, day_id, head, number, table in self.rng.sample(self.sheets, len(self.sheets)):
            name, day = days.get(day_id, (None, None))
            if not (day and head in (it["hash"] for it in day.events)):
                continue
            now = day.table(number, table.number)
            # With two erased at one table, nothing tells which seat is whose.
            if now.result is None and sum(not day.entrants[it].given_name for it in now.seats) < 2:
                game = self.json(f"import {path}")["game"] if self.rng.random() < 0.5 else path
                self.run(f"tournament result {name} --table {table.number} --game {game}")
                return
            if now.game and now.game in Path(path).read_text():
                self.run(f"import {path}")

    def fork(self):
        if games := list(self.stored("game")):
            game, name = self.rng.choice(games), f"fork{next(self.numbers)}"
            target = self.rng.choice([name, f"{name}.jsonl"])
            self.run(f"fork {game} {target} --turn 1")
            if target != name:
                self.forks.append((target, self.stored("game")[game][0]["hash"]))
                self.holds_no_name(Path(target))
        firsts = {events[0]["hash"] for events in self.stored("game").values()}
        for path, first in self.forks[:-1]:
            if first in firsts:
                self.run(f"import {path}")

    def export(self, name=None):
        name, day = self.a_day(name)
        self.run(f"export {name} -o {(path := f'copy{next(self.numbers)}.zip')}")
        self.copies.append(Copy(path, day.id, self.roots_in([day])))
        self.holds_no_name(Path(path))

    def import_(self):
        if archives := [it.path for it in self.copies if it.day]:
            said = self.run(f"import {self.rng.choice(archives)} --json", 0, 1)
            assert said.exit_code == 0 or '"diverged"' in said.stdout, said.output

    def back_up(self):
        self.run(f"db backup {(path := f'copy{next(self.numbers)}.db')}")
        days = self.days()
        self.copies.append(
            Copy(path, None, self.roots_in(days.values()), self.ranks(" ".join(days)))
        )
        self.holds_no_name(Path(path))

    def restore(self):
        if backups := [it for it in self.copies if not it.day]:
            self.run(f"db restore {(backup := self.rng.choice(backups)).path} --yes")
            assert self.ranks(" ".join(self.days())) == backup.ranks

    def go_on_elsewhere(self):
        """A day gets new children and later days, of which this store then has only archives."""
        self.back_up()
        backup, (name, _) = self.copies[-1], self.a_day(None)
        self.export(self.carry_over(name))
        late = self.enter(name)
        for _ in range(3):
            self.amend(name, substitutes=0.8)
        self.export(self.carry_over(name))
        self.export(name)
        self.run(f"db restore {backup.path} --yes")
        copies = self.copies[-3:]
        if self.rng.random() < 0.5:
            self.enter(name, self.rng.choice([late, None]))
            copies.pop()  # It has parted from the stored day.
        for copy in self.rng.sample(copies, 2):
            self.run(f"import {copy.path}")

    def some_days(self):
        """A season of some days, each from the store or from any archive of it."""
        sources = {day.id: [name] for name, day in self.days().items()}
        for copy in self.copies:
            if copy.day:
                sources.setdefault(copy.day, []).append(copy.path)
        chosen = self.rng.sample(list(sources.values()), min(len(sources), self.rng.randint(1, 4)))
        return " ".join(map(self.rng.choice, chosen))

    def publish(self):
        days, site = self.some_days(), Path(f"site{next(self.numbers)}")
        names = self.rng.choice(["full", "short"])
        said = self.run(f"publish {days} -o {site} --names {names}", 0, 1)
        if said.exit_code:
            assert LACKS_A_LATE_ENTRANT in said.stderr, said.output
        else:
            Path(site, "said.txt").write_text(said.output + self.run(f"season {days}").output)
            self.holds_no_name(site)

    def ranks(self, days):
        rows = self.json(f"season {days}")["standings"]
        return [(it["child"], it["rank"], it["exact"]) for it in rows]

    def entries_of(self, child):
        """The entries that still name a child, each with its day and its root."""
        return [
            (name, number, root)
            for name, day in self.days().items()
            for number, (whose, root) in self.entrants(day).items()
            if whose is child and day.entrants[number].given_name and number in day.listed
        ]

    def erase(self):
        """Erase a child, and again wherever she is listed with nothing to tie her to the rest."""
        names = list(days := self.days())
        child, _ = self.rng.choice(list(self.entrants(days[self.rng.choice(names)]).values()))
        if self.sheets and self.rng.random() < 0.5:  # Her game may not be handed in yet.
            child = self.rng.choice(list(self.players.values())[-1])
        if not self.entries_of(child):
            return
        seasons = [" ".join(names), " ".join(self.rng.sample(names, min(2, len(names))))]
        before, roots = list(map(self.ranks, seasons)), set()
        while entries := self.entries_of(child):
            name, number, root = self.rng.choice(entries)
            rows = self.json(f"season {seasons[0]}")["standings"]
            rows = [[own and own["entrant"] for own in it["days"]] for it in rows]
            row = next(it for it in rows if it[names.index(name)] == number)
            also = " --also all" if self.is_named_uniquely(child) else ""
            by_name = f"erase '{days[name].entrants[number].given_name}' --yes"
            # A bare name is refused if it may be several children's.
            if not (also and self.rng.random() < 0.4) or self.run(by_name, 0, 2).exit_code:
                self.run(f"erase {number} {name}{also} --yes")
            left = self.entries_of(child)
            assert [it for it in left if it[2] == root or row[names.index(it[0])] == it[1]] == []
            roots.update(it[2] for it in entries if it not in left)
        # On a day that was opened apart and where she was replaced, only her name leads to her.
        if any(it is child and root not in roots for it, root in self.roots_in(days.values())):
            for name in dict.fromkeys(child.names):
                self.run(f"erase '{name}' --also all --yes", 0, 1)
        assert list(map(self.ranks, seasons)) == before
        child.is_erased = True
        # No store can know her on a day that was opened apart and that it has lost.
        unknown = {it for it in self.listed.values() if it[0] is child and it[1] not in roots}
        self.copies = [it for it in self.copies if it.roots.isdisjoint(unknown)]
        if self.rng.random() < 0.7:
            self.hand_in()

    def erased_words(self):
        everyone = (*self.children, *self.twins)
        kept = {word for it in everyone if not it.is_erased for word in it.names[0].split()}
        gone = {word for it in everyone if it.is_erased for word in " ".join(it.names).split()}
        return [it.lower().encode() for it in gone - kept]

    def holds_no_name(self, *paths):
        if words := self.erased_words():
            for path in paths:
                for content in map(bytes.lower, contents(path)):
                    assert [it for it in words if it in content] == [], path

    def audit(self):
        said = self.run("audit --all --json", 0, 1)
        findings = (it for line in said.stdout.splitlines() for it in json.loads(line)["findings"])
        faults = {it["code"] for it in findings if it["severity"] == "fault"}
        assert faults == ({"no-such-match"} if said.exit_code else set())

    def check_store(self):
        for name, day in self.days().items():
            for number, (child, _) in self.entrants(day).items():
                if number in day.listed:
                    assert bool(day.entrants[number].given_name) != child.is_erased, (name, number)
        for name, events in self.stored("game", "fork").items():
            for seat, child in enumerate(self.players[events[0]["hash"]]):
                is_named = not isinstance(events[0]["personal"][f"name.{seat}"], str)
                assert is_named != child.is_erased, (name, seat)
            if self.is_named_uniquely(self.noted[events[0]["hash"]]):
                assert "sneezed" in str(events), name
        if self.erased_words():
            on_server = "://" in self.db
            own = [Path(self.db), Path(f"{self.db}-wal")]
            self.holds_no_name(*([files_of(self.db)] if on_server else own))


def tell(seed, db):
    story = Story(seed, db)
    weights = {
        **dict.fromkeys([story.open_apart, story.fork, story.back_up, story.hand_in], 2),
        **dict.fromkeys([story.carry_over, story.amend, story.import_, story.erase], 3),
        **dict.fromkeys([story.match, story.play, story.export], 4),
        **dict.fromkeys([story.restore, story.publish, story.match_wrongly, story.enter], 2),
        story.go_on_elsewhere: 1,
    }
    try:
        for step in story.rng.choices(list(weights), list(weights.values()), k=STEPS):
            step()
            story.check_store()
        story.audit()
    except Exception as error:
        error.add_note("\n".join([f"Seed {seed}:", *story.told]))
        raise
    return sum(it.startswith("erase") for it in story.told)


def seeds():
    yield from range(4)
    end = time.monotonic() + float(os.environ.get("INUIT_SOAK") or 0)
    first = int(os.environ.get("INUIT_SEED", "4"))
    yield from itertools.takewhile(lambda _: time.monotonic() < end, itertools.count(first))


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_an_erasure_takes_one_child_for_good_and_moves_no_points(kind, request, tmp_path):
    server = request.getfixturevalue("postgres_server") if kind == "postgresql" else None
    erasures, failures = [], []
    for seed in seeds():
        with tempfile.TemporaryDirectory(dir=tmp_path) as folder, contextlib.chdir(folder):
            db = server.new_database() if server else str(Path(folder, "store/inuit.db"))
            try:
                erasures.append(tell(seed, db))
            except AssertionError as failure:  # A long run goes on, to show them all.
                print(f"Seed {seed} failed.", flush=True)
                failures.append(failure)
            if server:
                server.execute(f"DROP DATABASE {db.rpartition('/')[2]} WITH (FORCE)")
    print(f"{kind}: {len(erasures)} stories with {sum(erasures)} erasures")
    if failures:
        raise ExceptionGroup("Some stories failed", failures)
    assert sum(erasures[:4]) >= 8
