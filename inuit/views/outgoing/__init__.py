"""The list of what may leave as JSON, for the command line, the service and the library alike.

Each result is built once, as a typed view. A key that no view names cannot leave, and one that a
release has named is kept for good.
"""
