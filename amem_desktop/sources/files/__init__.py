"""Opening files, folders and archives, and streaming their text or JSON."""
