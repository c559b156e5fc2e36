"""The route that erases a name."""

from pydantic import Field

from inuit.app.routes import Body, Name, Routes, StoreName
from inuit.app.visitor import Visitor
from inuit.base.text import LONGEST_NAME
from inuit.features.privacy import erasing
from inuit.features.privacy.requests import ErasureRequest
from inuit.features.privacy.views import ErasureView, erasure_view

routes = Routes("store")


class NewErasureBody(Body):
    """What `inuit erase` takes. Without `shown`, only say what would go."""

    name: str = Field(max_length=2 * LONGEST_NAME, pattern=r"\S")
    tournament: StoreName | None = Field(default=None, description="Else, the whole store.")
    everywhere: bool = Field(
        default=False, description="The whole store; `tournament` only says whose a number is."
    )
    also: list[Name] = Field(default=[], max_length=1000)
    shown: list[Name] | None = Field(
        default=None, description="The marks of the items that were shown, and so may go."
    )
    dry_run: bool = Field(default=False, description="Erase nothing, even with `shown`.")


@routes.post("/erasures")
def erase(visitor: Visitor, body: NewErasureBody) -> ErasureView:
    """Show what an erasure would take; or with `shown`, erase that for good."""
    repository = visitor.repository
    targets = [visitor.record(body.tournament).label] if body.tournament else []
    request = ErasureRequest(
        body.name, targets, body.also, in_store=True, everywhere=body.everywhere
    )
    plan = erasing.plan(repository, request)
    if body.shown is not None and not body.dry_run:
        done = erasing.erase_as_shown(repository, request, plan, body.shown)
        return erasure_view(done, erased=True)
    return erasure_view(erasing.Erasure(plan, {}), erased=False)
