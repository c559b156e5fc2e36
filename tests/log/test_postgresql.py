"""PostgreSQL as schools have it: addressed as psql is, and behind PgBouncer."""

import contextlib
from pathlib import Path
from urllib.parse import quote

import pytest

from inuit.log.sql.postgresql import settings_of
from inuit.log.store import Store
from tests import postgres
from tests.conftest import need
from tests.serving import Server

SHEET = "players: Zoltana, Ben\nstart: a1 i9"


@pytest.mark.parametrize(
    "address",
    [
        "host=127.0.0.1 port={port} dbname={name} user=inuit password='se cret'",
        " password=secret  user = inuit host={folder} port={port} dbname={name}",
        "postgresql://inuit:secret@127.0.0.1:{closed},127.0.0.1:{port}/{name}",
        "postgres://inuit@{quoted}:{port}/{name}",
        "postgresql:///{name}?host={folder}&port={port}&user=inuit&password=secret",
        "postgresql+psycopg://inuit:se/cret%@127.0.0.1:{port}/{name}",
        "postgresql://inuit@/{name}?host=127.0.0.1:{closed}&host=127.0.0.1:{port}",
        "service=school",
    ],
)
def test_what_psql_takes_reaches_the_server_and_shows_no_password(
    inuit, postgres_server, monkeypatch, tmp_path_factory, address
):
    url, folder = postgres_server.new_database(), postgres_server.folder
    values = {"name": url.rpartition("/")[2], "port": postgres_server.port}
    services = tmp_path_factory.mktemp("services") / "pg_service.conf"
    services.write_text(
        "[school]\nhost=127.0.0.1\nuser=inuit\nport={port}\ndbname={name}".format(**values)
    )
    monkeypatch.setenv("PGSERVICEFILE", str(services))
    where = address.format(
        **values, folder=folder, quoted=quote(str(folder), ""), closed=postgres.free_port()
    )
    inuit(["record", "g", "--db", where], stdin=SHEET)
    assert inuit.json(f"audit g --db {url}")["ok"]
    assert "cret" not in inuit(["replay", "nothing", "--db", where], status=2).stderr
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    "address",
    [
        "host=127.0.0.1 pasword=secret",
        "password='secret",
        "postgresql:/u:secret@127.0.0.1",
        "port=x password=secret",
        "Host=127.0.0.1;Password=secret",
        "host=127.0.0.1;password=secret",
        "Server=127.0.0.1;Pwd=secret",
    ],
)
def test_a_mistyped_address_makes_no_file_and_is_not_repeated(inuit, address):
    said = inuit(["games", "--db", address], status=2).stderr
    assert ("as psql takes them" in said, "secret" in said, list(Path().iterdir())) == (
        True,
        False,
        [],
    )


def test_a_path_with_an_equals_sign_is_still_a_path(inuit):
    inuit("rules beginner --default --db class=3a.db")
    assert Path("class=3a.db").exists()
    assert settings_of("postgresql://") == {}


def test_a_store_that_was_made_under_such_a_name_is_pointed_out_and_still_opens(inuit):
    address = "host=127.0.0.1 password=secret"
    inuit(["record", "g", "--db", f"./{address}".replace(" ", "_")], stdin=SHEET)
    Path(address.replace(" ", "_")).rename(address)
    said = inuit(["games", "--db", address], status=2).stderr
    assert ("Rename it" in said, "secret" in said) == (True, False)
    assert "Zoltana" in inuit(["games", "--db", f"./{address}"]).stdout


def test_a_database_that_does_not_exist_is_not_worth_trying_again(inuit, postgres_server):
    said = inuit(f"games --db {postgres_server.url}/nowhere", status=2).stderr
    assert ("does not exist" in said, "safe" in said) == (True, False)


@pytest.fixture
def pooled(postgres_server, monkeypatch):
    need(postgres.pgbouncer(), "PgBouncer")
    with postgres.behind_pgbouncer(postgres_server) as url:
        monkeypatch.setenv("INUIT_DB", url)
        with (
            contextlib.closing(Store(url)) as store,
            store.database.connect() as one,
            store.database.connect() as other,
        ):
            assert (
                len({it.exec_driver_sql("SELECT pg_backend_pid()").scalar() for it in (one, other)})
                == 2
            )
        yield url


def test_recording_erasing_and_restoring_work_behind_pgbouncer(inuit, pooled):
    inuit("record g", stdin=SHEET + "\nskip # Zoltana sneezed" * 20)
    inuit("db backup saturday.db")
    assert inuit.json("erase Zoltana --yes")["erased"]
    inuit("record g", stdin="skip\n" * 20)
    with Server(pooled) as server:
        server.organiser.write("games/g", "turns", line="skip")
        assert "is in use" in inuit("db restore saturday.db --yes", status=2).stderr
    inuit("db restore saturday.db --yes")
    assert (inuit.json("replay g")["turn"], inuit.json("audit g")["ok"]) == (20, True)
