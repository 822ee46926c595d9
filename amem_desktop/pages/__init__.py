"""Pages for people, names and topics, assembled from the current facts when they are read."""
