"""Following the store: catching up beside a peer, asking in vain, and what the feed costs writers."""

import contextlib
import itertools

import inuit
from inuit.log.chain import as_bytes
from inuit.log.sql.database import Transaction
from tests import postgres
from tests.stories import sheet
from tools.benchmarks.measuring import race, report, repository_at, varied_games
from tools.benchmarks.records import commits_of, import_all, peer_batches, peer_store, rates


def catching_up(folder):
    games, peer = varied_games(150), peer_store(folder / "peer.db")
    events = sum(len(game.events) for game in games)
    peer_batches(peer, games)
    import_all(repository_at(folder / "whole.db"), [as_bytes(game.events) for game in games])
    by_turn = repository_at(folder / "turns.db")
    for game in games:
        list(commits_of(by_turn, game))

    def theirs():
        start, count = 1, 0
        while page := peer.recorder.select_notifications(start, 1000):
            count += sum(1 for _ in map(peer.mapper.to_domain_event, page))
            start = page[-1].id + 1
        assert count == events

    def ours(store):
        assert sum(len(it.events) for it in store.follow() if it.cursor) == events

    with inuit.Store(folder / "whole.db") as whole, inuit.Store(folder / "turns.db") as turns:
        *own, peers = race(lambda: ours(whole), lambda: ours(turns), theirs, rounds=11)
    for what, time in zip(("game", "turn"), own, strict=True):
        detail = rates(events, time, peers)
        report(
            f"Catching up, a change a {what} / eventsourcing's log",
            peers / time,
            detail,
            at_least=2,
        )


def asking(name, places):
    with contextlib.ExitStack() as stack:
        asks = []
        for count in (100, 10_000):
            db = next(places)
            with contextlib.closing(repository_at(db)) as repository:
                import_all(
                    repository, [as_bytes(sheet("start: a1 i9").events) for _ in range(count)]
                )
            store = stack.enter_context(inuit.Store(db))
            *_, last = store.follow()
            asks.append(lambda store=store, after=last.cursor: list(store.follow(after)))
        few, many = race(*asks, rounds=501)
    detail = f"{1e6 * many:.0f} beside {1e6 * few:.0f} microseconds"
    report(f"Nothing new, {name}: time at 10,000 games / at 100", many / few, detail, at_most=1.1)


def appending(name, places):
    """Every other turn leaves the feed's row out. One connection gives both the same server process."""
    games, together = varied_games(150)[:60], Transaction.together

    def unfed(run, _change, *others):
        return others and together(run, *others)

    def turn(write):
        Transaction.together = write
        next(turns)

    with contextlib.closing(repository_at(next(places))) as repository:
        turns = (turn for game in games for turn in commits_of(repository, game))
        count = sum(len(game.stages) for game in games) // 2
        base, own = race(lambda: turn(unfed), lambda: turn(together), rounds=count)
    detail = f"{1e6 * own:.0f} beside {1e6 * base:.0f} microseconds"
    report(
        f"A turn's commit, {name}: time with the feed / without", own / base, detail, at_most=1.1
    )


def run(folder):
    catching_up(folder)
    files = (folder / f"{number}.db" for number in itertools.count())
    asking("SQLite", files)
    appending("SQLite", files)
    if postgres.programs():
        with postgres.running(durable=True) as server:
            databases = iter(server.new_database, None)
            asking("PostgreSQL", databases)
            appending("PostgreSQL", databases)
