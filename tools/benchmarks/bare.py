"""The service's peer: a FastAPI route that commits one row, on the same kind of connection."""

import os

import sqlalchemy as sa
from fastapi import Depends, FastAPI

from inuit.log.sql.database import Database

app, database = FastAPI(), Database(os.environ["INUIT_DB"])
INSERT = sa.text("INSERT INTO bare VALUES (:line)")
LOOK_UP = sa.text("SELECT line FROM bare LIMIT 1")


@app.post("/row")
def add_row(body: dict):
    with database.transaction() as run:
        run.each(INSERT, [(body["line"],)])
    return {"ok": True}


def look_up():
    with database.transaction() as run:
        return run.rows(LOOK_UP)


@app.post("/guarded-row", dependencies=[Depends(look_up)])
def add_guarded_row(body: dict):
    """With the two reads that any turn needs first: of its link, and of its game's version."""
    look_up()
    return add_row(body)
