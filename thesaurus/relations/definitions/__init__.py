"""Chooses each term's definition, from the documents or else from a dictionary."""

from thesaurus.relations.definitions.choice import definitions

__all__ = ["definitions"]
