"""EARM: reranking that keeps its relevance scores as experience (arXiv 2608.22767)."""
