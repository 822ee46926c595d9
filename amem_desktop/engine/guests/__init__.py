"""Agents and other programs as guests of the vault."""
