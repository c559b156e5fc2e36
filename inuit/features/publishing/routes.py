"""The routes that make a site."""

from typing import Annotated

from pydantic import Field

from inuit.app.publishing import publication_of
from inuit.app.routes import (
    ZIP,
    Download,
    Ordinal,
    Routes,
)
from inuit.app.visitor import Visitor
from inuit.base.zipfiles import zipped
from inuit.features.seasons.routes import DayNames, days_for
from inuit.views.outgoing.sites import SitePreviewView, site_preview_view
from inuit.views.site.names import Naming
from inuit.views.site.site import LONGEST_TITLE, Site

routes = Routes("publishing")
Title = Annotated[str | None, Field(max_length=LONGEST_TITLE)]


@routes.get("/site", gives=[ZIP])
def site_files(
    visitor: Visitor,
    day: DayNames,
    names: Naming = "short",
    best: Ordinal | None = None,
    title: Title = None,
) -> Download:
    """The files that `inuit publish` writes."""
    site = Site(publication_of(visitor.repository, days_for(visitor, day)), names, best, title)
    return Download(zipped((name, content()) for name, content in site.files.items()), ZIP)


@routes.get("/site/preview")
def site_preview(
    visitor: Visitor,
    day: DayNames,
    names: Naming = "short",
    best: Ordinal | None = None,
    title: Title = None,
) -> SitePreviewView:
    """What a site would be called and call the children, and what to know before publishing it."""
    site = Site(publication_of(visitor.repository, days_for(visitor, day)), names, best, title)
    return site_preview_view(site)
