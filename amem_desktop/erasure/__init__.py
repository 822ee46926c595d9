"""Erasing: what was chosen, all that follows from it, and its removal."""
