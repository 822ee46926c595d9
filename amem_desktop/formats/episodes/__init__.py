"""What agents did: trajectories, and the tool calls in their logs."""
