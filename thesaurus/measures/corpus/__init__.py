"""Measures of how terms are used, in the corpus or in a search engine's index."""
