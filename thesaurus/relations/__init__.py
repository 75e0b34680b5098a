"""Predicts synonyms, hypernyms and definitions. Nothing here decides what is published."""
