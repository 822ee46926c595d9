"""A folder of Markdown pages that Obsidian opens. It is updated in place, and edits come back."""
