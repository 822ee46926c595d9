"""A-MEM: note construction, link generation and memory evolution (arXiv 2502.12110)."""
