"""Judging candidates, and the relevance matrix that keeps the scores."""
