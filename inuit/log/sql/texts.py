"""A table of texts by their keys, as a mapping."""

from collections.abc import Iterator, MutableMapping

import sqlalchemy as sa

from inuit.log.sql.opening import StoreDatabase


class TextTable(MutableMapping[str, str]):
    """Each read and each write is one statement, so two writers leave one's text whole."""

    def __init__(self, database: StoreDatabase, table: sa.Table) -> None:
        self._database, self._table = database, table

    def __getitem__(self, key: str) -> str:
        with self._database.connect() as connection:
            text = connection.scalar(sa.select(self._table.c.text).where(self._table.c.key == key))
        if text is None:
            raise KeyError(key)
        return str(text)

    def __setitem__(self, key: str, text: str) -> None:
        self._database.make()
        insert = self._database.dialect.insert(self._table).values(key=key, text=text)
        with self._database.connect() as connection:
            connection.execute(
                insert.on_conflict_do_update(index_elements=["key"], set_={"text": text})
            )

    def __delitem__(self, key: str) -> None:
        with self._database.connect() as connection:
            if not connection.execute(
                self._table.delete().where(self._table.c.key == key)
            ).rowcount:
                raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        with self._database.connect() as connection:
            return iter(list(connection.scalars(sa.select(self._table.c.key))))

    def __len__(self) -> int:
        return sum(1 for _ in self)
