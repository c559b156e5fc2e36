"""The service's peer: a FastAPI route that commits one row, on the same kind of connection."""

import os

import sqlalchemy as sa
from fastapi import FastAPI

from inuit.log.sql.database import Database

app, database = FastAPI(), Database(os.environ["INUIT_DB"])
INSERT = sa.text("INSERT INTO bare VALUES (:line)")


@app.post("/row")
def add_row(body: dict):
    with database.transaction() as run:
        run.each(INSERT, [(body["line"],)])
    return {"ok": True}
