"""`amem bench` and `amem eval`."""
