"""The command line: thin Click commands, a file for each group."""
