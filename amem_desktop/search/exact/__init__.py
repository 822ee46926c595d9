"""The typed query: its syntax, its filters, and which items match it exactly."""
