"""Creates and upgrades a store's tables. Alembic is only imported when there is work for it."""

from importlib.resources import files

import sqlalchemy as sa

from inuit.base.refusal import WrongCall
from inuit.log.sql.database import Database
from inuit.log.sql.tables import REVISION, metadata


def holds_a_store(database: Database) -> bool:
    """Whether a store has been made there. Another program's database is refused."""
    if database.dialect.is_absent():
        return False
    with database.connect() as connection:
        require_own(database, connection)
        return bool(tables_in(connection))


def prepare(database: Database) -> None:
    """Bring the schema up to date, or refuse a store that this release does not know."""
    with database.connect() as connection:
        if revision_of(connection) == REVISION:
            return
    migrate(database, REVISION)


def migrate(database: Database, target: str) -> None:
    """Upgrade to a revision in one transaction, while other processes wait."""
    database.dialect.make_place()
    with database.connect() as connection, database.dialect.alone(connection):
        found = revision_of(connection)
        if found == target:
            return
        require_own(database, connection)
        if found is not None and not (found.isdecimal() and int(found) < int(target)):
            raise WrongCall("newer-store", store=database.label)
        database.dialect.begin_upgrade(connection, found)
        upgrade(connection, target)
        connection.commit()  # The next in line must find the work done.


def upgrade(connection: sa.Connection, target: str) -> None:
    """Run the migrations up to a revision, within the connection's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("inuit.migrations")).replace("%", "%%"))
    command.upgrade(config, target)


def revision_of(connection: sa.Connection) -> str | None:
    """The revision of a store; None if it is empty."""
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def tables_in(connection: sa.Connection) -> list[sa.Table]:
    """The tables of the store in a database, which are fewer in an old one; none if it has none."""
    names = set(sa.inspect(connection).get_table_names())
    is_store = names >= {"alembic_version", "streams", "events", "personal"}
    return [table for table in metadata.sorted_tables if is_store and table.name in names]


def require_own(database: Database, connection: sa.Connection) -> None:
    """Refuse a database that has no store, but tables of another program in the way."""
    names = set(sa.inspect(connection).get_table_names())
    in_the_way = names & {"alembic_version", *metadata.tables} if database.dialect.shared else names
    if in_the_way and not tables_in(connection):
        raise WrongCall("not-a-store", store=database.label)
