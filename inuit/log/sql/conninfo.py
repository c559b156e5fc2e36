"""PostgreSQL addresses, read as psql reads them."""

import os
import re

import sqlalchemy as sa

from inuit.base.refusal import WrongCall


def settings_of(where: str) -> dict[str, str]:
    """The connection settings in a URL or a string of `key=value`.

    A refusal never repeats the address, which may hold a password.
    """
    try:
        from psycopg import Error
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        raise WrongCall("no-postgres-driver") from None
    if os.path.isfile(where):  # noqa: PTH113 (this never raises)
        raise WrongCall("file-named-like-address")
    address = re.sub(r"^postgresql\+psycopg:", "postgresql:", where.strip())
    try:
        settings = conninfo_to_dict(address)
    except (Error, ValueError):
        settings = {}
    is_garbled = "@" in str(settings.get("host")).lstrip("@") or "@" in str(settings.get("dbname"))
    if "://" in address and (not settings or is_garbled or address.count("host=") > 1):
        settings = _as_sqlalchemy_reads(address) or settings
    # In "host=db;password=x", as other drivers have it, psql takes all that for the host's name.
    run_on = any("=" in str(settings.get(key)) for key in ("host", "dbname", "user"))
    bad_port = not re.fullmatch("[0-9,]*", str(settings.get("port", "")))
    if run_on or bad_port or not (settings or address.endswith("://")):
        raise WrongCall("bad-store-url")
    return {key: str(value) for key, value in settings.items()}


def label_of(settings: dict[str, str]) -> str:
    """What to call the store in a message. It holds no password."""
    if "service" in settings and "host" not in settings:
        return f"service={settings['service']}"
    hosts, ports = (settings.get(key, "").split(",") for key in ("host", "port"))
    ports = ports if len(ports) == len(hosts) else ports[:1] * len(hosts)
    servers = ",".join(
        f"{it}:{port}" if port else it for it, port in zip(hosts, ports, strict=True)
    )
    user = f"{settings['user']}@" if "user" in settings else ""
    return f"postgresql://{user}{servers}/{settings.get('dbname', '')}"


def _as_sqlalchemy_reads(address: str) -> dict[str, str | int | None]:
    """SQLAlchemy also takes a password with a bare / or %, and `host=` once for each server."""
    try:
        url = sa.make_url(address)
        dialect = url.set(drivername="postgresql+psycopg").get_dialect()()
        settings = dict(dialect.create_connect_args(url)[1])
    except (sa.exc.ArgumentError, ValueError):
        return {}
    return settings if url.drivername in ("postgres", "postgresql") else {}
