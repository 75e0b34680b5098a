"""Measures that are made of other measures."""
