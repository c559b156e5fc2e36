"""The route that imports."""

from inuit.app.routes import Routes, StoreName
from inuit.app.visitor import Visitor
from inuit.features.importing import importing
from inuit.features.importing.importing import ImportedView, imported_view

routes = Routes("records")


@routes.post("/records")
def import_(visitor: Visitor, body: bytes, name: StoreName = "game") -> list[ImportedView]:
    """Audit a record or an archive, and take in what is new."""
    return list(map(imported_view, importing.import_bytes(visitor.repository, body, name)))
