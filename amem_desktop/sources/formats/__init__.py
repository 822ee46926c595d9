"""A reader for each log format."""
