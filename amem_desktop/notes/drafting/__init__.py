"""Making draft notes and similarity links without a language model."""
