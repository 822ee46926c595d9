"""Deduplication: find which imported turns the vault already has."""
