"""The cache of hit counts, and the asking that fills it."""
