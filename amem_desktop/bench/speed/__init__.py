"""Timing the app on invented data."""
