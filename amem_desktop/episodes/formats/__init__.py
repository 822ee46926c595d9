"""Reading and writing episodes."""
