"""The one API over a vault: its writer, its background work and its model scheduler."""
