"""Tokens, lemmas and phrases: the one definition of "the same term"."""
