"""The route of the worksheet that the desk prints."""

from inuit.app.routes import Routes
from inuit.app.visitor import Visitor
from inuit.features.finding.teaching import pick_tasks
from inuit.features.statistics.routes import Records, collection_for
from inuit.features.study.worksheet import worksheet_html

routes = Routes("finding", private=True)


@routes.get("/worksheet")
def worksheet(visitor: Visitor, record: Records = ()) -> str:
    """A page to print, with the turns that teach most and no names."""
    picks = pick_tasks(collection_for(visitor, record), names=False, workers=1)
    return worksheet_html([pick.task for pick in picks])
