"""Delimited tables with one message a row."""
