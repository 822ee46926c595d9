"""Benchmarks of retrieval and answers, run through the engine as a user would."""
