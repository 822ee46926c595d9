"""The `amem` command. Commands parse, call and print."""
