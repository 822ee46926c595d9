"""The Episodes screen."""
