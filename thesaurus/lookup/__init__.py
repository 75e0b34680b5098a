"""Answers questions about terms and pairs from the published build."""
