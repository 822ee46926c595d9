"""Backups, the check, and erasing."""
