"""The Relevance screen: the heatmap, and the rankings behind it."""
