"""SelfMem: the model keeps a compact workspace over the transcript (arXiv 2607.03726)."""
