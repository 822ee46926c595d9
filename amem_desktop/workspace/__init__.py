"""The workspace that the model keeps (SelfMem)."""
