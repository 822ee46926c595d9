"""Masking the secrets that a vault holds in what leaves it."""
