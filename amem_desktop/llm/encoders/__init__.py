"""The small transformers that embed and rerank, and the two ways to run them."""
