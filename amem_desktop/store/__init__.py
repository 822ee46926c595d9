"""The vault on disk. The only package that holds SQL."""
