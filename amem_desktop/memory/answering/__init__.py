"""Answering a question from evidence, with citations that code has checked."""
