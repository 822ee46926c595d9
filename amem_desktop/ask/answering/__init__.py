"""Writing an answer from its evidence, and checking it."""
