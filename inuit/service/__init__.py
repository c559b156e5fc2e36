"""The HTTP service: thin routes over the same code as the command line, and its pages.

Its processes share nothing but the store. Each polls the versions of the streams that are watched.
"""
