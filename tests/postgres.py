"""A PostgreSQL server of our own, in a temporary folder and on loopback."""

import contextlib
import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def programs():
    """The folder with initdb and pg_ctl, if PostgreSQL is installed."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(it).resolve().parent for it in found if it), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, port):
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
    # PostgreSQL refuses to run as root.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    if user:
        shutil.chown(folder, user)

    def run(program, *arguments):
        command = [programs() / program, "-D", folder / "data", *arguments]
        subprocess.run(command, check=True, capture_output=True, user=user, cwd=folder)

    settings = f"-p {port} -h 127.0.0.1 -k {folder}" + ("" if durable else " -F")
    run("initdb", "-U", "inuit", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
    run("pg_ctl", "-o", settings, "-l", folder / "log", "-w", "start")
    try:
        yield Server(port)
    finally:
        run("pg_ctl", "-m", "immediate", "stop")
        shutil.rmtree(folder, ignore_errors=True)
