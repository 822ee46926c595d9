"""Making, choosing and opening vaults, and the sample."""
