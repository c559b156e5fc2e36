"""Whether time grows faster than the work, and memory at all."""

import itertools
import subprocess
import sys
from functools import partial

from inuit.app.loading import find_game, load_game
from inuit.app.records import examine
from inuit.features.listing import listing
from inuit.features.recording import games
from inuit.game import corrections
from inuit.game.sheets.statements import one_line
from inuit.log.chain import Draft, as_bytes, new_id, seal, texts_of
from inuit.log.reading import read_record
from tests.stories import INUIT, correct, fork, go_on, sheet
from tools.benchmarks.measuring import command, race, report, repository_at, seconds, varied_games

# A child of this large process would inherit its peak of memory, so a small one stands between.
_PEAK = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"


def time_and_memory(*arguments):
    printed = []
    line = [sys.executable, "-c", _PEAK, *INUIT, *map(str, arguments)]
    return seconds(lambda: printed.append(subprocess.check_output(line))), int(printed[0]) / 1024


def fill(folder, count):
    """That many records: the varied games again and again, each time with an id of its own."""
    folder.mkdir()
    for number, game in zip(range(count), itertools.cycle(varied_games(150))):
        first, *rest = (Draft(it["type"], it["v"], it["data"], texts_of(it)) for it in game.events)
        first = first._replace(data=first.data | {"id": new_id()})
        (folder / f"{number}.jsonl").write_bytes(as_bytes(seal([], [first, *rest])))


def one_game_jobs(repository):
    ref, skip = find_game(repository, "new"), one_line("skip")
    latest = [games.save(repository, ref, sheet("start: a1 i9"))]
    return {
        "Opening one game": lambda: load_game(repository, "7"),
        "Listing the newest 50": lambda: listing.games(repository, listing.GameFilter(), 50),
        "Adding a turn": lambda: latest.append(
            games.record_line(repository, games.with_known(ref, latest.pop()), skip)
        ),
    }


def tangled(turns):
    """A game with a correction for every five turns, and a fork of a fork for every fifty."""
    game = sheet("start: a1 i9")
    for turn in range(1, turns + 1):
        game = go_on(game, "move 2 " + ("a1" if turn % 2 else "i9"))
        if turn % 5 == 0:
            game = correct(game, corrections.replacing(game, "hack 1", turn // 2), "typo")
        if turn % 50 == 0:
            game = fork(game, turn)
    return as_bytes(game.events)


def to_and_fro(turns, changed=()):
    """A sheet of like turns, in which both figures step aside and back. The `changed` have a note."""
    ends = ("b1 a1", "h9 i9")
    lines = (f"move 2 {ends[it % 2]}{' # sic' * (it in changed)}" for it in range(turns))
    return "\n".join(["players: Ada, Ben", "start: a1 i9", *lines])


def long_games(folder):
    """In this process, since the start of a command would hide how the work grows."""
    repository, paths = repository_at(folder / "long.db"), itertools.count()

    def record(turns):
        ref = find_game(repository, str(folder / f"{next(paths)}.jsonl"))
        games.record_sheet(repository, ref, games.Sheet(to_and_fro(turns)))
        return ref

    def correcting(turns):
        refs, edited = [record(turns) for _ in range(7)], to_and_fro(turns, range(5, turns, 20))
        return lambda: games.correct(repository, refs.pop(), games.Sheet(edited), "notes", None)

    for what, works in [
        (
            "Recording a sheet: time for 10,000 turns / 1,000",
            [partial(record, it) for it in (1000, 10_000)],
        ),
        ("correct --from: time for 1,000 like turns / 100", [correcting(it) for it in (100, 1000)]),
    ]:
        short, long = race(*works, rounds=7)
        report(what, long / short, f"{1000 * long:.0f} beside {1000 * short:.0f} ms", at_most=12)


def run(folder):
    found = {}
    for count in (1000, 10_000):
        records, db = folder / str(count), folder / f"{count}.db"
        fill(records, count)
        found[count] = (
            time_and_memory("audit", records),
            time_and_memory("import", records, "--db", db),
            time_and_memory(
                "export", records, "--format", "tables", "-o", folder / f"tables-{count}"
            ),
        )
    for what, (small, large) in zip(
        ("Audit", "Import", "Tables"), zip(*found.values(), strict=True), strict=True
    ):
        report(
            f"{what}: time a game at 10,000 games / at 1,000",
            large[0] / small[0] / 10,
            f"{large[0]:.1f} beside {small[0]:.1f} s",
        )
        report(
            f"{what}: peak memory at 10,000 games / at 1,000",
            large[1] / small[1],
            f"{large[1]:.0f} beside {small[1]:.0f} MiB",
        )
    for what, target in [
        ("folder", [folder / "10000"]),
        ("store", ["--all", "--db", folder / "10000.db"]),
    ]:
        one, two = race(*(command("audit", *target, "--jobs", jobs) for jobs in (1, 2)), rounds=1)
        report(
            f"Audit of a {what} of 10,000 on two cores / on one",
            one / two,
            f"{two:.1f} beside {one:.1f} s",
            at_least=1.7,
        )
    small, large = (one_game_jobs(repository_at(folder / f"{count}.db")) for count in found)
    for what in small:
        few, many = race(small[what], large[what], rounds=101)
        report(
            f"{what}: time at 10,000 games / at 1,000",
            many / few,
            f"{1000 * many:.2f} beside {1000 * few:.2f} ms",
        )
    short, long = race(
        *(lambda it=it: examine(read_record(it), "") for it in map(tangled, (100, 1000))),
        rounds=15,
    )
    report(
        "Audit of a tangled game: time a turn at 1,000 / at 100",
        long / short / 10,
        f"{1000 * long:.1f} beside {1000 * short:.1f} ms",
    )
