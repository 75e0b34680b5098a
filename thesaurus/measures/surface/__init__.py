"""Measures of how terms are written."""
