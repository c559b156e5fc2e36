"""What spans games and tournaments, for the command line and the service alike."""
