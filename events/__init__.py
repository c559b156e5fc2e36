"""The published record format: its spec, JSON Schemas and test vectors."""
