"""The route that audits a stored record."""

from inuit.app.routes import Name, Routes
from inuit.app.visitor import Visitor
from inuit.features.auditing import auditing
from inuit.views.typed import AuditView, audit_view

routes = Routes("records")


@routes.get("/records/{record}/audit")
def audit(
    visitor: Visitor, record: str, head: Name | None = None, strict: bool = False
) -> AuditView:
    """The audit of a game, or of a tournament with its games."""
    report = auditing.audit_stream(visitor.repository, visitor.record(record), head)
    return audit_view(report, strict=strict)
