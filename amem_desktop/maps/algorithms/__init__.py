"""Layouts, projections, clusters and their names: arrays in, arrays out."""
