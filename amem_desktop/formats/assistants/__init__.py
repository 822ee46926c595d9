"""Chats with AI assistants."""
