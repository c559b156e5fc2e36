import os

import pytest
from fastapi.testclient import TestClient

from inuit.app import links
from inuit.service.application import create_app
from tests.serving import Client


@pytest.fixture
def organiser():
    """The organiser of a service that runs in this process."""
    app = create_app(os.environ["INUIT_DB"])
    with TestClient(app) as http:
        yield Client(http, links.issue(app.state.repository, links.Link("organiser")).key)
