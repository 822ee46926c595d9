"""Frozen records, errors, settings and the contracts between layers."""
