"""What the command line shows, as lines of text. Nothing here prints."""
