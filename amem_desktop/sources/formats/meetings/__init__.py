"""Readers for the transcripts and chats of meetings."""
