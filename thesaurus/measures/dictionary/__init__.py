"""Measures of what dictionaries say about terms."""
