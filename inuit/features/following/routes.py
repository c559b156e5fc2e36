"""The route that gives the store's changes a page at a time."""

from inuit.app.routes import Limit, Routes
from inuit.app.visitor import Visitor
from inuit.features.following.following import FeedPageView, feed_page_view

routes = Routes("store")


@routes.get("/changes")
def changes(visitor: Visitor, after: str | None = None, limit: Limit = 100) -> FeedPageView:
    """The changes to all records that follow the cursor `after`, or those from the beginning."""
    return feed_page_view(visitor.repository, after, limit)
