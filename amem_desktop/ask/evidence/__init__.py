"""Choosing the evidence for a question. No model takes part in that."""
