"""The command for pages, which is a client of the engine."""
