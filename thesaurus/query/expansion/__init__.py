"""Expands a query, as a whole, with weighted terms."""
