"""The Home, Conversations and Results screens."""
