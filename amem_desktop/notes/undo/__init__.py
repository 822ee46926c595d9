"""The activity feed, undo, redo and reverting."""
