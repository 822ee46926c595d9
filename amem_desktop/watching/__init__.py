"""Watched folders, whose new and growing logs are taken in as they are written."""
