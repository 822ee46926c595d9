"""The screens that the sidebar switches between."""
