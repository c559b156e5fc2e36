"""Rulesets as TOML: the built-in files, and reading and writing house rules."""
