"""Writing a vault out."""
