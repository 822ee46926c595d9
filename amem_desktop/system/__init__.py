"""Files, folders and processes, with the differences between operating systems."""
