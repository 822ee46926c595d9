"""Reading a conversation of any length in one scroll."""
