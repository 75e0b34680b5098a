"""Finds, opens, downloads and splits files."""
