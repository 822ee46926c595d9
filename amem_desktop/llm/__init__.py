"""Language models, the embedder and the reranker."""
