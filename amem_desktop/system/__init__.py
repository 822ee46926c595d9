"""Files, folders and processes, as each operating system has them."""
