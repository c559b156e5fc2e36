"""What all features share: the repository, where a record is, links, and the table of routes."""
