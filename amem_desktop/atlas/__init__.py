"""Layout, clusters and their names: arrays in, arrays out."""
