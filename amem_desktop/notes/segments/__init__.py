"""Cutting conversations into segments of one subject, and finding what matters in each."""
