"""Alembic revisions of the store. `inuit.log.schema` applies them."""
