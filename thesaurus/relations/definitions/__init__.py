"""Chooses each term's definition, from the documents or else from a dictionary."""
