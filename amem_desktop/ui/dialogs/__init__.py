"""Dialogs. They open without a nested event loop."""
