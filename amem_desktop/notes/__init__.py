"""Notes and links (A-MEM): drafting, refining, editing and undo."""
