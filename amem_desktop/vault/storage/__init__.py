"""The DuckDB file: opening, sessions and migrations."""
