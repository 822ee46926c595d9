"""The canvas on which notes and links are drawn."""
