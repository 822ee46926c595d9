"""An agent's attempts, and advice from them (AdaMEM)."""
