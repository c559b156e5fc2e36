"""The service's peer: a FastAPI route that commits one row, on the same kind of connection."""

import os

import sqlalchemy as sa
from fastapi import FastAPI

from inuit.log.database import Database

app, database = FastAPI(), Database(os.environ["INUIT_DB"])
INSERT = sa.text("INSERT INTO bare VALUES (:line)")


@app.post("/row")
def add_row(body: dict):
    with database.quick() as run:
        run.each(INSERT, [(body["line"],)])
    return {"ok": True}
