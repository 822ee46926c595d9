"""The engine: every feature put together, and what concerns the vault as a whole."""
