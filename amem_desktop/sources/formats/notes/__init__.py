"""Markdown notes and the links between them."""
