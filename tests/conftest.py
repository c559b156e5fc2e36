import contextlib
import json
import os
import shlex
import shutil

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from inuit.cli.main import main
from inuit.log.store import Store
from tests import postgres
from tests.serving import Server, in_process
from tests.stories import REPLAYS

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


def need(found, what):
    """Skip, loudly, where a program is not installed. In CI that is a failure."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            f"{what} is not installed, so this was NOT tested"
        )
    return found


@pytest.fixture(autouse=True)
def scratch(tmp_path, tmp_path_factory, monkeypatch):
    """Every test has an empty folder and store of its own, in English and 80 columns."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("INUIT_DB", str(tmp_path / "store" / "inuit.db"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)


class Inuit:
    """Runs a command line in this process, and insists on its exit status."""

    def __call__(self, line, *, status=0, stdin=None):
        arguments = shlex.split(line) if isinstance(line, str) else [str(it) for it in line]
        result = CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def json(self, line, **options):
        return json.loads(self(f"{line} --json", **options).stdout)

    def json_lines(self, line, **options):
        return [json.loads(it) for it in self(f"{line} --json", **options).stdout.splitlines()]

    def record(self, game, *lines, players="Ada, Ben"):
        return self(
            ["record", game, "--from", "-"], stdin="\n".join([f"players: {players}", *lines])
        )


@pytest.fixture
def inuit():
    return Inuit()


@pytest.fixture
def sample(tmp_path):
    """A whole game of Ada, Ben and Chloé, as game.jsonl."""
    return shutil.copy(REPLAYS / "game.jsonl", tmp_path / "game.jsonl")


@pytest.fixture(scope="session")
def postgres_server():
    need(postgres.programs(), "PostgreSQL")
    with postgres.running() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, monkeypatch):
    """An empty database of each kind, which commands use as their store."""
    if request.param == "postgresql":
        monkeypatch.setenv("INUIT_DB", request.getfixturevalue("postgres_server").new_database())
    return os.environ["INUIT_DB"]


@pytest.fixture
def store(db):
    with contextlib.closing(Store(db)) as opened:
        yield opened


@pytest.fixture(params=["file", "sqlite", "postgresql"])
def game(request, monkeypatch):
    """What to call a game that does not exist yet, in each place where one can be kept."""
    if request.param == "postgresql":
        monkeypatch.setenv("INUIT_DB", request.getfixturevalue("postgres_server").new_database())
    return "g.jsonl" if request.param == "file" else "g"


@pytest.fixture
def server():
    """A real service on this test's store."""
    with Server(os.environ["INUIT_DB"]) as running:
        yield running


@pytest.fixture
def organiser():
    """The organiser of a service that runs in this process."""
    with in_process() as client:
        yield client
