"""AdaMEM's agent and prompts."""
