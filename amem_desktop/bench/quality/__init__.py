"""Measuring recall, answers and agents on public data."""
