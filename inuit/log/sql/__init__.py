"""The parts of the SQL store. `inuit.log.store` puts them together."""
