"""The route that gives a backup."""

from inuit.app.routes import Download, Routes
from inuit.app.visitor import Visitor
from inuit.features.backups import backups

routes = Routes("store")


_SQLITE = "application/vnd.sqlite3"


@routes.get("/backup", gives=[_SQLITE])
def backup(visitor: Visitor) -> Download:
    """The whole store as a file for `inuit db restore`, without the secrets of unfinished dice."""
    content = backups.backup_bytes(visitor.repository)
    return Download(content, _SQLITE)
