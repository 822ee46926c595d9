"""Finding and reading: the list of conversations, a transcript, search results and Home."""
