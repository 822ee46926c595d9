"""Measuring the real window. `amem bench ui` runs it."""
