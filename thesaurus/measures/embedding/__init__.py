"""Measures over a sentence encoder's vectors."""
