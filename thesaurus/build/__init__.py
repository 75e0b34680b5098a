"""Runs a build. `pipeline` has its stages in order."""
