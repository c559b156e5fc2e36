"""A PostgreSQL server of our own, in a temporary folder and on loopback."""

import contextlib
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import psycopg

# PostgreSQL and PgBouncer refuse to run as root.
USER = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None


def programs():
    """The folder with initdb and pg_ctl, if PostgreSQL is installed."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(it).resolve().parent for it in found if it), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, port, folder):
        self.port, self.folder = port, folder
        self.url = f"postgresql://inuit@127.0.0.1:{port}"
        self._numbers = itertools.count()

    def execute(self, statement, database="postgres"):
        with psycopg.connect(f"{self.url}/{database}", autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        name = f"store{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name}")
        return f"{self.url}/{name}"


@contextlib.contextmanager
def running(*, durable=False):
    folder, port = Path(tempfile.mkdtemp(prefix="inuit-postgres-")), free_port()
    if USER:
        shutil.chown(folder, USER)

    def run(program, *arguments):
        command = [programs() / program, "-D", folder / "data", *arguments]
        subprocess.run(command, check=True, capture_output=True, user=USER, cwd=folder)

    settings = f"-p {port} -h 127.0.0.1 -k {folder}" + ("" if durable else " -F")
    run("initdb", "-U", "inuit", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
    run("pg_ctl", "-o", settings, "-l", folder / "log", "-w", "start")
    try:
        yield Server(port, folder)
    finally:
        run("pg_ctl", "-m", "immediate", "stop")
        shutil.rmtree(folder, ignore_errors=True)


def pgbouncer():
    return shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


@contextlib.contextmanager
def behind_pgbouncer(server):
    """The URL of a new database through PgBouncer, which gives each transaction another server."""
    name, port = server.new_database().rpartition("/")[2], free_port()
    settings = server.folder / f"{name}.ini"
    settings.write_text(
        f"[databases]\n{name} = host=127.0.0.1 port={server.port} user=inuit\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
    )
    with subprocess.Popen([pgbouncer(), "-q", settings], user=USER) as pooler:
        try:
            while pooler.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield f"postgresql://inuit@127.0.0.1:{port}/{name}"
        finally:
            pooler.kill()


def files_of(url):
    """The bytes of every table and index of a PostgreSQL database, its catalogue included."""
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CHECKPOINT")
        ((data, oid),) = connection.execute(
            "SELECT current_setting('data_directory'), oid FROM pg_database WHERE datname = current_database()"
        )
    return Path(data, "base", str(oid))
