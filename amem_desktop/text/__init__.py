"""Words, sentences, dates and secrets."""
