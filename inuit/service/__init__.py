"""The HTTP service: thin routes over the same code as the command line, and its pages."""
