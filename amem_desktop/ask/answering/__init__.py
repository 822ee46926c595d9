"""Choosing evidence, prompting, and checking an answer."""
