"""Taking records and archives into the store."""
