"""Importing conversations: readers, sources, turns and repeats."""
