"""Running a library: the server, its health and its upkeep."""
