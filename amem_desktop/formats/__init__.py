"""Readers and writers of conversation logs. `reading.read_logs` is the way in."""
