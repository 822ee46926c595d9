"""Chats between people."""
