"""The routes that export."""

import io

from inuit.app.routes import ZIP, Download, Routes
from inuit.app.visitor import Visitor
from inuit.base.zipfiles import zipped
from inuit.features.exporting import exporting
from inuit.features.exporting.tables import COLUMNS, write_tables
from inuit.features.statistics.routes import Records, collection_for
from inuit.views.as_csv import ENCODING

routes = Routes("records")


_TYPES = {
    "jsonl": "application/jsonl",
    "sheet": "text/plain",
    "csv": "text/csv",
    "archive": "application/zip",
}


@routes.get("/records/{record}/export", gives=_TYPES.values())
def export(
    visitor: Visitor,
    record: str,
    format: exporting.Format = "jsonl",  # noqa: A002 (as in the query)
    anonymous: bool = False,
    excel: bool = False,
) -> Download:
    """A game or a tournament, as `inuit export` gives it."""
    content, _ = exporting.export(
        visitor.repository,
        visitor.record(record),
        format,
        anonymous=anonymous,
        excel=excel,
    )
    return Download(content, _TYPES[format])


@routes.get("/tables", gives=[ZIP])
def tables(
    visitor: Visitor, record: Records = (), anonymous: bool = False, excel: bool = False
) -> Download:
    """games.csv, turns.csv and actions.csv. `/statistics` tells of any game that is left out."""
    files = {name: io.StringIO() for name in COLUMNS}
    write_tables(files, collection_for(visitor, record), anonymous=anonymous, excel=excel)
    members = ((name, file.getvalue().encode(ENCODING)) for name, file in files.items())
    return Download(zipped(members), ZIP)
