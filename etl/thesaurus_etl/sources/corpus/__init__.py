"""Corpora: the formats that documents come in, and co-occurrence counting."""
