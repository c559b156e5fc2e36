"""Alembic revisions of the store. `inuit.log.sql.schema` applies them."""
