"""AdaMEM: the episodes, the agent that learns from them, and fine-tuning on its steps."""
