"""The panel that shows the selected note."""
