"""Whole copies of a vault."""
