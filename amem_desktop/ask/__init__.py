"""Answering questions with citations."""
