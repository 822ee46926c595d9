"""Adapters for the language model and the embedder."""
