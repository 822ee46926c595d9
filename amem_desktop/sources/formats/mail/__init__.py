"""The reader for mail."""
