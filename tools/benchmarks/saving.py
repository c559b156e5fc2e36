"""Saving a turn as the scribe's page does, beside recording it and then fetching the whole game."""

from functools import partial

from inuit.log.chain import new_id
from tests.serving import Server
from tools.benchmarks.measuring import race, report

LINE = "hack 2+1"


class Table:
    def __init__(self, organiser, name, turns):
        sheet = "\n".join(["players: Ada, Ben", "start: c3 g7"])
        self.head = organiser.post("games", name=name, sheet=sheet)["head"]
        self.path, self.scribe = f"games/{name}", organiser.link("scribe", game=name)
        for _ in range(turns):
            self.in_one_request()

    def in_one_request(self):
        write = {"op": "add", "line": LINE, "write_id": new_id(), "head": self.head}
        self.head = self.scribe.post(f"{self.path}/writes", **write)["head"]

    def in_two_requests(self):
        self.scribe.post(f"{self.path}/turns", line=LINE, head=self.head)
        self.head = self.scribe.get(f"{self.path}/entries")["head"]


def run(folder):
    with Server(folder / "saving.db") as server:
        for turns in (5, 60, 600):
            table = partial(Table, server.organiser, turns=turns)
            works = table(f"one-{turns}").in_one_request, table(f"two-{turns}").in_two_requests
            one, two = race(*works, rounds=15)
            detail = f"{1000 * one:.1f} ms beside {1000 * two:.1f} ms"
            report(f"A turn after {turns}: one request / turn and whole game", one / two, detail)
