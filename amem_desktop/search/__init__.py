"""Finding turns and notes."""
