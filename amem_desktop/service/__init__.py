"""Shares one engine between processes."""
