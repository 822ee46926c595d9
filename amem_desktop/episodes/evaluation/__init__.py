"""Measuring how much episodes help an agent."""
