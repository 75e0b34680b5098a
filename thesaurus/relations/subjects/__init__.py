"""Gathers the vocabulary into subjects, and names them."""
