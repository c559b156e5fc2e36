"""Records as they leave: as files, sheets, archives and tables."""
