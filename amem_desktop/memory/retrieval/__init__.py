"""Finding the turns that answer a question, before any reranking."""
