"""A real `inuit serve` on loopback, and clients for it."""

import base64
import contextlib
import json
import os
import signal
import subprocess

import httpx
from fastapi.testclient import TestClient

from inuit.app import links
from inuit.service.application import create_app
from tests.postgres import free_port
from tests.stories import INUIT


class Client:
    """Calls the API with one link's key."""

    def __init__(self, http, key):
        self.http, self.key = http, key
        self.headers = {"authorization": f"Bearer {key}"} if key else {}

    def request(self, method, path, **options):
        headers = self.headers | options.pop("headers", {})
        return self.http.request(method, f"/api/v1/{path}", headers=headers, **options)

    def get(self, path, status=200):
        return self._checked(self.request("GET", path), status)

    def post(self, path, status=200, /, **body):
        return self._checked(self.request("POST", path, json=body), status)

    def write(self, record, route, status=200, /, **body):
        """Post to a game or tournament at its present head."""
        return self.post(f"{record}/{route}", status, head=self.get(record)["head"], **body)

    def link(self, role, **scope):
        return Client(self.http, self.post("links", role=role, **scope)["key"])

    @contextlib.contextmanager
    def watching(self, path, **headers):
        """The messages of a live stream, each as a dict of its fields."""
        with self.http.stream("GET", f"/api/v1/{path}", headers=self.headers | headers) as response:
            assert response.status_code == 200, response.read()
            yield _messages(response.iter_lines())

    @staticmethod
    def _checked(response, status):
        assert response.status_code == status, response.text
        return (
            response.json()
            if response.headers.get("content-type") == "application/json"
            else response.text
        )


@contextlib.contextmanager
def in_process():
    """The organiser of a service on this test's store that runs in this process."""
    app = create_app(os.environ["INUIT_DB"])
    key = links.own_organiser(app.state.repository).key
    with TestClient(app) as http:
        yield Client(http, key)


def _messages(lines):
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = json.loads(value) if name == "data" or value.isdecimal() else value
        elif "data" in fields:
            yield fields
            fields = {}


class Server:
    def __init__(self, db, *arguments, **options):
        self.port, self._options = free_port(), options
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*INUIT, "serve", "--db", str(db), "--port", str(self.port), *arguments]
        self.http = httpx.Client(base_url=self.url, timeout=30, trust_env=False)

    def start(self):
        self.process = subprocess.Popen(
            self.command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            **self._options,
        )
        self.link = next(line for line in self.process.stdout if "#key=" in line).strip()
        self.organiser = Client(self.http, self.link.partition("#key=")[2])
        return self

    def stop(self, how=signal.SIGTERM):
        """End it, and return what it printed."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)
        return self.process.communicate(timeout=30)[0] if not self.process.stdout.closed else ""

    __enter__ = start

    def __exit__(self, *_):
        self.http.close()
        assert "Traceback" not in (printed := self.stop()), printed


def roster_of(*lines):
    """The `roster` of a request, as one file with these lines."""
    return [{"name": "roster", "content": base64.b64encode("\n".join(lines).encode()).decode()}]
