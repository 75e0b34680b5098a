"""Answers questions about the published thesaurus."""
