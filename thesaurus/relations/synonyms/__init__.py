"""Finds the names of one concept: the pairs that may be synonyms, their features, and a verdict."""
