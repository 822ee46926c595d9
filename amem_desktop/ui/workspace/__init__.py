"""The Workspace screen."""
