"""The graph, the cluster maps and their topics."""
