"""The commands and Python methods for episodes. They are clients of the engine."""
