"""An open vault: its database, history, settings, backups and events."""
