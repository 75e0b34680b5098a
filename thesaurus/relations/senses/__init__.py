"""Finds the terms that have several meanings in the corpus, and gives each meaning a row."""
