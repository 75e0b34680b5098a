"""Reads sources into typed records. Knows nothing of the database schema."""
