"""The language model's part: describing, linking and evolving notes."""
