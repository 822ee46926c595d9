"""Bringing logs in and letting everything out."""
