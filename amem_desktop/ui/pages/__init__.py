"""The Pages screen."""
