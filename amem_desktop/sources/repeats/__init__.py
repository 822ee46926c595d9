"""Telling which turns a vault already has."""
